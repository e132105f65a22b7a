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
  isUnheard = !answer;
  if (answer?.status in ENDS) return end(ENDS[answer.status]);
  const latest = answer?.status < 300 ? Number(answer.text) : NaN;
  if (Number.isNaN(latest)) return signal("lost");
  if (queue.length) return;
  unsay(toast.dataset.paused);
  // While it was away, the server may even have gone back to a backup.
  const wasAway = !["ok", "behind"].includes(root.dataset.link);
  signal();
  if (postNext(latest > held)) {
    behind ||= latest > held && !page().dataset.turn; // Only Play is drawn from the answer.
    return void (held = Math.max(held, latest));
  }
  ahead.renew();
  const url = page().dataset.refresh;
  const isOutdone = behind || (isComing(page().dataset) && !outbox.all().length);
  if (url && (wasAway || latest > held || (isOutdone && !holdsEntries()))) return send({ kind: "refresh", url });
  behind ||= latest > held;
  signal();
}

function end(how) {
  keepSheet(); // Which finds it gone, and forgets it.
  signal(how);
  byId("why-waiting").textContent = toast.dataset[how];
  if (how === "deleted") ahead.forget();
  if (!outbox.shown().length) return say(toast.dataset[how]);
  drawList();
  waitingList.showModal();
}

/** Have the service worker keep Play and the sheet for when there is no connection. */
const keepSheet = () => navigator.serviceWorker?.ready.then(({ active }) => active.postMessage({ session }));

setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
window.addEventListener("online", poll);
window.addEventListener("pageshow", poll);
window.addEventListener("offline", () => signal("lost"));
if (page().dataset.turn) keepSheet();
