// What follows from all that the phone knows: the figures, and the round that the table has reached.

import { fieldOf, fieldsToSend, isOpenEnded } from "./answers.js";
import { POT, afterRound, closing, forEach, plus, settle } from "./scoring.js";

/** @import { Form } from "./answers.js" */
/** @import { Change, Coming, Contract, Entry, Frame, Settlement, Served, Standing, State, Values, Waiting } from "./types.js" */
/** @typedef {State & { served: Served }} AtTable */

/** @type {(state: State) => state is AtTable} */
export const isAtTable = (state) => state.served !== null;

/** @param {State} state */
export const stillWanted = ({ waiting }) => waiting.filter((each) => !each.isWithdrawn);

/** Whether the server's page, with its ways on for a refused round, is on show. @param {State} state */
export const showsWaysOn = ({ refusal, entry }) => Boolean(refusal?.hasWays && !entry);

/**
 * What waits and is not in the server's figures: all since a new deal, or else from its round on.
 * @param {AtTable} state
 */
export function pending(state) {
  const wanted = state.refusal?.hasWays ? [] : stillWanted(state);
  const deal = wanted.findLastIndex(({ act }) => act === "deal");
  return deal < 0 ? wanted.filter(({ number }) => number >= state.served.number) : wanted.slice(deal);
}

/** @param {AtTable} state */
const isDealtAgain = (state) => pending(state)[0]?.act === "deal";

/** @param {AtTable} state */
export const isClosed = (state) => pending(state).at(-1)?.act === "close" || (state.served.isClosed && !isDealtAgain(state));

/** Whether a tournament's table has played its rounds, and not chosen to go on. @param {AtTable} state */
export const isSittingOver = (state) => !state.playsOn && (entryOf(state)?.frame.number ?? 0) > (state.served.agreed ?? Infinity);

/**
 * The figures with all that waits, and what each of those did.
 * @param {AtTable} state
 */
export function reckoned(state) {
  const none = forEach(Object.keys(state.served.people), () => 0);
  let { standing } = state.served;
  /** @type {{ waiting: Waiting, change: Change | Settlement, after: Standing }[]} */
  const lines = [];
  for (const waiting of pending(state)) {
    const { act, round } = waiting;
    if (act === "deal") standing = { chips: { ...none, [POT]: 0 }, points: none, rounds: {}, seats: [] };
    const change = round ? settle(round.prices, round.played, standing) : act === "close" && closing(standing);
    if (!change) continue;
    standing = round ? afterRound(standing, change, round.played.seats) : { ...standing, chips: plus(standing.chips, change.chips) };
    lines.push({ waiting, change, after: standing });
  }
  return { standing, lines };
}

/** @type {(coming: Coming, number: number) => Frame | undefined} */
function frameAt({ rounds, first, repeatsFrom }, number) {
  const index = number - first;
  if (repeatsFrom === null || index < rounds.length) return rounds[index];
  return rounds[repeatsFrom + ((index - repeatsFrom) % (rounds.length - repeatsFrom))];
}

/** The rounds that were sent ahead, if they still hold. @param {AtTable} state */
export function comingOf(state) {
  const { ahead, served } = state;
  if (isDealtAgain(state)) return ahead?.again;
  return [served, ...pending(state)].some(({ mark }) => mark === ahead?.mark) ? ahead?.coming : undefined;
}

/** The sheet's rows: those that are stored, as far as the phone has them, then those that wait. @param {AtTable} state */
export function rowsOf(state) {
  const { byPoints } = state.served;
  const waiting = reckoned(state).lines.flatMap(({ waiting: { number, round }, change, after }) => {
    if (!round) return [];
    const [{ contract }, pot] = [round, after.chips[POT]];
    return [{ number, contract, title: contractAt(state, contract)?.title ?? "", change: byPoints ? change.points : change.chips, pot, isWaiting: true }];
  });
  return [...(isDealtAgain(state) ? [] : (state.ahead?.rows ?? [])), ...waiting];
}

