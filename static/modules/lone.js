// A page whose felt holds one round of its own. A new round is sent as an ordinary form. For a saved
// one, the server is asked what the changed answers would do, and its reply ends the page.

import { fieldsToSend, isComplete } from "./answers.js";
import { byId, el, morphTo, pageIn } from "./dom.js";
import { request } from "./request.js";
import { begun, saying, withReturned } from "./state.js";
import { entryOf, formOf, isAsSaved, keyOf } from "./table.js";
import { listen } from "./tapping.js";
import { painted } from "./tray.js";
import { say } from "./words.js";

/** @import { AtTable } from "./table.js" */
/** @import { Pairs } from "./types.js" */

const ASK_AGAIN_MS = 3000;
const page = pageIn(byId("page").outerHTML);
const served = JSON.parse(page.dataset.served ?? "");
const sent = /** @type {HTMLFormElement} */ (page.querySelector("#entry"));
const action = sent.getAttribute("action") ?? "";
let state = /** @type {AtTable} */ (saying(withReturned(begun({ served })), served.said ?? ""));
const KEPT = `fixing ${action} ${served.version}`;
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
if (served.saved && visit?.type !== "navigate") state = { ...state, entry: JSON.parse(sessionStorage.getItem(KEPT) ?? "null") };
/** @type {{ asked: string, reply?: HTMLElement }} */
let ending = { asked: "" };

/** The answers once they are complete, and then the page's own fields. @returns {Pairs | null} */
function fields() {
  const entry = entryOf(state);
  const form = entry && formOf(state, entry);
  if (!form || !isComplete(form)) return null;
  /** @type {Pairs} */
  const given = [["contract", keyOf(entry)], ...fieldsToSend(form)];
  const own = /** @type {Pairs} */ ([...new FormData(sent)]);
  return [...given, ...own.filter(([name]) => !given.some(([each]) => each === name))];
}

/** @param {Pairs} values */
async function askEnding(values) {
  const { asked } = ending;
  const answer = await request(action, { values });
  if (ending.asked !== asked) return;
  const problem = el("div", {}, el("div", { class: "asks" }, el("h2", { id: "asked" }, el("small", {}, answer?.text ?? say("unreachable")))));
  ending = { asked, reply: answer?.isPage ? pageIn(answer.text) : problem };
  if (!answer) setTimeout(() => ending.asked === asked && askEnding(values), ASK_AGAIN_MS);
  update((same) => same);
}

/** @param {(state: AtTable) => AtTable} change */
function update(change) {
  state = change(state);
  if (served.saved) sessionStorage.setItem(KEPT, JSON.stringify(state.entry));
  const values = served.saved && !isAsSaved(state) ? fields() : null;
  const asked = values ? JSON.stringify(values) : "";
  if (asked !== ending.asked) {
    ending = { asked };
    if (values) askEnding(values);
  }
  morphTo(painted(page, state, Date.now(), /** @type {HTMLElement | undefined} */ (ending.reply?.cloneNode(true))));
}

function save() {
  const inputs = fields()?.map(([name, value]) => el("input", { type: "hidden", name, value }));
  if (!inputs) return;
  byId("sent")?.remove();
  /** @type {HTMLFormElement} */ (document.body.appendChild(el("form", { id: "sent", hidden: true, action }, ...inputs))).requestSubmit();
}

listen(update, { save });
update((same) => same);
