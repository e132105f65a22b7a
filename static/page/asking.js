// One question at a time, with its answers on the seats. The form stays whole, and holds them all.

(() => {
  const root = document.documentElement;
  let reopened = null; // The name of a question whose answer was tapped on its seat.
  let landed = []; // Each answer's seat and badge.

  const applies = (ask) => [ask, ask.parentElement].every((each) => getComputedStyle(each).display !== "none");
  const nameOf = (ask) => ask.querySelector("input, select").name;
  const picked = (ask) => ask.querySelector(":checked");
  const isOpen = (ask) => (ask.dataset.ask === "counts" ? "open" in ask.dataset : ask.dataset.ask !== "extra" && !picked(ask));

  function land(ask, player, text, name, kind = "") {
    const badge = make("button", { type: "button", className: kind, value: name });
    badge.append(ask.querySelector(".picture").cloneNode(true), text);
    const seat = byId(`seat-${player}`);
    badge.ariaLabel = `${ask.dataset.label}: ${seat?.querySelector(".who").firstChild.data} ${text}`;
    landed.push([seat, badge]);
  }

  /** A card's picture is slow to lay out, so the badges that are right already stay. */
  function showLanded() {
    for (const place of document.querySelectorAll(".answers")) {
      const badges = landed.filter(([seat]) => seat?.contains(place)).map(([, badge]) => badge);
      const old = [...place.querySelectorAll("button")];
      while (badges[0]?.isEqualNode(old[0] ?? null)) for (const each of [badges, old]) each.shift();
      for (const badge of old) badge.remove();
      place.append(...badges);
    }
  }

  function landCounts(row, isAsked) {
    for (const cell of row.querySelectorAll(".count")) {
      const { value, placeholder, name } = cell.control;
      const isNow = isAsked && cell.matches(".current");
      const inferred = /^\d+$/.test(placeholder) ? placeholder : "";
      const count = value || inferred;
      if (isNow) byId(`seat-${cell.dataset.player}`)?.classList.add("asked");
      // Noughts make room once their row is done.
      if (isNow || Number(count) || (isAsked && count)) {
        land(row, cell.dataset.player, isNow && !value ? "?" : count, name, isNow ? "now" : "");
      }
    }
  }

  function wordCount(row) {
    const heading = row.querySelector("legend span");
    const cell = row.querySelector(".current");
    const given = [...row.querySelectorAll("input")].reduce((sum, each) => sum + Number(each.value), 0);
    const rest = row.firstElementChild.dataset.sum || row.dataset.rest?.replace("#", row.dataset.total - given);
    heading.replaceChildren(cell.dataset.words, ...(rest ? [make("small", { textContent: rest })] : []));
  }

  function draw() {
    const form = document.querySelector(".asking");
    if (!form) return;
    landed = [];
    for (const seat of document.querySelectorAll(".asked")) seat.classList.remove("asked");
    const all = [...form.querySelectorAll("[data-ask]")];
    const asks = root.matches(".stepping") ? all.filter(applies) : [];
    const tapped = asks.find((ask) => nameOf(ask) === reopened || "chosen" in ask.dataset);
    const now = tapped ?? asks.find(isOpen);
    for (const ask of all) {
      // An answer that has no seat to land on stays in view beside Save.
      ask.classList.toggle("now", now ? ask === now : ["words", "extra"].includes(ask.dataset.ask));
      if (ask.dataset.ask === "counts") ask.querySelector("legend span").textContent = ask.dataset.label;
    }
    for (const ask of asks) {
      if (ask.dataset.ask === "counts") landCounts(ask, ask === now);
      if (ask.dataset.ask === "seat" && picked(ask)) land(ask, picked(ask).value, ask.dataset.tag ?? "", nameOf(ask));
    }
    showLanded();
    if (now?.querySelector(".current")) wordCount(now);
    form.dataset.step = now?.dataset.ask ?? "done";
    page().classList.toggle("begun", Boolean(document.querySelector(".answers button:not(.now)")));
    byId("outcome")?.replaceChildren(form.querySelector(".ready template")?.content.cloneNode(true) ?? "");
  }

  /** The bid and the passes are the whole table's, and stay. */
  function clear(form) {
    for (const input of form.querySelectorAll("[data-ask]:not([data-stored], [data-counted]) input")) {
      if (input.matches("[type=radio], [type=checkbox]")) input.checked = input.defaultChecked && !input.closest(".seated");
      else input.value = "";
    }
    reopened = null;
    for (const type of ["input", "change"]) form.dispatchEvent(new Event(type, { bubbles: true }));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.id === "afresh") clear(target.form);
    const badge = target.closest(".answers button");
    if (!target.closest("#more summary")) byId("more")?.removeAttribute("open");
    if (!badge && !target.matches(".asking input")) return;
    const cell = badge && byId("entry").elements[badge.value].closest?.(".count");
    reopened = badge && !cell ? badge.value : null;
    document.dispatchEvent(new CustomEvent("choose-count", { detail: cell?.control.name }));
  });
  // With a keyboard, the whole form is quicker.
  document.addEventListener("keydown", ({ key }) => {
    if (key !== "Tab") return;
    root.classList.remove("stepping");
    draw();
  });
  document.addEventListener("turned", () => (reopened = null));
  document.addEventListener("counted", draw);
  root.classList.add("stepping");
})();
