// Runs first on every page that Selenium drives, and notes faults where they outlive the page.
(() => {
  const note = (fault) => (localStorage.faults = `${localStorage.faults ?? ""}${fault}\n`);
  addEventListener("error", ({ message, filename, lineno }) => note(`${message} at ${filename}:${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => reason && note(`Unhandled: ${reason}`));
  addEventListener("securitypolicyviolation", ({ violatedDirective }) => note(`Blocked: ${violatedDirective}`));

  window.locks = [];
  const ask = navigator.wakeLock?.request.bind(navigator.wakeLock);
  if (ask) navigator.wakeLock.request = async (kind) => locks[locks.push(await ask(kind)) - 1];

  const places = () => new Map([...document.querySelectorAll("a, button, input, select, summary, legend")]
    .filter((control) => control.checkVisibility()).map((control) => [control, control.getBoundingClientRect()]));
  let aimed = null;

  /** The middle of a control, once a press there would reach it and be no double tap. */
  window.aimAt = (control, mayScroll) => {
    if (!control || control.disabled || document.readyState !== "complete") return null;
    if (mayScroll) control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect();
    const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
    if (!control.contains(document.elementFromPoint(x, y)) || isEcho(Date.now(), x, y)) return null;
    aimed = { control, before: places() };
    return [x, y];
  };

  // From the aim until the finger lifts, every control must stay where it was.
  addEventListener("pointerup", ({ target }) => {
    if (!aimed) return;
    const name = (control) => control.cloneNode().outerHTML;
    if (!aimed.control.contains(target)) note(`A press missed ${name(aimed.control)}`);
    for (const [control, now] of places()) {
      const then = aimed.before.get(control);
      const moved = then ? Math.hypot(now.x - then.x, now.y - then.y) : 0;
      if (moved < 2) continue; // Firefox rounds a scrolled page to whole pixels a moment later.
      note(`${name(control)} moved ${Math.round(moved)} px under a finger on ${name(aimed.control)}`);
      break;
    }
    aimed = null;
  }, true);
})();
