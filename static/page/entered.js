// What has been entered on this page and is not saved yet.

const entered = (() => {
  const touched = new Set(); // Names of the fields that differ from what the server drew.

  const fieldsNamed = (name) =>
    [...document.getElementsByName(name)].filter((each) => each.matches("#page :not(button, details, [type=hidden], [type=file])"));
  const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
  const answersTo = (name) => fieldsNamed(name).filter((field) => !isTicked(field) || (field.checked && !field.disabled));
  const valuesOf = (name) => answersTo(name).map((field) => field.value);

  function isUnsaved(field) {
    if ("kept" in page().dataset) return true; // The server drew what it had been sent.
    if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((each) => each.defaultSelected));
    return isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
  }

  function fill(name, values) {
    if (String(valuesOf(name)) === String(values)) return;
    touched.add(name);
    for (const field of fieldsNamed(name).filter((each) => !each.disabled)) {
      if (isTicked(field)) field.checked = values.includes(field.value);
      else field.value = values[0] ?? "";
    }
  }

  const namesOf = (selector) => [...document.querySelectorAll(selector)].map((field) => field.name);

  document.addEventListener("input", ({ target }) => target.name && touched.add(target.name));

  return {
    fieldsNamed,
    answersTo,
    fill,
    get names() {
      return [...touched].filter((name) => fieldsNamed(name).some(isUnsaved));
    },
    pin: (selector) => namesOf(selector).forEach((name) => touched.add(name)),

    refill(pairs) {
      const sent = new URLSearchParams(pairs);
      for (const name of new Set(sent.keys())) {
        if (fieldsNamed(name).length) fill(name, sent.getAll(name));
      }
    },
  };
})();
