// The words of `wording/script.py`, in the page's language, and numbers as that writes them.

import { POT } from "./scoring.js";

/** @import { Player, Served, Settlement } from "./types.js" */

const { lang } = document.documentElement;
/** @type {Record<string, string>} */
const WORDS = JSON.parse(document.getElementById("words")?.dataset.words ?? "{}");
const list = new Intl.ListFormat(lang);

/**
 * Fill a sentence's blanks in one pass, so that no value can be taken for a blank.
 * @type {(text: string, values?: Record<string, string | number>) => string}
 */
export const fill = (text, values = {}) => text.replace(/%\((\w+)\)s/g, (_blank, name) => String(values[name]));

/** @type {(key: string, values?: Record<string, string | number>) => string} */
export const say = (key, values) => fill(WORDS[key], values);

/** @param {number} value */
export const number = (value) => String(value).replace("-", "−");

/** @param {number} value */
export const signed = (value) => (value > 0 ? `+${value}` : number(value));

/** @type {(served: Served, player: Player) => string} */
export const nameOf = ({ people, byPoints }, player) => (player === POT ? say(byPoints ? "kassza" : "pot") : (people[player]?.name ?? "?"));

/** @type {(served: Served, players: Player[]) => string} */
export const namesOf = (served, players) => list.format(players.map((each) => nameOf(served, each)));

/** @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** To the nearest coin. The bills are rounded by the server, so that they add up. @type {(rate: NonNullable<Served["rate"]>, chips: number) => string} */
export function money({ currency, chip, digits, step }, chips) {
  const millionths = Math.round(Number(chip) * 1e6) * Math.abs(chips);
  const coins = Math.round(millionths / 10 ** (6 - digits) / step) * step;
  const options = /** @type {const} */ ({ style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits });
  const format = formats.get(currency + digits) ?? new Intl.NumberFormat(lang, options);
  formats.set(currency + digits, format);
  return `${coins ? (chips < 0 ? "−" : "+") : ""}${format.format(coins / 10 ** digits)}`;
}

/** Each player who has any, with their amount. @type {(served: Served, amounts: Record<Player, number>, write: (value: number) => string) => string} */
export const amountsOf = (served, amounts, write) =>
  Object.keys(served.people)
    .flatMap((each) => (amounts[each] ? [`${nameOf(served, each)}\u00a0${write(amounts[each])}`] : []))
    .join(", ");

/** @type {(served: Served, settlement: Settlement, pot: number) => string} */
export function headline(served, { outcome, players, won, paid, points }, pot) {
  if (outcome === "points") return say("points", { list: amountsOf(served, points, number) || 0 });
  return say(`outcome ${outcome}`, { names: namesOf(served, players), won, paid, pot });
}
