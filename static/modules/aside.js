// What opens over a page with no help from the server: the waiting rounds, the sheet and the rules.

import { button, byId, el, fillWith } from "./dom.js";
import { following } from "./outbox.js";
import { ROOT, request } from "./request.js";
import { POT } from "./scoring.js";
import { read, readOutbox, readTable, write, writeOutbox } from "./storage.js";
import { reckoned, rowsOf } from "./table.js";
import { money, nameOf, number, say, signed } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { AtTable } from "./table.js" */
/** @import { Amounts, Pairs, Waiting } from "./types.js" */

/** @type {(id: string, title: string, ...children: Child[]) => void} */
function open(id, title, ...children) {
  const dialog = /** @type {HTMLDialogElement} */ (document.querySelector("dialog.aside") ?? document.body.appendChild(el("dialog", { class: "aside", "aria-labelledby": "aside-title" })));
  dialog.id = id;
  const top = el("form", { class: "beside", method: "dialog" }, el("h2", { id: "aside-title", class: "headline" }, title), el("button", { class: "button" }, say("back")));
  fillWith(dialog, top, ...children);
  if (!dialog.open) dialog.showModal();
}

export const closeAside = () => /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.aside"))?.close();

export const isListOpen = () => Boolean(document.querySelector("#waiting[open]"));

/**
 * @param {Waiting[]} rounds
 * @param {{ why?: string, isElsewhere?: boolean, canChange?: boolean, canRelink?: boolean }} options
 */
export function showList(rounds, { why, isElsewhere, canChange, canRelink }) {
  if (!rounds.length) return closeAside();
  const isFirst = (/** @type {number} */ index) => rounds[index].log !== rounds[index - 1]?.log || !index;
  const items = rounds.map(({ name, table, title, said, url, round }, index) =>
    el(
      "li",
      { class: "panel" },
      el("h3", {}, [isElsewhere && table, title].filter(Boolean).join(" · ")),
      el("ul", {}, ...said.map((text) => el("li", {}, text))),
      isElsewhere && url !== location.pathname && el("a", { class: "alone", href: url }, say("open")),
      canChange && round && button("change", { value: name }, say("change")),
      el("details", {}, el("summary", {}, say("discard")), button("discard", { class: "button danger", value: name }, say("discardForGood"))),
      isFirst(index) && el("details", {}, el("summary", {}, say("fitNowhere")), button("anew", { value: name }, say("anew"))),
    ),
  );
  const text = rounds.map(({ table, title, said }, index) => [isFirst(index) && table, title, ...said].filter(Boolean).join("\n")).join("\n\n");
  const copy = el("button", { type: "button", class: "button", "data-share": true, "data-copy": text, "data-done": say("copied") }, say("copy"));
  open(
    "waiting",
    say("waitingRounds"),
    el("p", { id: "why-waiting", role: "status" }, why),
    canRelink && el("a", { id: "relink", class: "button primary", href: `${ROOT}open` }, say("relink")),
    el("details", {}, el("summary", {}, say("asText")), el("div", { class: "copyable" }, el("textarea", { readonly: true, rows: 5, "aria-label": say("waitingRounds") }, text), copy)),
    el("ol", {}, ...items),
  );
}

/** @param {AtTable} state */
export function showSheet(state) {
  const { served } = state;
  const { byPoints, hasPot, hasChips, rate } = served;
  const [players, { standing }, rows] = [Object.keys(served.people), reckoned(state), rowsOf(state)];
  /** @type {(label: string, amounts: Amounts, write: (value: number) => string, pot?: number) => HTMLElement} */
  const line = (label, amounts, figure, pot) =>
    el("tr", {}, el("th", { scope: "row" }, label), ...players.map((each) => el("td", {}, figure(amounts[each] ?? 0))), hasPot && el("td", {}, pot && String(pot)));
  const heads = [say("roundHead"), ...[...players, ...(hasPot ? [POT] : [])].map((each) => nameOf(served, each))];
  const body = rows.map((row) => {
    const label = `${row.number ?? "±"}${"isWaiting" in row ? "*" : ""} ${row.title}`;
    return line(label, row.change, (value) => (value ? (byPoints ? number : signed)(value) : "·"), row.pot);
  });
  const totals = [
    byPoints && line(say("pointsHead"), standing.points, number),
    hasChips && line(say("chipsHead"), standing.chips, signed, standing.chips[POT]),
    rate && line(rate.currency, standing.chips, (chips) => money(rate, chips)),
  ];
  const table = el("table", {}, el("thead", {}, el("tr", {}, ...heads.map((text) => el("th", { scope: "col" }, text)))), el("tbody", {}, ...body), el("tfoot", {}, ...totals));
  const note = rows.some((row) => "isWaiting" in row) && el("p", { class: "quiet" }, `* ${say("keptHere")}`);
  open("kept-sheet", say("sheet"), el("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": say("sheet") }, table), note);
}

/** @param {AtTable} state */
export function showRules({ ahead }) {
  const rules = ahead?.rules.map(([title, texts]) => texts.length && el("section", { class: "panel" }, el("h3", {}, title), ...texts.map((text) => el("p", {}, text))));
  open("kept-rules", say("rules"), ...(rules ?? []));
}

/**
 * Start a new evening for these rounds, and give them to it. Returns where it is, or what went wrong.
 * @param {Waiting[]} rounds The first may be the deal itself. Otherwise they are added as they were played.
 * @param {string | undefined} token
 * @returns {Promise<{ url?: string, said?: string }>}
 */
export async function becomeEvening(rounds, token) {
  const [first] = rounds;
  const isDeal = first.act === "deal";
  /** @type {Pairs} */
  const own = [["key", first.name], ["from", first.url], ["setup", readTable(first.log).ahead?.setup ?? ""]];
  const answer = await request(`${ROOT}anew`, { values: isDeal ? first.values : own, token });
  if (answer?.status !== 200) return { said: answer?.text };
  const { url, log } = JSON.parse(answer.text);
  // More may have been saved meanwhile.
  const now = readOutbox(first.log, first.url).filter(({ order }) => order >= first.order);
  const moved = now.flatMap((each) => {
    const values = following(each.values, 1);
    const isLeft = each.isWithdrawn || (isDeal && each.name === first.name);
    return isLeft ? [] : [{ ...each, url, log, values, isLate: !isDeal, missed: undefined, isUnanswered: false }];
  });
  writeOutbox(now, moved);
  write(`entry:${log}`, isDeal ? read(`entry:${first.log}`, "sessionStorage") : null, "sessionStorage");
  write(`entry:${first.log}`, null, "sessionStorage");
  return { url };
}

/** The list's own way to a new evening. @type {(rounds: Waiting[], token?: string) => Promise<void>} */
export async function startAnew(rounds, token) {
  const { url, said } = await becomeEvening(rounds, token);
  if (url) location.assign(url);
  else fillWith(byId("why-waiting"), said ?? byId("toast").dataset.unreachable);
}
