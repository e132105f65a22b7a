// Asking, often enough that a save is seen within a second, whether the page is still up to date.

const POLL_MS = 750;
const POLL_PATIENCE_MS = 4000;
const ENDS = { 404: "deleted", 410: "replaced" };

let polling = false;
async function poll() {
  if (Object.values(ENDS).includes(root.dataset.link)) return;
  if (document.hidden) return signal(""); // On waking it claims nothing until it has asked.
  if (polling) return;
  polling = true;
  const answer = await request({ url: `${session}/version?held=${held}` }, POLL_PATIENCE_MS);
  polling = false;
  if (answer?.status in ENDS) {
    keepSheet(); // Which finds it gone, and forgets it.
    say(toast.dataset[ENDS[answer.status]]);
    return signal(ENDS[answer.status]);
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
