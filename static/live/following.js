// Keeping the page up to date: hearing the server's news, and acting on it when the page is free.

const CATCH_UP_MS = 750;
const ENDS = { 404: "deleted", 410: "replaced" };

let latest = 0; // The latest version that the server has told of.
let oldDebts = null; // The page's address for news, once the server has said that its debts changed.
let askedAbout = null;

const isInTouch = () => ["ok", "behind"].includes(root.dataset.link);

function newsAddress() {
  if (Object.values(ENDS).includes(root.dataset.link)) return null;
  if (!isInTouch()) latest = 0; // While it was away, the server may even have gone back to a backup.
  askedAbout = page().dataset.news;
  return `${askedAbout ? `${askedAbout}&` : `${session}/version?`}held=${Math.max(held, latest)}`;
}

function hear(answer) {
  isUnheard = !answer;
  if (answer?.status in ENDS) return end(ENDS[answer.status]);
  const version = answer?.status < 300 ? Number(answer.text) : NaN;
  if (Number.isNaN(version)) return signal("lost");
  latest = Math.max(latest, version);
  if (version) oldDebts = askedAbout;
  catchUp();
}

function catchUp() {
  if (queue.length) return;
  unsay(toast.dataset.paused);
  const wasAway = !isInTouch();
  signal();
  if (postNext(latest > held)) {
    behind ||= latest > held && !page().dataset.turn; // Only Play is drawn from the answer.
    return void (held = Math.max(held, latest));
  }
  ahead.renew();
  const { refresh: url, news } = page().dataset;
  const isOutdone = behind || (isComing(page().dataset) && !outbox.all().length);
  const isNews = wasAway || latest > held || (news && news === oldDebts);
  oldDebts = null;
  if (url && (isNews || (isOutdone && !holdsEntries()))) return send({ kind: "refresh", url });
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

import(byId("news").href).then(({ follow }) => follow({ address: newsAddress, canWait: isInTouch, hear, rest: () => signal("") }));
setInterval(() => isInTouch() && catchUp(), CATCH_UP_MS);
window.addEventListener("offline", () => signal("lost"));
if (page().dataset.turn) keepSheet();
