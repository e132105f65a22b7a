// Keeping what has been entered through a reload, in this tab, for the round that it was meant for.

const memory = (() => {
  let place = null;
  let round; // What the entries are for, if they hold for one round only.

  function resume() {
    round = page().dataset.round;
    const kept = place.read();
    if (!kept?.fields) return kept;
    if (kept.round !== round) return drop();
    for (const { name, values } of kept.fields) {
      entered.fill(name, values);
      entered.fieldsNamed(name)[0]?.closest("details")?.setAttribute("open", "");
    }
    return kept;
  }

  /** An answer as a player would read it out. */
  function inWords(name) {
    const shown = entered.answersTo(name).filter((field) => field.offsetParent && field.value && !field.closest("[data-stored]"));
    return shown.map((field) => {
      const label = field.ariaLabel ?? field.labels[0]?.textContent;
      if (field.type === "checkbox") return label;
      const question = field.closest("fieldset");
      if (field.type === "radio") return `${question.firstElementChild.textContent.trim()} – ${label}`;
      return `${label} – ${field.selectedOptions?.[0].text ?? field.value}`;
    });
  }

  // A form that is sent by GET lives in its address.
  const isOurs = (field) => field.form?.method === "post";

  function write() {
    const elsewhere = (place.read()?.fields ?? []).filter(({ name }) => !entered.fieldsNamed(name).length);
    const here = entered.names
      .filter((name) => entered.fieldsNamed(name).every(isOurs))
      .map((name) => ({ name, values: entered.answersTo(name).map((field) => field.value), said: inWords(name) }));
    const fields = [...elsewhere, ...here];
    if (fields.length) place.write({ round, fields });
    else if (!place.read()?.isStored) place.clear();
  }

  /** Forget it, and say what it was. */
  function drop() {
    const said = place.read()?.fields?.flatMap((field) => field.said) ?? [];
    place.clear();
    if (said.length) mention(`${byId("toast").dataset.dropped} ${said.join(" · ")}`);
  }

  document.addEventListener("input", () => place && write());

  return {
    write,

    /** Return what is kept in that place, and put it back unless the page is to stay `asDrawn`. */
    open(shelved, asDrawn) {
      place = shelved;
      round = page().dataset.round;
      return asDrawn ? place.read() : resume();
    },
  };
})();
