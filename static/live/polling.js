// Asking each second whether the page is still up to date.

let polling = false;
async function poll() {
  if (root.dataset.link === "gone") return;
  if (document.hidden) return signal(""); // On waking it claims nothing until it has asked.
  if (polling) return;
  polling = true;
  const answer = await request({ url: `${session}/version?held=${held}` }, POLL_PATIENCE_MS);
  polling = false;
  if (answer?.status === 404) {
    keepSheet(); // Which finds it gone, and forgets it.
    return signal("gone");
  }
  const latest = answer?.status < 300 ? Number(answer.text) : NaN;
  if (Number.isNaN(latest)) return signal("lost");
  if (queue.length) return;
  unsay(toast.dataset.paused);
  if (root.dataset.link === "lost" && entered.any) tell("refreshed");
  const url = page().dataset.refresh;
  if (url && (latest > held || (behind && !holdsEntries()))) return send({ kind: "refresh", url });
  behind ||= latest > held;
  signal();
}

/** Have the service worker keep the sheet for when there is no connection. */
function keepSheet() {
  navigator.serviceWorker?.ready.then(({ active }) => {
    const files = [...document.querySelectorAll("script[src], link[rel=stylesheet], use")];
    const assets = files.map((each) => each.getAttribute("src") ?? each.getAttribute("href"));
    active.postMessage({ session, assets });
  });
}

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
window.addEventListener("pageshow", poll);
window.addEventListener("offline", () => signal("lost"));
if (page().dataset.turn) keepSheet();

const waiting = entered.outbox.read();
if (waiting) {
  if (waiting.turn === page().dataset.turn) entered.refill(waiting.values);
  send({ ...waiting, afterTaps: false });
}
