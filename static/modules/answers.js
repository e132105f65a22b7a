// A round's answers: what follows from them, what to ask next, and the tally that they make.

import { forEach, sum } from "./scoring.js";

/** @import { Amounts, Contract, Frame, Pairs, Played, Player, Question, Values } from "./types.js" */

/**
 * @typedef {{ contract: Contract, frame: Frame, values: Values, floors: Amounts }} Form
 *
 * @typedef {object} Ask
 * @property {Question} question
 * @property {"seat" | "key" | "choice" | "more" | "fewer" | "out"} how The last three ask for a seat,
 *   to put right a row of counts after one of them was changed.
 * @property {string[]} able The seats or keys that can be tapped.
 * @property {Player} [player] Whose count it is.
 * @property {number} [left] How many are still to be placed.
 */

const MOST_KEYED_PASSES = 5; // More are counted on the seat.

/** @type {(question: Question, player: Player) => string} */
export const fieldOf = (question, player) => `${question.name}-${player}`;

/** @param {Question} question */
const isByPlayer = ({ kind }) => kind === "counts" || kind === "typed";

/** A count with no bound, which may be left blank. @param {Question} question */
export const isOpenEnded = ({ kind, total, oneZero }) => kind === "counts" && !total && !oneZero;

/** @type {(question: Question, seats: Player[]) => string[]} */
const fieldsOf = (question, seats) => (isByPlayer(question) ? seats.map((seat) => fieldOf(question, seat)) : [question.name]);

/**
 * Each seat's number, as given or as it follows from the others. Null while it is open.
 * @type {(question: Question, form: Form) => (number | null)[]}
 */
export function numbersOf(question, { frame, values, floors }) {
  const fields = fieldsOf(question, frame.seats);
  const given = fields.map((name) => (values[name] ? Number(values[name]) : null));
  const blanks = fields.filter((_name, index) => given[index] === null);
  if (question.oneZero) return blanks.length === 1 && !given.includes(0) ? given.map(Number) : given;
  if (question.total === null || question.total === undefined) return given;
  const rest = question.total - sum(given.map(Number));
  if (blanks.length === 1 && (rest >= 0 || question.kind === "typed")) return given.map((each) => each ?? rest);
  const isFull = question.kind === "counts" && rest === sum(blanks.map((name) => floors[name] ?? 0));
  return isFull ? given.map((each, index) => each ?? floors[fields[index]] ?? 0) : given;
}

/** @type {(key: string, form: Form) => Amounts} */
function countsAt(key, form) {
  const question = form.contract.questions.find((each) => each.key === key);
  const numbers = question ? numbersOf(question, form) : [];
  return forEach(form.frame.seats, (_seat, index) => numbers[index] ?? NaN);
}

/** Those that the answers so far call for. @param {Form} form */
export const questionsOf = (form) =>
  form.contract.questions.filter(({ when }) => {
    const [taker, ...others] = new Set(when?.whose.map((name) => form.values[name]));
    return !when || (!others.length && countsAt(when.counted, form)[taker] === when.total);
  });

/** In an order of going out, nobody comes twice. @type {(question: Question, form: Form) => Player[]} */
function seatsFor({ after, key, place = 0 }, form) {
  const earlier = form.contract.questions.filter((each) => each.key === key && (each.place ?? 0) < place);
  const isOut = (/** @type {Player} */ seat) =>
    after && (countsAt(after, form)[seat] === 0 || earlier.some(({ name }) => form.values[name] === seat));
  return form.frame.seats.filter((seat) => !isOut(seat));
}

/** @type {(question: Question, form: Form, player: Player, isAgain: boolean) => Ask} */
function askCount(question, form, player, isAgain) {
  const { seats } = form.frame;
  const floor = (/** @type {Player} */ seat) => form.floors[fieldOf(question, seat)] ?? 0;
  const numbers = numbersOf(question, form);
  const others = seats.flatMap((seat, index) => (seat === player ? [] : [numbers[index] ?? floor(seat)]));
  const left = question.total ? question.total - sum(others) : undefined;
  const most = (isAgain ? undefined : left) ?? (question.most || MOST_KEYED_PASSES);
  const least = question.oneZero && !isAgain && numbers.includes(0) ? 1 : floor(player);
  const able = Array.from({ length: most + 1 }, (_each, count) => String(count)).slice(least);
  return { question, how: "key", able, player, left: isAgain ? undefined : left };
}

/** @type {(question: Question, form: Form) => Ask | null} */
function askCounts(question, form) {
  const { seats } = form.frame;
  const numbers = numbersOf(question, form);
  const excess = question.total ? sum(numbers.map(Number)) - question.total : 0;
  if (excess > 0) return { question, how: "fewer", able: seats.filter((_seat, index) => numbers[index]), left: excess };
  if (numbers.includes(null)) return askCount(question, form, seats[numbers.indexOf(null)], false);
  if (excess < 0) return { question, how: "more", able: seats, left: -excess };
  return question.oneZero && !numbers.includes(0) ? { question, how: "out", able: seats } : null;
}

/**
 * What to ask now, or null if nothing is left. `focus` is a field that is to be asked again.
 * @type {(form: Form, focus?: string | null) => Ask | null}
 */
