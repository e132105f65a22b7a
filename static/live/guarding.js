// Holding back taps that would be lost.

function guard(event) {
  // A change to a form that is on its way would be lost without a word.
  const isFrozen = hasPending("save", "act") && event.target.closest("form, .seat button") && !event.target.closest("a");
  const link = hasPending("tap", "act") && !("paused" in root.dataset) && event.target.closest("a[href]");
  if (link && !isFrozen) leavingFor = link.href; // The taps go first.
  // Over plain http, a page that is left with no signal can't be had again.
  const way = isUnheard && !navigator.serviceWorker?.controller && event.target.closest("a[href]:not([href$='by=tally'])");
  if (way) mention(toast.dataset.paused);
  if (link || isFrozen || way) {
    event.preventDefault();
    event.stopPropagation();
  }
}

for (const type of ["click", "beforeinput"]) window.addEventListener(type, guard, true);
window.addEventListener("beforeunload", (event) => {
  if ((hasPending("tap") && !outbox.all().length) || outbox.isAtRisk) event.preventDefault();
});
document.addEventListener("pointerdown", () => (fingerUntil = performance.now() + 3000));
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => (fingerUntil = performance.now() + 350));
}

// Another phone's news can be drawn while a finger is on its way to what stood there before.
const REACTION_MS = 700;
let before = null;

const undoOnOffer = () => [...document.querySelectorAll("#undoing button")].map((each) => each.form.id + each.value).join();
const wasAimedBefore = (at) => before && (before.hasTicks || (at >= before.at && at < before.at + REACTION_MS));

/** Called just before a refresh is drawn. Whoever has ticked cards is still at that trick. */
function notePageBefore() {
  const version = wasAimedBefore(Date.now()) ? before.version : page().dataset.version;
  before = { at: Date.now(), version, undo: undoOnOffer(), hasTicks: Boolean(byId("pad")?.querySelector(":checked:enabled")) };
}

/** The page that the latest tap was meant for, unless it is the one on show. */
function takePageAimedAt() {
  const aimedAt = wasAimedBefore(lastTap?.at) ? before : null;
  before = null;
  return aimedAt;
}
