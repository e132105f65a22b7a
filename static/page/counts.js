// The number pad, and the limits on ticked cards. This is arithmetic on the totals that the server
// supplies, and knows no rule: the server infers and checks everything again.

(() => {
  let chosen = null; // The name of the count that was tapped, if any.

  const inputsOf = (row) => [...row.querySelectorAll("input")];
  const isBlank = (input) => input.value.trim() === "";
  const floorOf = (input) => Number(input.dataset.floor ?? 0);
  const sum = (inputs, of) => inputs.reduce((total, input) => total + of(input), 0);
  const atLeast = (input) => (isBlank(input) ? floorOf(input) : Number(input.value));
  const isZero = (input) => !isBlank(input) && Number(input.value) === 0;
  const isOpenEnded = (row) => !("total" in row.dataset || "oneZero" in row.dataset);

  /** The sum of a row that is being changed, while it can't be right. */
  function wrongSum(row) {
    const [inputs, total] = [inputsOf(row), Number(row.dataset.total)];
    const found = sum(inputs, atLeast);
    return found > total || (found < total && !inputs.some(isBlank)) ? `${found} / ${total}` : "";
  }

  /** What each blank of the row must be, or null while that is open. */
  function inferred(row) {
    const inputs = inputsOf(row);
    const blanks = inputs.filter(isBlank);
    if (row.dataset.total) {
      const rest = row.dataset.total - sum(inputs.filter((each) => !isBlank(each)), atLeast);
      return rest === 0 || (blanks.length === 1 && rest > 0) ? rest : null;
    }
    if ("oneZero" in row.dataset) return blanks.length === 1 && !inputs.some(isZero) ? 0 : null;
    return null;
  }

  const isComplete = (row) => !inputsOf(row).some(isBlank) || inferred(row) !== null || wrongSum(row);

  function fits(row, input, count) {
    const others = inputsOf(row).filter((each) => each !== input);
    if ("oneZero" in row.dataset) return count > 0 || !others.some(isZero);
    if (!row.dataset.total) return true;
    const room = row.dataset.total - sum(others, atLeast);
    return count >= floorOf(input) && (others.some(isBlank) ? count <= room : count === room);
  }

  function cursor(form) {
    if (chosen && form.elements[chosen]) return form.elements[chosen];
    const row = [...form.querySelectorAll(".counts")].find((each) => !isComplete(each));
    return row && inputsOf(row).find(isBlank);
  }

  function draw(form) {
    const current = cursor(form);
    for (const row of form.querySelectorAll(".counts")) {
      const rest = isOpenEnded(row) ? 0 : inferred(row);
      row.firstElementChild.dataset.sum = wrongSum(row);
      row.toggleAttribute("data-open", !isComplete(row));
      row.toggleAttribute("data-chosen", inputsOf(row).some((each) => each.name === chosen));
      for (const input of inputsOf(row)) {
        input.placeholder = rest ?? (floorOf(input) ? `≥ ${floorOf(input)}` : "");
        input.parentElement.classList.toggle("current", input === current);
      }
    }
    const row = current?.closest(".counts");
    for (const key of form.querySelectorAll("[data-count]")) {
      const count = Number(key.dataset.count);
      if (Number.isNaN(count)) {
        key.hidden = (key.dataset.count === "more") !== Boolean(row && isOpenEnded(row));
      } else {
        // In a finished row any count may be tapped, and the others be put right after it.
        const replaces = row && isComplete(row) && count <= (row.dataset.total ?? count);
        key.disabled = !row || !(replaces || fits(row, current, count));
      }
    }
  }

  function put(input, value) {
    input.value = value;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function clear(form, row) {
    const filled = [...form.querySelectorAll(".counts")].filter((each) => !inputsOf(each).every(isBlank));
    // The passes of a whole round go last, unless they are pointed at.
    const target = filled.includes(row) ? row : (filled.filter((each) => !each.dataset.counted).at(-1) ?? filled[0]);
    if (target) inputsOf(target).forEach((each) => put(each, ""));
    return target ?? form;
  }

  function enter(input, count) {
    const row = input.closest(".counts");
    const inputs = inputsOf(row);
    const next = inputs[inputs.indexOf(input) + 1];
    if (!fits(row, input, Number(count))) {
      // Only what the new count rules out gives way.
      if ("oneZero" in row.dataset) inputs.filter(isZero).forEach((each) => put(each, ""));
      if (count === row.dataset.total) inputs.filter((each) => !isBlank(each)).forEach((each) => put(each, 0));
    }
    put(input, count);
    if (wrongSum(row)) chosen = (next ?? inputs[0]).name;
    // The server fills this row's blanks with noughts, so they can't show what comes next.
    if (row.dataset.counted && (cursor(input.form)?.closest(".counts") ?? row) === row) chosen = next?.name;
  }

  function press(form, key) {
    let changed = cursor(form);
    chosen = null;
    if (key === "clear") {
      changed = clear(form, changed?.closest(".counts"));
    } else if (key === "more") {
      chosen = changed.name;
      put(changed, Number(changed.value) + 1);
    } else {
      enter(changed, key);
    }
    changed.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** No more cards than a trick or a hand holds, and no card in two hands. */
  function limitCards(form) {
    const ticked = [...form.querySelectorAll(".cards :checked")].map((box) => box.value);
    for (const hand of form.querySelectorAll(".cards[data-most]")) {
      const full = hand.querySelectorAll(":checked").length >= hand.dataset.most;
      for (const box of hand.querySelectorAll("input:not(:disabled), input[data-barred]")) {
        box.disabled = !box.checked && (full || ticked.includes(box.value));
        box.toggleAttribute("data-barred", box.disabled);
      }
    }
  }

  /** The server lists the sets of answers that call for an occasional question. */
  function showNeeded(form) {
    const holds = ([name, value]) => (form.elements[name].value.trim() || form.elements[name].placeholder) === value;
    for (const question of form.querySelectorAll("[data-when]")) {
      const cases = question.dataset.when.split(" ").map((each) => [...new URLSearchParams(each)]);
      question.classList.toggle("needed", cases.some((answers) => answers.every(holds)));
    }
  }

  function drawAll() {
    for (const form of document.forms) {
      draw(form);
      showNeeded(form);
      limitCards(form);
    }
    document.dispatchEvent(new Event("counted"));
  }

  document.addEventListener("click", (event) => {
    const key = event.target.closest("[data-count]");
    const cell = event.target.closest(".count");
    if (key) press(key.form, key.dataset.count);
    if (cell) {
      event.preventDefault(); // Focus would raise the phone's keyboard.
      chosen = cell.control.name;
      drawAll();
    }
  });
  document.addEventListener("focusin", ({ target }) => {
    if (target.matches(".count input")) {
      chosen = target.name;
      drawAll();
    }
  });
  for (const type of ["input", "change"]) document.addEventListener(type, drawAll);
  document.addEventListener("choose-count", ({ detail }) => {
    chosen = detail ?? null;
    drawAll();
  });
  document.addEventListener("turned", () => (chosen = null));
  document.addEventListener("htmx:afterSwap", drawAll);
  onDrawn(drawAll);
})();
