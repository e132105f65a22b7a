// What has been entered on this phone and is not saved yet. It is kept through redraws and, once
// Save has been tapped, through reloads.

const entered = (() => {
  const touched = new Set(); // Names of the fields that differ from what the server drew.

  const fieldsNamed = (name) =>
    [...document.getElementsByName(name)].filter((each) => each.matches("#page input:not([type=hidden]), #page select"));
  const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
  const valuesOf = (name) =>
    fieldsNamed(name).filter((field) => !isTicked(field) || field.checked).map((field) => field.value);

  const isAsDrawn = (field) => (isTicked(field) ? field.checked === field.defaultChecked : field.value === field.defaultValue);

  function fill(name, values) {
    if (String(valuesOf(name)) === String(values)) return;
    touched.add(name);
    for (const field of fieldsNamed(name)) {
      if (isTicked(field)) field.checked = values.includes(field.value) && !field.disabled;
      else field.value = values[0] ?? "";
    }
  }

  document.addEventListener("input", ({ target }) => target.name && touched.add(target.name));

  // Storage can be switched off or full. The round then waits in memory alone.
  function stored(use) {
    try {
      return use(localStorage, `outbox:${document.getElementById("page").dataset.session}`);
    } catch {
      return null;
    }
  }

  return {
    /** An answer that was cleared again, or whose question is hidden, doesn't count. */
    get any() {
      const isKept = "kept" in document.getElementById("page").dataset;
      return [...touched].flatMap(fieldsNamed).some((field) => field.offsetParent && (isKept || !isAsDrawn(field)));
    },
    pin: (selector) => document.querySelectorAll(selector).forEach((field) => touched.add(field.name)),
    forget: (name) => (name ? touched.delete(name) : touched.clear()),

    /** Redraw, and then put back whatever had been entered. What the server has drawn alike is the
        server's from then on, unless it is `unsettled`. */
    through(redraw, unsettled) {
      const kept = [...touched].map((name) => [name, valuesOf(name)]);
      if (!unsettled) touched.clear();
      redraw();
      for (const [name, values] of kept) fill(name, values);
    },

    refill(pairs) {
      const sent = new URLSearchParams(pairs);
      for (const name of new Set(sent.keys())) {
        if (fieldsNamed(name).length) fill(name, sent.getAll(name));
      }
    },

    outbox: {
      read: () => stored((storage, key) => JSON.parse(storage.getItem(key))),
      write: (job) => stored((storage, key) => storage.setItem(key, JSON.stringify(job))),
      clear: () => stored((storage, key) => storage.removeItem(key)),
    },
  };
})();
