// A double tap counts once, whatever its first half has put under the finger: even another page.

const DOUBLE_TAP_MS = 300;
const SETTLING_MS = 700; // Money is marked, and the next debt moves up: a slower second tap is held too.
const ANSWER_MS = 120; // An answer may rightly come twice, and Back mends a slip.
const STRAY_PX = 12;
const tapShelf = shelf("sessionStorage", "tap");
let lastTap = tapShelf.read();

function isEcho(at, x, y, isAnswer) {
  if (!lastTap || at < lastTap.at) return false;
  if (isAnswer && lastTap.isAnswer && at - lastTap.at > ANSWER_MS) return false;
  const isSettling = lastTap.settles && at - lastTap.at < SETTLING_MS;
  if (!isSettling && at - (lastTap.replacedAt ?? lastTap.at) >= DOUBLE_TAP_MS) return false;
  const { left, right, top, bottom } = lastTap.box;
  return (x >= left && x <= right && y >= top && y <= bottom) || Math.hypot(x - lastTap.x, y - lastTap.y) < STRAY_PX;
}

/** A tap that comes straight after this was aimed at the button that was there before. */
function buttonsReplaced() {
  if (lastTap) lastTap.replacedAt ??= Math.max(lastTap.at, Date.now());
}

/** These buttons have come where a finger may be on its way to a card. */
function holdTapsOn(part) {
  lastTap = { at: Math.max(lastTap?.at ?? 0, Date.now()), box: part.getBoundingClientRect(), settles: true };
}

function showHeld(control) {
  control?.animate?.([{ outline: "3px dashed var(--bad)" }, { outline: "3px dashed transparent" }], { id: "held", duration: 600 });
}

function guardTap(event) {
  if (!event.detail) return; // It came from the keyboard.
  const { clientX: x, clientY: y } = event;
  const at = Date.now() - (performance.now() - event.timeStamp); // A busy page hears of it late.
  const control = event.target.closest("a, button, summary, [type=radio], [type=checkbox]");
  const isAnswer = Boolean(control?.matches("[data-act=answer], [data-act=back]"));
  if (isEcho(at, x, y, isAnswer)) {
    showHeld(control);
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastTap = control && { at, x, y, isAnswer, box: control.getBoundingClientRect(), settles: control.matches(".settles") };
    tapShelf.write(lastTap);
  }
}
window.addEventListener("click", guardTap, true);
document.addEventListener("replaced", buttonsReplaced);
document.addEventListener("arrived", ({ target }) => holdTapsOn(target));
document.addEventListener("held", ({ target }) => showHeld(target));
document.addEventListener("DOMContentLoaded", () => {
  if (!lastTap?.settles) return;
  buttonsReplaced(); // However long the answer took.
  tapShelf.write(lastTap);
});

// An ordinary form is not sent again while it waits. The same button counts again once the form
// has changed, the page has come back, or the answer is overdue.
let sent = null;
window.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (sent?.button === event.submitter && event.timeStamp - sent.at < 8000) event.preventDefault();
  else sent = { button: event.submitter, at: event.timeStamp };
});
for (const type of ["input", "pageshow"]) window.addEventListener(type, () => (sent = null));