/** The round after all that wait. Null if there is none, or it can't be known. @type {(state: AtTable) => Frame | null} */
export function nextFrame(state) {
  const last = pending(state).at(-1);
  if (isClosed(state)) return null;
  if (!last) return state.served.round;
  const [coming, number] = [comingOf(state), last.number + 1];
  const frame = coming && frameAt(coming, number);
  if (!frame) return null;
  const rows = frame.choices.length ? rowsOf(state) : [];
  const chosen = rows.filter((row) => row.number && frameAt(coming, row.number)?.place === frame.place).map((row) => row.contract);
  const choices = frame.choices.filter((key) => !chosen.includes(key));
  return { ...frame, number, choices, contract: choices[0] ?? frame.contract };
}

/** @type {(state: AtTable, key: string) => Contract | undefined} */
export const contractAt = ({ served, ahead }, key) => served.contracts[key] ?? ahead?.contracts[key];

/** Whether it is the server's own round in progress. @type {(state: AtTable, frame: Frame) => boolean} */
export const isServed = ({ served }, frame) => Boolean(frame.turn) && frame.turn === served.round?.turn;

/** Its bid or choice, as one text. @type {(values: Values, frame: Frame) => string} */
export const bidIn = ({ contract, bidder }, frame) =>
  frame.choices.length > 1 ? (contract ?? "") : `${contract || frame.contract} ${bidder ?? ""}`;

/** The round that is being entered, or a blank one for the next. @type {(state: AtTable) => Entry | null} */
export function entryOf(state) {
  const frame = state.entry ? null : nextFrame(state);
  if (!frame) return state.entry;
  const start = isServed(state, frame) || state.served.isLone ? state.served.known : {};
  return { frame, start, steps: [], focus: null, passes: [], told: bidIn(start, frame) };
}

/** @type {(entry: Entry) => Values} */
export const valuesOf = ({ start, steps }) => Object.assign({}, start, ...steps);

/** The key of its contract. Blank while forehand has yet to choose. @param {Entry} entry */
export const keyOf = (entry) => valuesOf(entry).contract || (entry.frame.choices.length > 1 ? "" : entry.frame.contract);

/** Its questions with their answers. Null if there is no contract to ask about. @type {(state: AtTable, entry: Entry) => Form | null} */
export function formOf(state, entry) {
  const { frame, start, steps, passes } = entry;
  const contract = contractAt(state, keyOf(entry));
  if (!contract) return null;
  const { known, floors } = isServed(state, frame) ? state.served : { known: start, floors: {} };
  const values = valuesOf(entry);
  // Passes are the whole table's: the server's count, and those still on their way to it.
  const counted = contract.questions.find(isOpenEnded);
  if (counted && !state.served.isLone) {
    for (const seat of frame.seats) {
      const name = fieldOf(counted, seat);
      const tapped = passes.filter(({ player }) => player === seat).length;
      if (!steps.some((step) => name in step)) values[name] = known[name] || passes.length ? String(Number(known[name] ?? 0) + tapped) : "";
    }
  }
  return { contract, frame, values, floors };
}

/** Whether a round that is being fixed has the answers that it was saved with. @param {AtTable} state */
export function isAsSaved(state) {
  const entry = entryOf(state);
  const [now, then] = entry ? [entry, { ...entry, steps: [] }].map((each) => formOf(state, each)) : [];
  return !now || !then || String(fieldsToSend(now)) === String(fieldsToSend(then));
}

/** Those with the best figures, unless that is everyone. @type {(served: Served, standing: Standing) => string[]} */
export function leaders({ hasPot }, { chips, points, rounds }) {
  const players = Object.keys(rounds);
  const costs = players.map((each) => (hasPot ? -chips[each] : points[each] / rounds[each]));
  const best = players.filter((_each, index) => costs[index] === Math.min(...costs));
  return best.length < players.length ? best : [];
}
