// What has been entered on this phone and is not saved yet: kept through redraws and reloads.
"use strict";
const entered = (() => {
  const touched = new Set(); // Names of the fields that differ from what the server drew.

  const fieldsNamed = (name) =>
    [...document.getElementsByName(name)].filter((each) => each.matches("#page input:not([type=hidden]), #page select"));
  const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
  const valuesOf = (name) =>
    fieldsNamed(name).filter((field) => !isTicked(field) || field.checked).map((field) => field.value);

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
    get any() {
      return touched.size > 0;
    },
    forget: (name) => (name ? touched.delete(name) : touched.clear()),

    /** Redraw, and then put back whatever had been entered. */
    through(redraw) {
      const kept = [...touched].map((name) => [name, valuesOf(name)]);
      touched.clear();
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
