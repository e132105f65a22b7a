// Tapping a member seats them in the next free place of the start form, or takes them out again.
"use strict";
(() => {
  const form = document.querySelector("form.setup");
  const { people, dealer } = form.elements;
  const seats = [...form.querySelectorAll("[name^=name-]")];
  const members = [...form.querySelectorAll("[data-member]")];
  const same = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();
  const seated = () => seats.map((seat) => seat.value).filter((name) => name.trim());

  function enter(field, value) {
    field.value = value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function seat(names, places = names.length) {
    const dealing = seats[dealer.value - 1]?.value;
    const fewest = Number(people.options[0].value);
    seats.forEach((field, index) => enter(field, names[index] ?? ""));
    enter(people, Math.min(Math.max(places, fewest), seats.length));
    if (dealing) enter(dealer, names.indexOf(dealing) + 1 || "");
  }

  function mark() {
    const isFull = seated().length === seats.length;
    for (const member of members) {
      const place = seats.findIndex((field) => same(field.value, member.value)) + 1;
      member.ariaPressed = place > 0;
      member.disabled = isFull && !place;
      if (place) member.dataset.seat = place;
      else delete member.dataset.seat;
    }
    form.querySelector("[data-guest]").disabled = isFull;
  }

  form.addEventListener("click", ({ target }) => {
    const names = seated();
    if (target.matches("[data-member]")) {
      const others = names.filter((name) => !same(name, target.value));
      seat(others.length < names.length ? others : [...names, target.value]);
    } else if (target.matches("[data-guest]")) {
      seat(names, names.length + 1);
      seats[names.length].focus();
    } else if (target.matches("[data-clear]")) {
      seat([]);
    }
  });
  form.addEventListener("input", mark);
  window.addEventListener("pageshow", () => setTimeout(mark));
  mark();
})();
