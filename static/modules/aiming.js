// Another phone's news can be drawn while a finger is on its way to what stood there before.

const REACTION_MS = 700;
let fingerUntil = 0;
let tappedAt = 0;
/** @type {{ at: number, version: string, undo: string, hasTicks: boolean } | null} */
let before = null;

document.addEventListener("pointerdown", () => (fingerUntil = performance.now() + 3000));
for (const type of ["pointerup", "pointercancel"]) document.addEventListener(type, () => (fingerUntil = performance.now() + 350));
// A busy page hears of a tap late.
document.addEventListener("click", ({ timeStamp }) => (tappedAt = Date.now() - (performance.now() - timeStamp)), true);

export const isFingerDown = () => performance.now() < fingerUntil;

export const undoOnOffer = () => [...document.querySelectorAll("#undoing form")].map((form) => form.id + form.querySelector("button")?.value).join();

/** @param {number} at */
const wasAimedBefore = (at) => before && (before.hasTicks || (at >= before.at && at < before.at + REACTION_MS));

/** Called just before news is drawn. Whoever has ticked cards is still at that trick. @type {(version: number, hasTicks: boolean) => void} */
export function noteBeforeNews(version, hasTicks) {
  before = { at: Date.now(), version: (wasAimedBefore(Date.now()) && before?.version) || String(version), undo: undoOnOffer(), hasTicks };
  document.documentElement.dataset.newsAt = String(before.at);
}

/** The page that the latest tap was meant for, unless it is the one on show. */
export function takePageAimedAt() {
  const aimedAt = wasAimedBefore(tappedAt) ? before : null;
  before = null;
  return aimedAt;
}
