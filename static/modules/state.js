// What the server's answers do to all that the phone knows, and what to send next. Every function
// gives a new state.

import { isOpenEnded } from "./answers.js";
import { rebound, refilled, withEntry } from "./entering.js";
import { envelope, stored, takenBack, withEach, withValue } from "./outbox.js";
import { less } from "./scoring.js";
import { bidIn, formOf, isAtTable, isServed, keyOf, reckoned, valuesOf } from "./table.js";

/** @import { AtTable } from "./table.js" */
/** @import { Ahead, Amounts, Pairs, Served, State, Tap, Waiting } from "./types.js" */
/** @typedef {{ version: number, served: Served | null, hasWays?: boolean }} Page */

/** @type {(known: Partial<State>) => State} */
export const begun = (known) => ({
  served: null,
  ahead: null,
  waiting: [],
  entry: null,
  taps: [],
  ticks: [],
  refusal: null,
  told: null,
  said: null,
  link: "ok",
  held: 0,
  latest: 0,
  isStale: false,
  wantsTally: false,
  playsOn: false,
  ...known,
});

/** @type {<S extends State>(state: S, text: string, isProblem?: boolean) => S} */
export const saying = (state, text, isProblem = true) => ({ ...state, said: text ? { text, isProblem } : null });

/** @type {(one: Amounts, other?: Amounts) => boolean} */
const isSame = (one, other = {}) => Object.keys({ ...one, ...other }).every((each) => (one[each] ?? 0) === (other[each] ?? 0));

/**
 * The figures that the seats must make up for: where the server has settled this phone's rounds
 * otherwise than it showed, or where more has happened than the last step.
 * @type {(before: AtTable, after: AtTable) => State["told"]}
 */
function toldAfter(before, after) {
  const [was, now] = [before, after].map((each) => reckoned(each).standing);
  const { follows, moved } = after.served;
  const isOwn = before.waiting.length > 0 || before.told?.why === "sent";
  const isUnchanged = (/** @type {ReturnType<typeof less>} */ change) => isSame(change.chips) && isSame(change.points);
  if (!isOwn && isUnchanged(less(now, was))) return before.told;
  let from = (isOwn || follows ? before.told : null) ?? { standing: was, number: before.served.number };
  if (follows && !isOwn && !before.told) from = { standing: { ...was, ...less(was, before.served.moved) }, number: from.number - 1 };
  const change = less(now, from.standing);
  const isLastStep = isSame(change.chips, moved.chips) && Math.abs(after.served.number - from.number) < 2;
  return isUnchanged(change) || (isLastStep && !after.waiting.length) ? null : { ...from, why: isOwn ? "differs" : "missed" };
}

/** Keep the sheet whole, round by round. @type {(ahead: Ahead | null, served: Served) => Ahead | null} */
function withLastRow(ahead, { last }) {
  const isNext = ahead && last && last.number === lastNumber(ahead) + 1;
  return isNext ? { ...ahead, rows: [...ahead.rows, last] } : ahead;
}

/** @param {Ahead} ahead */
const lastNumber = ({ rows }) => rows.findLast(({ number }) => number)?.number ?? 0;

/** Waiting rounds were numbered by what is known, so that stays until they are stored. @param {State} state */
export function needsAhead({ served, ahead, waiting, link }) {
  const isOutdated = ahead?.mark !== served?.mark || (ahead && lastNumber(ahead) + 1 !== served?.number);
  return Boolean(served && link === "ok" && isOutdated && !(ahead && waiting.length));
}

/** The server has sent the page. `before` is the state that the table last saw. @type {(state: State, page: Page, before?: State) => State} */
export function heard(state, { version, served }, before = state) {
  const next = { ...state, held: version, isStale: false, link: /** @type {const} */ ("ok") };
  if (!served || !isAtTable(before)) return next;
  const isSameRound = served.round?.turn === before.served.round?.turn;
  const kept = isSameRound ? {} : { ticks: [], wantsTally: Boolean(state.entry) };
  // A refusal's words stay until the answers are touched.
  const said = served.said || !(isSameRound && state.said?.isProblem && state.entry) ? saying(state, served.said ?? "", served.isProblem).said : state.said;
  const after = rebound({ ...next, ...kept, served, said, ahead: withLastRow(state.ahead, served) });
  return { ...after, told: toldAfter(before, after) };
}

/** Take up the answers that the server has sent back with its page. @type {(state: State) => State} */
export function withReturned(state) {
  if (!isAtTable(state) || state.entry) return state;
  const { returned, round } = state.served;
  const entry = returned && round && refilled(state, round, returned).entry;
  return entry ? { ...state, entry: { ...entry, isReturned: true }, wantsTally: true } : state;
}

