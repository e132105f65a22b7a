// A page whose felt holds one round of its own. Save sends the answers as an ordinary form.

import { fieldsToSend } from "./answers.js";
import { byId, el, morphTo, pageIn } from "./dom.js";
import { begun, saying, withReturned } from "./state.js";
import { entryOf, formOf, keyOf } from "./table.js";
import { listen } from "./tapping.js";
import { painted } from "./tray.js";

/** @import { AtTable } from "./table.js" */

const page = pageIn(byId("page").outerHTML);
const served = JSON.parse(page.dataset.served ?? "");
const sent = /** @type {HTMLFormElement} */ (page.querySelector("#entry"));
let state = /** @type {AtTable} */ (saying(withReturned(begun({ served })), served.said ?? ""));

/** @param {(state: AtTable) => AtTable} change */
function update(change) {
  state = change(state);
  morphTo(painted(page, state, Date.now()));
}

function save() {
  const entry = entryOf(state);
  const form = entry && formOf(state, entry);
  if (!form) return;
  const fields = [["contract", keyOf(entry)], ...fieldsToSend(form)].map(([name, value]) => el("input", { type: "hidden", name, value }));
  const whole = /** @type {HTMLFormElement} */ (el("form", { id: "sent", hidden: true, action: sent.getAttribute("action") }, ...[...sent.elements].map((each) => each.cloneNode()), ...fields));
  byId("sent")?.remove();
  document.body.appendChild(whole).requestSubmit();
}

listen(update, { save });
update((same) => same);
