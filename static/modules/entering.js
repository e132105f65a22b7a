// What each tap does to the round that is being entered. Every function gives a new state.

import { answersOf, doubledOf, fieldOf, isOpenEnded, nextAsk, stepFor, stepsTo } from "./answers.js";
import { bidIn, entryOf, formOf, isServed, pending, valuesOf } from "./table.js";

/** @import { AtTable } from "./table.js" */
/** @import { Entry, Frame, Player, Values } from "./types.js" */

/** Whether it holds nothing that the server doesn't. @type {(state: AtTable, entry: Entry) => boolean} */
function isBlank(state, entry) {
  const { frame, steps, focus, passes, mends, told } = entry;
  const isBid = (/** @type {Values} */ step) => Object.keys(step).every((name) => name === "contract" || name === "bidder");
  const isTold = bidIn(valuesOf(entry), frame) === told && (isServed(state, frame) || !steps.length);
  return !focus && !passes.length && !mends && steps.every(isBid) && isTold;
}

/** @type {(state: AtTable, entry: Entry | null) => AtTable} */
export const withEntry = (state, entry) => ({ ...state, entry: entry && !isBlank(state, entry) ? entry : null });

/** Whatever was said is about the time before this tap. @type {(state: AtTable, change: (entry: Entry) => Partial<Entry>) => AtTable} */
function edited(state, change) {
  const entry = entryOf(state);
  return entry ? withEntry({ ...state, said: null }, { ...entry, focus: null, ...change(entry) }) : state;
}

/** @type {(state: AtTable, step: Values) => AtTable} */
export const set = (state, step) => edited(state, ({ steps }) => ({ steps: [...steps, step] }));

/** A tap on a seat or a key, in answer to the question on show. @type {(state: AtTable, value: string) => AtTable} */
export const answered = (state, value) =>
  edited(state, (entry) => {
    const form = formOf(state, entry);
    const ask = form && nextAsk(form, entry.focus);
    if (!form || !ask?.able.includes(value)) return { focus: entry.focus };
    // A keyed count of passes takes the place of those that were tapped.
    const passes = entry.passes.filter(({ player }) => !isOpenEnded(ask.question) || player !== ask.player);
    return { steps: [...entry.steps, stepFor(ask, form, value)], passes };
  });

/** A typed field is one step, however many keys it takes. @type {(state: AtTable, name: string, value: string) => AtTable} */
export const typed = (state, name, value) =>
  edited(state, ({ steps }) => ({ steps: [...steps.filter((step) => !(name in step)), { [name]: value }] }));

/** @type {(state: AtTable, name: string) => AtTable} */
export const reopened = (state, name) => edited(state, () => ({ focus: name }));

/** @type {(state: AtTable, key: string) => AtTable} */
export const doubled = (state, key) =>
  edited(state, (entry) => {
    const form = formOf(state, entry);
    const keys = form ? doubledOf(form) : [];
    const now = keys.includes(key) ? keys.filter((each) => each !== key) : [...keys, key];
    return { steps: [...entry.steps, { doubled: now.join(" ") }] };
  });

/** @type {(state: AtTable, player: Player, key: string) => AtTable} */
export const passed = (state, player, key) =>
  edited(state, (entry) => {
    const form = formOf(state, entry);
    const question = form?.contract.questions.find(isOpenEnded);
    if (!form || !question) return {};
    const name = fieldOf(question, player);
    const isKeyed = state.served.isLone || entry.steps.some((step) => name in step);
    if (!isKeyed) return { passes: [...entry.passes, { player, key }] };
    return { steps: [...entry.steps, { [name]: String(Number(answersOf(form)[name] ?? 0) + 1) }] };
  });

/** @type {(state: AtTable, entry: Entry) => boolean} */
const hasStoredBid = (state, { start, frame }) => Boolean(start.bidder && state.served.canBid && isServed(state, frame));

/** @type {(state: AtTable, entry: Entry) => boolean} */
export const canGoBack = (state, entry) => Boolean(entry.focus || entry.steps.length || entry.passes.length) || hasStoredBid(state, entry);

/** One answer back. @type {(state: AtTable) => AtTable} */
export const back = (state) =>
  edited(state, (entry) => {
    const { focus, steps, passes, start } = entry;
    if (focus) return {};
    if (steps.length) return { steps: steps.slice(0, -1) };
    if (passes.length) return { passes: passes.slice(0, -1) };
    return hasStoredBid(state, entry) ? { start: {}, steps: [{ contract: start.contract }] } : {};
  });

/** The bid and the passes are the whole table's, and stay. @type {(state: AtTable) => AtTable} */
export const startedOver = (state) => ({ ...state, said: null, entry: state.entry?.mends ? { ...state.entry, steps: [], focus: null } : null });

/**
 * Answers back on the felt, as if they had just been tapped in.
 * @type {(state: AtTable, frame: Frame, values: Values, mends?: string) => AtTable}
 */
export function refilled(state, frame, values, mends) {
  const start = isServed(state, frame) ? state.served.known : {};
  const bid = values.contract && values.contract !== (start.contract ?? frame.contract) ? values.contract : null;
  const chosen = frame.choices.length > 1 ? values.contract : bid;
  /** @type {Entry} */
  const entry = { frame, start, steps: chosen ? [{ contract: chosen }] : [], focus: null, passes: [], told: bidIn(start, frame), mends };
  const form = formOf(state, entry);
  const steps = [...entry.steps, ...(form ? stepsTo(form, values) : [])];
  // A bid that comes back with its result is stored with that, or not at all.
  return withEntry(state, { ...entry, steps, told: bidIn(valuesOf({ ...entry, steps }), frame) });
}

/**
 * Tie the entry to the server's round in progress, if that is the one that it is for. Otherwise it
 * keeps its own frame, and the server says what became of that round when it is saved.
 * @type {(state: AtTable) => AtTable}
 */
export function rebound(state) {
  const { entry, served } = state;
  const { round } = served;
  if (!entry || !round || entry.mends || pending(state).length) return state;
  const { frame } = entry;
  const mine = (served.hasBidding ? "" : valuesOf(entry).contract) || (frame.choices.length > 1 ? round.contract : frame.contract);
  const isSame = round.number === frame.number && String(round.seats.toSorted()) === String(frame.seats.toSorted());
  if (!isSame || !(mine === round.contract || round.choices.includes(mine))) return state;
  const bound = { ...entry, frame: round };
  const isChosen = frame.choices.length > 1 && round.choices.length < 2;
  return withEntry(state, isChosen ? { ...bound, told: bidIn(valuesOf(bound), round) } : bound);
}