/** A round that was refused for its answers comes back as soon as the felt is free. @type {(state: State) => State} */
export function tidied(state) {
  const { refusal, entry, waiting } = state;
  if (refusal && refusal.name !== waiting[0]?.name) return { ...state, refusal: null, isStale: true };
  if (!refusal || refusal.hasWays || entry || !isAtTable(state) || !state.served.canScore) return state;
  return saying(takenBack(state, refusal.name, refusal.returned), refusal.said);
}

/** `version` is what it was stored as, or null if it was refused. @type {(state: State, sent: Waiting, page: Page, version: number | null) => State} */
export function roundAnswered(state, sent, page, version) {
  const now = state.waiting.find(({ name }) => name === sent.name);
  if (!now || (now.isWithdrawn && !sent.isWithdrawn)) return state;
  const latest = Math.max(state.latest, page.version);
  const isShown = state.served?.canScore;
  if (version !== null) {
    const next = { ...stored(state, sent.name, version), latest };
    // The later rounds of this phone are still on the felt, with whatever was said of them.
    return isShown ? heard(next, page, state) : saying(next, page.served?.said ?? "", false);
  }
  const { said = "", returned = null } = page.served ?? {};
  const refusal = { name: sent.name, hasWays: Boolean(page.hasWays), version: page.version, returned, said };
  const next = { ...withEach(state, ({ name }) => name === sent.name && { isUnanswered: false }), refusal, latest };
  if (!isShown) return next;
  const after = saying(heard(next, page, state), "");
  return now.hasWaited && page.hasWays ? after : { ...after, told: null };
}

/** @type {(state: State, tap: Tap, page: Page, isAccepted: boolean) => State} */
export function tapAnswered(state, tap, page, isAccepted) {
  const sent = new URLSearchParams(tap.values);
  // What was tapped next took this one for granted.
  let next = { ...state, taps: isAccepted ? state.taps.filter((each) => each !== tap) : [] };
  if (!isAccepted && sent.has("winner")) next.ticks = sent.getAll("cards");
  // A round that was saved while its bid was on the way follows that bid.
  const isItsRound = (/** @type {Waiting} */ each) => isAccepted && each.number === page.served?.number && !each.isUnanswered;
  next = withEach(next, (each) => isItsRound(each) && { values: withValue(each.values, "seen", page.version) });
  const { entry } = next;
  if (entry && tap.kind === "pass") next.entry = { ...entry, passes: entry.passes.filter(({ key }) => key !== sent.get("key")) };
  if (entry && tap.kind === "bid") next.entry = isAccepted ? { ...entry, told: bidIn(Object.fromEntries(sent), entry.frame) } : null;
  if (tap.kind === "undo" && isAccepted && !page.served?.returned && entry?.isReturned) next.entry = null;
  next = heard(next, page, state);
  if (isAtTable(next)) next = withEntry(next, next.entry);
  return tap.kind === "undo" ? withReturned({ ...next, told: null }) : next;
}

/** The bid, the choice and the passes are the whole table's, so the server is told of them. @type {(state: AtTable) => Tap | null} */
function toShare(state) {
  const { entry, served } = state;
  const form = entry && isServed(state, entry.frame) && formOf(state, entry);
  if (!form) return null;
  const { frame, passes, told } = entry;
  const { bidder = "" } = form.values;
  /** @type {(kind: Tap["kind"], url: string, values: Pairs) => Tap} */
  const tap = (kind, url, values) => ({ kind, url, values: [["turn", frame.turn ?? ""], ...values] });
  if (bidIn(valuesOf(entry), frame) !== told && served.canBid && (bidder || !form.contract.hasBidder)) {
    return tap("bid", served.hasBidding ? "bid" : "choose", [["contract", keyOf(entry)], ["bidder", bidder]]);
  }
  const [pass] = served.takesPasses && form.contract.questions.some(isOpenEnded) ? passes : [];
  return pass ? tap("pass", "taps", [["passer", pass.player], ["key", pass.key]]) : null;
}

/**
 * What to send now. Each thing waits for those before it, so that none overtakes another.
 * @type {(state: State) => { tap: Tap } | { waiting: Waiting, values: Pairs } | "refresh" | null}
 */
export function nextJob(state) {
  const { link, taps, waiting: [waiting], refusal, entry, latest, held, isStale } = state;
  if (link !== "ok") return null;
  if (taps.length) return { tap: taps[0] };
  const isOnPlay = Boolean(state.served?.canScore);
  // News may change the ways on, so on Play the round is tried again in place of a refresh.
  const mayRetry = !refusal || refusal.way || (refusal.hasWays && isOnPlay && latest > refusal.version);
  if (waiting && mayRetry && entry?.mends !== waiting.name) return { waiting, values: envelope(waiting, refusal?.way) };
  if (waiting && isOnPlay) return null;
  const shared = isAtTable(state) && toShare(state);
  if (shared) return { tap: shared };
  return isStale || latest > held ? "refresh" : null;
}
