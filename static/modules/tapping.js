// The felt's buttons that only change the round being entered, wherever the felt is shown.

import { byId, hit } from "./dom.js";
import { answered, back, doubled, passed, reopened, set, startedOver, typed } from "./entering.js";
import { contractAt, entryOf, keyOf, valuesOf } from "./table.js";

/** @import { AtTable } from "./table.js" */

export const randomKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);

/** A bid that is tapped again before it has a bidder is taken back. @type {(state: AtTable, key: string) => AtTable} */
function bid(state, key) {
  const entry = entryOf(state);
  const isAgain = entry && keyOf(entry) === key && !valuesOf(entry).bidder && contractAt(state, key)?.hasBidder;
  return set(state, { contract: isAgain ? entry.frame.contract : key, bidder: "" });
}

/** @type {Record<string, (state: AtTable, control: { name: string, value: string }) => AtTable>} */
const ACTS = {
  answer: (state, { value }) => answered(state, value),
  set: (state, { name, value }) => (name === "contract" ? bid(state, value) : set(state, { [name]: value })),
  reopen: (state, { value }) => reopened(state, value),
  double: (state, { value }) => doubled(state, value),
  pass: (state, { value }) => passed(state, value, randomKey()),
  playOn: (state) => ({ ...state, playsOn: true }),
  startOver: startedOver,
  back,
};

/**
 * @param {(change: (state: AtTable) => AtTable) => void} update
 * @param {Record<string, (value: string) => unknown>} others What the page's other buttons do.
 */
export function listen(update, others) {
  document.addEventListener("click", (event) => {
    if (!hit(event, "#more summary")) byId("more")?.removeAttribute("open");
    const control = hit(event, "button[data-act]");
    const act = control?.dataset.act ?? "";
    if (control && act in ACTS) update((state) => ACTS[act](state, control));
    else if (control) others[act]?.(control.value);
  });
  document.addEventListener("input", (event) => {
    const field = hit(event, "[data-typed]");
    if (field) update((state) => typed(state, field.name, field.value));
  });
  document.addEventListener("keydown", (event) => {
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || hit(event, "input, select, dialog"));
    if (isPlain && /^\d$/.test(event.key)) update((state) => answered(state, event.key));
  });
}