export function nextAsk(form, focus) {
  const { frame, values } = form;
  const all = questionsOf(form);
  const again = all.find((question) => fieldsOf(question, frame.seats).includes(focus ?? ""));
  const whose = again && frame.seats.find((seat) => fieldOf(again, seat) === focus);
  if (again) return whose ? askCount(again, form, whose, true) : { question: again, how: "seat", able: seatsFor(again, form) };
  for (const question of [...all.filter((each) => !isOpenEnded(each)), ...all.filter(isOpenEnded)]) {
    const { kind, name, choices = [], preset } = question;
    const able = kind === "seat" ? seatsFor(question, form) : choices.map(([value]) => value);
    const isOpen = (kind === "seat" || kind === "choice") && !able.includes(values[name] || (preset ?? ""));
    /** @type {Ask | null} */
    const ask = kind === "counts" ? askCounts(question, form) : isOpen ? { question, how: kind, able } : null;
    if (ask) return ask;
  }
  return null;
}

/**
 * The fields that a tap on a seat or a key sets.
 * @type {(ask: Ask, form: Form, value: string) => Values}
 */
export function stepFor({ question, how, player, left = 0 }, form, value) {
  if (how === "seat" || how === "choice") return { [question.name]: value };
  const numbers = countsAt(question.key, form);
  if (!player) {
    const count = { more: numbers[value] + left, fewer: Math.max(0, numbers[value] - left) }[/** @type {string} */ (how)];
    return { [fieldOf(question, value)]: String(count ?? 0) };
  }
  // Only what the new count rules out gives way.
  const others = form.frame.seats.filter((seat) => seat !== player && !Number.isNaN(numbers[seat]));
  const emptied = Number(value) === question.total ? others : [];
  const reopened = question.oneZero && value === "0" ? others.filter((seat) => !numbers[seat]) : [];
  return Object.fromEntries([
    ...emptied.map((seat) => [fieldOf(question, seat), "0"]),
    ...reopened.map((seat) => [fieldOf(question, seat), ""]),
    [fieldOf(question, player), value],
  ]);
}

/** @param {Form} form */
export function isComplete(form) {
  const ask = nextAsk(form);
  const addsUp = (/** @type {Question} */ question) => {
    const numbers = numbersOf(question, form);
    const [isGiven, total] = [numbers.some((each) => each !== null), sum(numbers.map(Number))];
    return isGiven && numbers.map(Number).every(Number.isInteger) && total === (question.total ?? total);
  };
  return (!ask || isOpenEnded(ask.question)) && form.contract.questions.filter(({ kind }) => kind === "typed").every(addsUp);
}

/**
 * The contract's fields that have an answer, those that follow from the others included.
 * @type {(form: Form) => Values}
 */
export function answersOf(form) {
  const pairs = questionsOf(form).flatMap((question) => {
    const held = isByPlayer(question) ? numbersOf(question, form) : [form.values[question.name] || question.preset];
    return fieldsOf(question, form.frame.seats).map((name, index) => [name, String(held[index] ?? "")]);
  });
  return Object.fromEntries(pairs.filter(([, value]) => value));
}

/**
 * Answers as the taps that would have given them.
 * @type {(form: Form, values: Values) => Values[]}
 */
export function stepsTo(form, values) {
  const fields = form.contract.questions.flatMap((question) => fieldsOf(question, form.frame.seats));
  /** @type {Values[]} */
  const steps = [];
  for (const name of [...fields, "doubled"]) {
    const soFar = { ...form, values: Object.assign({}, form.values, ...steps) };
    if (values[name] && values[name] !== (answersOf(soFar)[name] ?? soFar.values[name])) steps.push({ [name]: values[name] });
  }
  return steps;
}

/** @param {Form} form */
export const doubledOf = ({ contract, values }) => contract.doubles.map(([key]) => key).filter((key) => values.doubled?.split(" ").includes(key));

/** The form that the server reads. @type {(form: Form) => Pairs} */
export function fieldsToSend(form) {
  /** @type {Pairs} A blank tells "none doubled" from "not asked". */
  const doubled = form.contract.doubles.length ? ["", ...doubledOf(form)].map((key) => ["doubled", key]) : [];
  return [...Object.entries(answersOf(form)), ...doubled];
}

/** @type {(form: Form) => Played} */
export function playedOf(form) {
  const { seats, forehand, lead } = form.frame;
  const answers = answersOf(form);
  /** @type {Played["tally"]} */
  const tally = {};
  for (const question of questionsOf(form)) {
    const { key, name, place, after } = question;
    if (isByPlayer(question)) tally[key] = forEach(seats, (seat) => Number(answers[fieldOf(question, seat)] ?? 0));
    else if (place === undefined) tally[key] = answers[name];
    else (tally[key] ??= after ? seats.filter((seat) => !tally[after][seat]) : [])[place] = answers[name];
  }
  for (const { key, after } of form.contract.questions) if (after) tally[key] = [...new Set([...tally[key], ...seats])];
  return { seats, forehand, lead, bidder: form.contract.hasBidder ? answers.bidder : null, doubled: doubledOf(form), tally };
}
