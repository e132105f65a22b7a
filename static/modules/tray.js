// The tray under the felt: one question and its keys, or the one thing to do instead.

import { doubledOf, fieldOf, isComplete, isOpenEnded, nextAsk, numbersOf, playedOf, questionsOf } from "./answers.js";
import { all, button, el, fillWith, picture } from "./dom.js";
import { canGoBack } from "./entering.js";
import { atLimit, drawFelt } from "./felt.js";
import { POT, settle } from "./scoring.js";
import { comingOf, contractAt, entryOf, formOf, isAsSaved, isClosed, isServed, isSittingOver, keyOf, pending, reckoned, showsWaysOn } from "./table.js";
import { amountsOf, fill, headline, nameOf, say, signed } from "./words.js";

/** @import { Ask, Form } from "./answers.js" */
/** @import { Child } from "./dom.js" */
/** @import { AtTable } from "./table.js" */
/** @import { Entry, Picture, Question } from "./types.js" */

const ANOTHER_DAY_MS = 12 * 3600 * 1000;
const LONGEST_HINT_BY_KEYS = 70; // Letters that fit above two rows of keys.

/** @type {(...children: Child[]) => HTMLElement} */
const row = (...children) => el("div", { class: "choices" }, ...children);

/** @type {(words: string, hint?: Child, drawn?: Picture, href?: string) => HTMLElement} */
const heading = (words, hint, drawn, href) =>
  el(
    "div",
    { class: "asks" },
    drawn && (href ? el("a", { href, "aria-label": say("rules") }, picture(drawn)) : picture(drawn)),
    el("h2", { id: "asked" }, `${words} `, hint && el("small", {}, hint)),
  );

/** What Save will do. @type {(state: AtTable, form: Form) => [words: string, hint: string]} */
function preview(state, form) {
  const { served, entry } = state;
  const { lines, standing } = reckoned(state);
  const at = lines.findIndex(({ waiting }) => waiting.name === entry?.mends);
  const before = at < 0 ? standing : (lines[at - 1]?.after ?? served.standing);
  const result = settle(form.contract.prices, playedOf(form), before);
  const chips = served.hasChips ? amountsOf(served, result.chips, signed) : "";
  return [headline(served, result, before.chips[POT] + (result.chips[POT] ?? 0)), served.byPoints ? chips && say("chipsOf", { list: chips }) : chips];
}

/** @type {(state: AtTable, form: Form, ask: Ask, isFirst: boolean) => [words: string, hint: string]} */
function wording(state, form, { question, how, player, left }, isFirst) {
  const [text, values] = question.words;
  const words = fill(text, { ...values, name: player ? nameOf(state.served, player) : "" });
  const isFamiliar = state.served.hasBidding && !form.contract.hasBidder && form.frame.number > 1;
  const intro = isFirst ? form.frame.note || (isFamiliar ? "" : form.contract.hint) : "";
  if (how === "seat") return [words, `${say("tapSeat")} ${intro}`.trim()];
  if (how === "choice") return [words, intro];
  if (how !== "key") return [say(how, { count: left ?? 0 }), `${question.label}. ${say("tapSeat")}`];
  if (isOpenEnded(question) && isComplete(form)) return [words, preview(state, form)[0]];
  const isShort = intro && (intro === form.frame.note || intro.length <= LONGEST_HINT_BY_KEYS);
  return [words, isShort ? intro : left === undefined ? "" : say("left", { count: left })];
}

/** The answers that have no seat to land on. They stay in view beside Save. @type {(state: AtTable, form: Form, question: Question) => Child} */
function aside({ served }, form, question) {
  const { kind, name, label, choices = [], preset } = question;
  const chosen = form.values[name] || preset;
  const group = (/** @type {Child[]} */ children) => el("div", { class: "choices keys", role: "group", "aria-label": label }, ...children);
  if (kind === "choice") return group(choices.map(([value, text]) => button("set", { name, value, "aria-pressed": String(value === chosen) }, text)));
  if (kind === "select") {
    const options = choices.map(([value, text]) => el("option", { value, selected: value === chosen }, value ? text : label));
    return el("select", { name, "aria-label": label, "data-typed": true }, ...options);
  }
  if (kind !== "typed") return null;
  const numbers = numbersOf(question, form);
  return group(
    form.frame.seats.map((seat, index) => {
      const field = fieldOf(question, seat);
      const input = el("input", { id: `typed-${seat}`, type: "number", name: field, value: form.values[field] ?? "", placeholder: numbers[index], "data-typed": true });
      return el("label", { class: "count" }, el("span", {}, nameOf(served, seat)), input);
    }),
  );
}

