// The editor's conveniences: − and +, a card tapped out of a whole suit or rank, and what to look at.
"use strict";
(() => {
  const covers = (set, card) => set.value.includes("*") && [...set.value].every((sign, at) => sign === "*" || sign === card.value[at]);

  // The page's guard against double taps would drop quick taps on − and +, so these count on release.
  function step({ target, type, detail, clientX, clientY }) {
    const button = target.closest("[data-step]");
    if (!button || (type === "click" && detail)) return;
    if (lastTap?.at < performance.timeOrigin && isEcho(Date.now(), clientX, clientY)) return; // It opened this page.
    const field = button.parentElement.querySelector("input");
    field.value = (parseInt(field.value.replace("−", "-")) || 0) + Number(button.dataset.step);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const type of ["pointerup", "click"]) document.addEventListener(type, step);

  // While it is captured, so that whatever else listens sees the result.
  document.addEventListener("input", ({ target }) => {
    const boxes = [...(target.closest(".deck")?.querySelectorAll("input") ?? [])];
    const cards = boxes.filter((each) => !each.value.includes("*"));
    if (!cards.includes(target)) {
      for (const card of cards) card.checked &&= !covers(target, card);
      return;
    }
    for (const set of boxes.filter((each) => each.checked && covers(each, target))) {
      for (const card of cards) card.checked ||= covers(set, card);
      set.checked = target.checked = false;
    }
  }, true);

  // A long rule scrolls to the sentence that has just changed.
  let said = byId("rule")?.textContent;
  document.addEventListener("htmx:afterSwap", () => {
    const rule = byId("rule");
    const fresh = [...rule.children].find((each) => !said.includes(each.textContent));
    if (fresh) rule.scrollTop = fresh.offsetTop - 4;
    said = rule.textContent;
  });

  const fault = document.querySelector(".error");
  fault?.closest("details")?.setAttribute("open", "");
  fault?.scrollIntoView({ block: "center" });
})();
