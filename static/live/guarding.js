// Holding back taps that would be lost.

function guard(event) {
  // A change to a form that is on its way would be lost without a word.
  const isFrozen = hasPending("save", "act") && event.target.closest("form") && !event.target.closest("a");
  const link = hasPending("tap", "act") && !("paused" in root.dataset) && event.target.closest("a[href]");
  if (link && !isFrozen) leavingFor = link.href; // The taps go first.
  if (link || isFrozen) {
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