/** @type {(state: AtTable, chosen: string) => Child[]} */
const bids = ({ served }, chosen) =>
  Object.entries(served.contracts).map(
    ([key, { hasBidder, emblem, title }]) =>
      hasBidder && button("set", { class: "button bid", name: "contract", value: key, "aria-pressed": String(key === chosen) }, picture(emblem), title),
  );

/** The end of fixing a round, around the server's `reply`. @type {(state: AtTable, reply: HTMLElement | undefined, between: Child[], back: Child) => Child[]} */
function ending(state, reply, between, back) {
  const [said, fix, disagree] = reply?.children ?? [];
  const waiting = isAsSaved(state) ? heading(say("tapWrong"), say("tapWrongHint")) : heading("…");
  return [said ?? waiting, ...between, row(back, disagree), fix ?? button("", { class: "button primary", disabled: true }, say("fixIt"))];
}

/** @type {(state: AtTable, entry: Entry, form: Form, more: Child, rulesUrl: string, reply?: HTMLElement) => Child[]} */
function questions(state, entry, form, more, rulesUrl, reply) {
  const { served } = state;
  const { contract } = form;
  // Until the bid has its bidder, the server would take it for a regular round.
  const tools = (!contract.hasBidder || Boolean(form.values.bidder)) && more;
  const ask = nextAsk(form, entry.focus);
  const isFirst = !entry.steps.some((step) => !("contract" in step)) && !entry.focus;
  const hasStoredPass = isServed(state, entry.frame) && served.lastPasser?.length;
  const backAct = canGoBack(state, entry) ? "back" : hasStoredPass && "unpass";
  const back = backAct && button(backAct, { id: "back" }, `‹ ${say("back")}`);
  const save = button("save", { id: "save", class: "button primary wide", disabled: !isComplete(form) }, say("save"));
  const rule = `${rulesUrl}#${keyOf(entry)}`;
  const asides = questionsOf(form).map((question) => aside(state, form, question));
  if (!ask) {
    const total = contract.questions.find(({ kind }) => kind === "typed")?.total;
    const [words, hint] = isComplete(form) ? preview(state, form) : [contract.title, typeof total === "number" ? say("addUp", { total }) : contract.hint];
    const doubles = contract.doubles.map(([key, label]) => button("double", { name: "doubled", value: key, "aria-pressed": String(doubledOf(form).includes(key)) }, `2 × ${label}`));
    const between = [...asides, doubles.length && el("div", { class: "choices keys wrap" }, ...doubles)];
    if (served.saved && isComplete(form)) return ending(state, reply, between, back || tools);
    return [heading(words, hint), ...between, row(back || tools, save)];
  }
  const asked = heading(...wording(state, form, ask, isFirst), ask.question.picture, rule);
  if (ask.how === "key") {
    const isLast = isOpenEnded(ask.question);
    const counts = isLast ? ask.able : Array.from({ length: Math.max(8, ask.question.most ?? 0) + 1 }, (_each, count) => String(count));
    const keys = counts.map((value) => button("answer", { value, "data-count": value, disabled: !ask.able.includes(value) }, value));
    const pad = el("div", { class: `keypad keys${isLast || keys.length > 9 ? " long" : ""}`, role: "group", "aria-labelledby": "asked" }, ...keys, !isLast && (back || tools));
    return [asked, pad, isLast && row(back || tools, isComplete(form) && !served.saved && save)];
  }
  const canBid = served.hasBidding && isFirst && (served.canBid || !isServed(state, entry.frame)) && !form.values.bidder;
  return [asked, ask.how === "choice" && aside(state, form, ask.question), row(back, ...(canBid && !back ? bids(state, keyOf(entry)) : []), tools)];
}

