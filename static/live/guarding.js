// Holding back taps that would be lost, or were not meant.

/** The second half of a double tap, which would land on whatever the first half put there. */
function isEcho({ detail, clientX: x, clientY: y }) {
  if (!detail) return false; // It came from the keyboard.
  const isSoon = performance.now() - lastTap?.replacedAt < DOUBLE_TAP_MS;
  if (isSoon && Math.hypot(x - lastTap.x, y - lastTap.y) < FINGER_PX) return true;
  lastTap = { x, y };
  return false;
}

function guard(event) {
  // A change to a form that is on its way would be lost without a word.
  const isFrozen = hasPending("save", "act") && event.target.closest("form") && !event.target.closest("a");
  const isIgnored = (event.type === "click" && isEcho(event)) || isFrozen;
  const link = hasPending("tap", "act") && !("paused" in root.dataset) && event.target.closest("a[href]");
  if (link && !isIgnored) leavingFor = link.href; // The taps go first.
  if (link || isIgnored) {
    event.preventDefault();
    event.stopPropagation();
  }
}

for (const type of ["click", "beforeinput"]) window.addEventListener(type, guard, true);
window.addEventListener("beforeunload", (event) => {
  if (hasPending("tap") && !hasPending("save")) event.preventDefault();
});
document.addEventListener("pointerdown", () => (fingerUntil = performance.now() + 3000));
for (const type of ["pointerup", "pointercancel"]) {
  document.addEventListener(type, () => (fingerUntil = performance.now() + 350));
}
