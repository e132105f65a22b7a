// The start form's list of dealers shows the names as they are typed, and only those who play.
"use strict";
(() => {
  const { elements } = document.querySelector("form.setup");
  const { dealer, people } = elements;
  const [byLot, ...seats] = dealer.options;

  function listDealers() {
    const chosen = dealer.value;
    const seated = seats.slice(0, Number(people.value));
    for (const seat of seated) {
      const field = elements[`name-${seat.value}`];
      seat.textContent = field.value.trim() || field.labels[0].textContent;
    }
    dealer.replaceChildren(byLot, ...seated);
    dealer.value = seated.some((seat) => seat.value === chosen) ? chosen : byLot.value;
  }

  dealer.form.addEventListener("input", ({ target }) => target !== dealer && listDealers());
  // On Back, the browser puts what was typed into the form only after this script has run.
  window.addEventListener("pageshow", () => setTimeout(listDealers));
  listDealers();
})();
