// A double tap counts once, whatever its first half has put under the finger: even another page.

const DOUBLE_TAP_MS = 300;
const SETTLING_MS = 700; // Money is marked, and the next debt moves up: a slower second tap is held too.
const STRAY_PX = 12;
const tapShelf = shelf("sessionStorage", "tap");
let lastTap = tapShelf.read();

function isEcho(at, x, y) {
  if (!lastTap || at < lastTap.at) return false;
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

function guardTap(event) {
  if (!event.detail) return; // It came from the keyboard.
  const { clientX: x, clientY: y } = event;
  const at = Date.now() - (performance.now() - event.timeStamp); // A busy page hears of it late.
  const control = event.target.closest("a, button, summary, [type=radio], [type=checkbox]");
  if (isEcho(at, x, y)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastTap = control && { at, x, y, box: control.getBoundingClientRect(), settles: control.matches(".settles") };
    tapShelf.write(lastTap);
  }
}
window.addEventListener("click", guardTap, true);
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