/** @type {(state: AtTable, entry: Entry, tools: Child) => Child[]} */
function chooser(state, { frame }, tools) {
  const emblems = frame.choices.map((key) => {
    const contract = contractAt(state, key);
    return contract && button("set", { name: "contract", value: key }, picture(contract.emblem), contract.title);
  });
  const asked = heading(say("choose", { name: nameOf(state.served, frame.forehand) }), frame.note);
  return [asked, el("div", { id: "choose", class: "emblems keys", role: "group", "aria-labelledby": "asked" }, ...emblems), row(tools)];
}

/** What stands in the way of another round, if anything. @type {(state: AtTable, now: number) => Child[] | null} */
function interlude(state, now) {
  const { served, ahead, link, playsOn, waiting } = state;
  const main = (/** @type {string} */ act, /** @type {string} */ words) => button(act, { class: "button primary wide" }, say(words));
  const playOn = button("playOn", {}, say("playOn"));
  const deal = ahead && link === "lost" && main("deal", "dealAgain");
  const isLocal = pending(state).length > 0;
  if (isClosed(state)) return isLocal || link === "lost" ? [heading(say("closed"), isLocal && say("billsFollow")), row(button("sheet", {}, say("sheet")), deal)] : null;
  const playedAt = waiting.at(-1)?.order ?? served.playedAt;
  if (deal && !playsOn && now - playedAt > ANOTHER_DAY_MS && (isLocal || served.number > 1)) {
    const date = new Date(playedAt).toLocaleDateString(document.documentElement.lang, { dateStyle: "medium" });
    return [heading(say("old", { date })), row(playOn, deal)];
  }
  if (!entryOf(state)) {
    const isOver = !isLocal || comingOf(state)?.isWhole;
    return isLocal || link === "lost" ? [heading(say(isOver ? "noRound" : "unknownRound")), row(main("close", "end"))] : null;
  }
  if (isSittingOver(state)) return [heading(say("allPlayed")), row(playOn, main("close", "endSitting"))];
  const { isOver, text } = atLimit(served, reckoned(state).standing);
  return isOver && !playsOn ? [heading(text), row(playOn, main("close", "end"))] : null;
}

/**
 * The server's page, with all that the phone knows drawn onto it.
 * @type {(served: HTMLElement, state: AtTable, now: number, reply?: HTMLElement) => HTMLElement}
 */
export function painted(served, state, now, reply) {
  const page = /** @type {HTMLElement} */ (served.cloneNode(true));
  const [tray] = all(page, ".tray");
  if (!page.querySelector(".felt")) return page;
  const entry = entryOf(state);
  const isOurs = tray && state.served.canScore && !showsWaysOn(state);
  const instead = isOurs && !state.entry && !state.served.isLone && interlude(state, now);
  const isOnPad = entry && !state.entry && !state.wantsTally && isServed(state, entry.frame) && state.served.way !== "tally" && entry.frame.choices.length < 2;
  const isAsking = Boolean(isOurs && entry && !instead && !isOnPad);
  drawFelt(page, state, isAsking);
  const [tools] = all(page, "#more");
  if (instead) fillWith(tray, el("div", { id: "entry" }, ...instead));
  else if (isAsking && entry) {
    const form = formOf(state, entry);
    const parts = form ? questions(state, entry, form, tools, tray.dataset.rules ?? "", reply) : chooser(state, entry, tools);
    fillWith(tray, el("div", { id: "entry" }, ...parts));
  } else if (isOurs && isOnPad) {
    for (const box of all(tray, "[name=cards]:enabled")) box.toggleAttribute("checked", state.ticks.includes(box.getAttribute("value") ?? ""));
    if (state.served.hasBidding && state.served.canBid) tools.before(...bids(state, keyOf(entry)).filter((each) => each instanceof Node));
  }
  return page;
}
