// The form for a new table: seating known names by a tap, and naming the dealers.

import { all, byId, hit } from "./dom.js";

const form = /** @type {HTMLFormElement} */ (document.querySelector("form.setup"));
const seats = /** @type {HTMLInputElement[]} */ (all(form, "[name^=name-]"));
const KEPT = "names typed";

/** @type {(one: string, other: string) => boolean} */
const isSame = (one, other) => one.trim().toLowerCase() === other.trim().toLowerCase();

function mark() {
  for (const member of /** @type {HTMLButtonElement[]} */ (all(form, "[data-member]"))) {
    const isSeated = seats.some(({ value }) => isSame(value, member.value));
    member.ariaPressed = String(isSeated);
    member.disabled = !isSeated && seats.every(({ value }) => value.trim());
  }
  for (const [index, option] of all(form, "[name=dealer] option").slice(1).entries()) {
    option.textContent = seats[index].value.trim() || seats[index].placeholder;
  }
}

/** @type {(seat: HTMLInputElement | undefined, name: string) => void} */
function put(seat, name) {
  if (!seat) return;
  seat.value = name;
  seat.dispatchEvent(new Event("input", { bubbles: true }));
  if (name && byId("more-players").contains(seat)) byId("more-players").setAttribute("open", "");
}

form.addEventListener("click", (event) => {
  const member = hit(event, "[data-member]");
  const taken = member && seats.find(({ value }) => isSame(value, member.value));
  if (member) put(taken ?? seats.find(({ value }) => !value.trim()), taken ? "" : member.value);
  for (const box of hit(event, "[data-everyone]") ? all(form, "[type=checkbox][name=came]:not(:checked)") : []) box.click();
  // The way back from the rulebooks is a new visit, which the page's own memory doesn't know.
  if (hit(event, "a") && seats.some(({ value }) => value)) sessionStorage.setItem(KEPT, JSON.stringify(seats.map(({ value }) => value)));
});

form.addEventListener("change", (event) => {
  const game = hit(event, "[name=game]");
  const address = new URL(location.href);
  address.searchParams.set("game", game?.value ?? "");
  // So that a reload asks about the same game.
  if (game) history.replaceState(history.state, "", address);
});

form.addEventListener("input", mark);
form.addEventListener("htmx:afterSwap", () => {
  byId("page").dataset.kept = ""; // What the server has drawn back is still unsaved.
  mark();
});
window.addEventListener("pageshow", () => {
  /** @type {string[]} */
  const names = JSON.parse(sessionStorage.getItem(KEPT) ?? "[]");
  sessionStorage.removeItem(KEPT);
  for (const [index, name] of names.entries()) put(seats[index], name);
  mark();
  if (form.querySelector(":checked:not([checked], option)")) form.dispatchEvent(new Event("input"));
});
