// A group's pages follow other phones. They wait for a finger to be done, and keep what is open.
"use strict";
(() => {
  const PATIENCE_MS = 8000;
  const REST_MS = 1000;
  const REACTION_MS = 700;
  const CONTROLS = "a, button, summary";
  let restsAt = 0;
  let before = null;

  const live = () => byId("live");
  const ask = (url, headers) => fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
  const isInUse = () => performance.now() < restsAt || !getSelection().isCollapsed;
  /** Where a control is, and what it does. */
  const looks = (control) =>
    [Math.round(control.getBoundingClientRect().top), control.href, control.form?.action, (control.closest("li") ?? control).textContent].join();

  function draw(fresh) {
    const controls = [...live().querySelectorAll(CONTROLS)];
    const seen = new Map(controls.map((each) => [each, looks(each)]));
    const held = document.activeElement.closest("#live li") ?? live().querySelector("details[open]");
    const top = held?.getBoundingClientRect().top;
    Idiomorph.morph(live(), fresh, { callbacks: { beforeAttributeUpdated: (name) => name !== "open" } });
    document.dispatchEvent(new Event("drawn"));
    if (held?.isConnected && top >= 0 && top < innerHeight) scrollBy(0, held.getBoundingClientRect().top - top);
    const moved = [...live().querySelectorAll(CONTROLS)].filter((each) => seen.get(each) !== looks(each));
    before = { moved, until: performance.now() + REACTION_MS };
  }

  async function hear(answer) {
    if ([404, 410].includes(answer?.status)) return location.reload();
    if (answer?.status !== 200 || isInUse()) return;
    const drawn = await ask(location.href, { "HX-Request": "true" });
    if (drawn.redirected || drawn.status === 404) return location.reload();
    const fresh = new DOMParser().parseFromString(await drawn.text(), "text/html").getElementById("live");
    if (fresh && !isInUse()) draw(fresh);
  }

  const restIn = (ms) => () => (restsAt = performance.now() + ms);
  for (const type of ["pointerdown", "submit"]) addEventListener(type, restIn(PATIENCE_MS), true);
  for (const type of ["pointerup", "pointercancel", "touchmove", "wheel"]) addEventListener(type, restIn(REST_MS), { capture: true, passive: true });

  // A finger that was already on its way was aimed at what stood there before.
  addEventListener("click", (event) => {
    if (!before || performance.now() > before.until || !before.moved.includes(event.target.closest(CONTROLS))) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    mention(live().dataset.changed);
  }, true);

  const address = () => `${live().dataset.news}?held=${live().dataset.state}`;
  // With no connection, the page stays as it is.
  import(byId("news").href).then(({ follow }) => follow({ address, canWait: () => true, hear: (answer) => hear(answer).catch(() => {}) }));
})();
