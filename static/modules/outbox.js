// A round's way through the outbox, as changes of state. It leaves only once it is stored, or its
// owner takes it back.

import { answersOf, fieldOf, fieldsToSend, isComplete, playedOf, questionsOf } from "./answers.js";
import { refilled } from "./entering.js";
import { entryOf, formOf, isServed, keyOf, nextFrame, pending, stillWanted } from "./table.js";
import { nameOf, say } from "./words.js";

/** @import { Form } from "./answers.js" */
/** @import { AtTable } from "./table.js" */
/** @import { Frame, Pairs, Served, State, Values, Waiting } from "./types.js" */
/** @typedef {{ key: string, now: number, log: string, url: string, table: string }} Stamp */

/** @type {(values: Pairs, name: string, value: string | number) => Pairs} */
export const withValue = (values, name, value) => [...values.filter(([each]) => each !== name), [name, String(value)]];

/** @type {<S extends State>(state: S, change: (each: Waiting) => Partial<Waiting> | false) => S} */
export const withEach = (state, change) => ({
  ...state,
  waiting: state.waiting.map((each) => {
    const changed = change(each);
    return changed ? { ...each, ...changed } : each;
  }),
});

/** @type {(served: Served, form: Form) => string[]} */
function inWords(served, form) {
  const answers = answersOf(form);
  return questionsOf(form).flatMap((question) => {
    const { kind, name, label, choices } = question;
    const counts = form.frame.seats.flatMap((seat) => {
      const count = Number(answers[fieldOf(question, seat)]);
      return count ? [`${nameOf(served, seat)} ${count}`] : [];
    });
    const chosen = choices?.find(([value]) => value && value === answers[name])?.[1];
    const answer = kind === "seat" ? nameOf(served, answers[name]) : (chosen ?? counts.join(", "));
    return answer ? [`${label}${label.endsWith("?") ? "" : ":"} ${answer}`] : [];
  });
}

/** @type {(state: AtTable, stamp: Stamp, item: Pick<Waiting, "number" | "values"> & Partial<Waiting>) => Waiting} */
function stamped(state, { key, now, ...where }, item) {
  const follows = stillWanted(state).length > 0;
  return {
    ...where,
    name: `outbox:${where.log}:${key}`,
    order: Math.max(now, ...state.waiting.map(({ order }) => order + 1)),
    mark: pending(state).at(-1)?.mark ?? state.served.mark,
    said: [],
    follows,
    hasWaited: follows || state.link !== "ok",
    ...item,
    values: withValue(item.values, "key", key),
  };
}

/** One that was sent with no answer may have been stored, so the server must hear of this. @type {<S extends State>(state: S, name: string) => S} */
export const discarded = (state, name) => ({
  ...state,
  waiting: state.waiting.flatMap((each) => {
    if (each.name !== name) return [each];
    return each.isUnanswered ? [{ ...each, isWithdrawn: true, said: [], table: "" }] : [];
  }),
  refusal: state.refusal?.name === name ? null : state.refusal,
  entry: state.entry?.mends === name ? null : state.entry,
  isStale: state.isStale || state.refusal?.name === name,
  told: null,
});

/** Put the entry into the outbox: last, or in the place of the round that it mends. @type {(state: AtTable, stamp: Stamp) => AtTable} */
export function saved(state, stamp) {
  const { served } = state;
  const entry = entryOf(state);
  const form = entry && formOf(state, entry);
  if (!entry || !form || !isComplete(form)) return state;
  const [{ frame }, contract] = [entry, keyOf(entry)];
  const ahead = ["", served.hasBidding ? "" : contract, frame.forehand, ...frame.seats].join(".");
  const turn = (frame.choices.length < 2 && frame.turn) || ahead;
  const old = state.waiting.find(({ name }) => name === entry.mends);
  const seen = (old && new URLSearchParams(old.values).get("seen")) ?? (isServed(state, frame) ? null : frame.seen) ?? served.version;
  const round = stamped(state, stamp, {
    number: frame.number,
    title: `${say("round", { number: frame.number })} · ${form.contract.title}`,
    said: inWords(served, form),
    values: [["seen", String(seen)], ["turn", turn], ["contract", contract], ...fieldsToSend(form)],
    round: { frame, contract, prices: form.contract.prices, played: playedOf(form) },
    ...(old && { order: old.order + 1 / 2 ** 10, mark: old.mark, follows: old.follows, isLate: old.isLate, missed: old.missed }),
  });
  const rest = old ? discarded(state, old.name) : state;
  const waiting = [...rest.waiting, round].sort((one, other) => one.order - other.order);
  return { ...rest, waiting, entry: null, ticks: [], said: null, told: null, wantsTally: false };
}

/** End the evening or deal again, to be sent in its turn. @type {(state: AtTable, act: "close" | "deal", stamp: Stamp) => AtTable} */
export function acted(state, act, stamp) {
  const day = new Date(stamp.now - new Date(stamp.now).getTimezoneOffset() * 60000).toISOString().slice(0, 10);
  const number = (pending(state).at(-1)?.number ?? state.served.number - 1) + 1;
  const item = stamped(state, stamp, {
    act,
    title: say(act === "close" ? "end" : "dealAgain"),
    ...(act === "close"
      ? { number, values: [["way", "close"], ["seen", String(state.served.version)]] }
      : { number: 0, values: [["setup", state.ahead?.setup ?? ""], ["from", stamp.url], ["date", day]] }),
  });
  return { ...state, waiting: [...state.waiting, item], entry: null, said: null, told: null, playsOn: false };
}

/** @type {(waiting: Waiting) => Values} */
function answersIn({ values, round }) {
  const doubled = values.flatMap(([name, value]) => (name === "doubled" ? [value] : [])).join(" ");
  return { ...Object.fromEntries(values), doubled, ...(round && { contract: round.contract }) };
}

/** For a round from an older release, as its form names it. @type {(waiting: Waiting) => Frame} */
function frameOf({ round, values, number }) {
  const turn = new URLSearchParams(values).get("turn") ?? "";
  const [, contract, forehand, ...seats] = turn.split(".");
  const dealer = seats.at(seats.indexOf(forehand) - 1) ?? forehand;
  return round?.frame ?? { number, contract: contract || "regular", seats, forehand, dealer, lead: null, choices: [], next: "", turn };
}

/**
 * Put a waiting round's answers back on the felt. The last one leaves the outbox, and any other
 * keeps its place until it is saved again.
 * @type {(state: AtTable, name: string, answers?: Values | null) => AtTable}
 */
export function takenBack(state, name, answers) {
  const waiting = state.waiting.find((each) => each.name === name);
  if (!waiting) return state;
  const values = answers ? { contract: answersIn(waiting).contract, ...answers } : answersIn(waiting);
  if (waiting !== stillWanted(state).at(-1)) return refilled({ ...state, said: null }, frameOf(waiting), values, name);
  const rest = { ...discarded(state, name), said: null, wantsTally: true };
  return waiting.act ? rest : refilled(rest, nextFrame(rest) ?? frameOf(waiting), values);
}

/** A form as one for whatever round comes after that version. @type {(values: Pairs, version: number) => Pairs} */
export const following = (values, version) =>
  withValue(values, "seen", version).map(([name, value]) => [name, name === "turn" ? value.replace(/^\d+/, "") : value]);

/**
 * This round adds nothing to the sheet, so the next begins a batch. Else other phones would sum it
 * with a round that they have shown already.
 * @type {(state: State, name: string) => State}
 */
export const unchained = (state, name) =>
  withEach(state, (each) => state.waiting[0].name === name && each === state.waiting[1] && { follows: false });

/** The round is stored as that version, which the later ones follow. @type {<S extends State>(state: S, name: string, version: number) => S} */
export function stored(state, name, version) {
  const at = state.waiting.findIndex((each) => each.name === name);
  if (at < 0) return state;
  const { number, isWithdrawn } = state.waiting[at];
  const isLater = (/** @type {{ number: number }} */ each) => each.number > number - Number(Boolean(isWithdrawn));
  const { entry, waiting } = withEach(state, (each) => isLater(each) && { values: following(each.values, version) });
  return {
    ...state,
    waiting: waiting.toSpliced(at, 1),
    entry: entry && isLater(entry.frame) ? { ...entry, frame: { ...entry.frame, seen: version } } : entry,
    refusal: null,
  };
}

/** The form, with how it is sent. @type {(waiting: Waiting, way?: Pairs) => Pairs} */
export function envelope({ values, hasWaited, follows, isLate, missed, isWithdrawn }, way) {
  const how = { waited: hasWaited, follows, late: isLate, missed: !way && missed, way: isWithdrawn && "withdraw" };
  /** @type {Pairs} */
  const given = Object.entries(how).flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
  return [...given, ...values, ...(way ?? [])];
}
