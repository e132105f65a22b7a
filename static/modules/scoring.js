// Applying a contract's prices, as `rules/accounts/scoring.py` does. It knows no contract or game,
// and its figures are provisional: the server settles each round again.

/** @import { Amounts, Change, Played, Player, Prices, Settlement, Standing } from "./types.js" */

export const POT = "";

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

/** @type {(players: Player[], amount: (player: Player, index: number) => number) => Amounts} */
export const forEach = (players, amount) => Object.fromEntries(players.map((each, index) => [each, amount(each, index)]));

/** @type {(one: Amounts, other: Amounts, sign?: number) => Amounts} */
export const plus = (one, other, sign = 1) =>
  forEach(Object.keys({ ...one, ...other }), (each) => (one[each] ?? 0) + sign * (other[each] ?? 0));

/** @type {(after: Change, before: Change) => Change} */
export const less = (after, before) => ({ chips: plus(after.chips, before.chips, -1), points: plus(after.points, before.points, -1) });

/** @param {Played} round */
export const starterOf = ({ bidder, lead, forehand }) => bidder || lead?.buyer || forehand;

/**
 * An answer as a count for each player who has any.
 * @type {(key: string, round: Played) => [Player, number][]}
 */
function unitsOf(key, round) {
  if (key === "@starter") return [[starterOf(round), 1]];
  if (key === "@out") return round.seats.filter((seat) => !round.tally.left[seat]).map((seat) => [seat, 1]);
  const [name, place] = key.split("-");
  const answer = place ? round.tally[name][place] : round.tally[name];
  return typeof answer === "string" ? [[answer, 1]] : Object.entries(answer ?? {}).filter(([, units]) => units);
}

/** @type {(prices: Prices, round: Played, totals: Amounts) => Amounts} */
function counted({ counts, limit }, round, totals) {
  const points = forEach(round.seats, () => 0);
  for (const { key, points: usual, by, weights } of counts) {
    for (const [player, units] of unitsOf(key, round)) {
      if (limit?.only && (totals[player] ?? 0) >= limit.since && key !== limit.only) continue;
      const other = by && round.tally[by];
      const weight = weights[String(Array.isArray(other) ? other.indexOf(player) : other).toLowerCase()];
      points[player] += units * (weight?.[0] ?? usual) * (round.doubled.includes(key) ? 2 : 1);
    }
  }
  return points;
}

/** @type {(stake: NonNullable<Prices["stake"]>, hasWon: boolean, round: Played) => Settlement} */
function staked({ chips, who, outcomes }, hasWon, round) {
  const [[player]] = unitsOf(who, round);
  const [each, paid] = [hasWon ? chips : -chips, chips * (round.seats.length - 1)];
  const moved = forEach(round.seats, (seat) => (seat === player ? Math.sign(each) * paid : -each));
  return { chips: moved, points: {}, outcome: outcomes[hasWon ? 0 : 1], players: [player], won: 0, paid };
}

/** @type {(prices: Prices, round: Played, before: Change) => Settlement} */
export function settle(prices, round, before) {
  const { counts, override, limit, stake, pot } = prices;
  const { seats, lead } = round;
  const hasWon = String(stake && round.tally[stake.won]).toLowerCase() === "true";
  if (stake && (hasWon || stake.outcomes.length > 1)) return staked(stake, hasWon, round);

  const holders = [...new Set(counts.flatMap(({ key }) => unitsOf(key, round).map(([player]) => player)))];
  const hasAll = holders.length === 1;
  let points =
    override && hasAll
      ? forEach(seats, (seat) => (seat === holders[0] ? override.taker : override.others))
      : counted(prices, round, before.points);
  if (lead) points = plus(points, { [lead.buyer]: lead.price, [round.forehand]: -lead.price });
  for (const seat of seats) {
    if (limit && points[seat] && (before.points[seat] ?? 0) + points[seat] === limit.points) points[seat] += limit.exactly;
  }
  const total = sum(Object.values(points));
  if (!pot) {
    const chips = forEach(seats, (seat) => total - seats.length * points[seat]);
    return { chips, points, outcome: "points", players: [], won: 0, paid: 0 };
  }

  let takers = seats.filter((seat) => pot.takers === "clean" && !points[seat]);
  if (pot.takers === "out") takers = unitsOf("@out", round).map(([player]) => player);
  const forAll = hasAll && pot.when_one_has_all;
  const [outcome, players] = forAll ? [forAll, holders] : [pot.outcomes[takers.length], takers];
  if (forAll && !pot.is_shared_then) takers = [];
  const share = takers.length && Math.floor(((before.chips[POT] ?? 0) + total * pot.stake) / takers.length);
  const won = share * takers.length;
  const chips = { ...forEach(seats, (seat) => (takers.includes(seat) ? share : 0) - points[seat] * pot.stake), [POT]: total * pot.stake - won };
  return { chips, points: prices.keeps_points ? points : {}, outcome, players, won, paid: 0 };
}

/** @type {(before: Standing, change: Change, seats: Player[]) => Standing} */
export const afterRound = (before, change, seats) => ({
  chips: plus(before.chips, change.chips),
  points: plus(before.points, change.points),
  rounds: plus(before.rounds, forEach(seats, () => 1)),
  seats,
});

/**
 * The pot shared by the players of the last round, odd chips in the order of its seats.
 * @type {(standing: Standing) => Change}
 */
export function closing({ chips, seats }) {
  const pot = chips[POT] ?? 0;
  const shares = forEach(seats, (_seat, index) => Math.floor(pot / seats.length) + Number(index < pot % seats.length));
  return { chips: { ...shares, [POT]: -pot }, points: {} };
}

/**
 * Who hands whom chips to bring a change about, the largest first.
 * @param {Amounts} chips
 */
export function handOvers(chips) {
  const left = { ...chips };
  /** @type {[payer: Player, payee: Player, chips: number][]} */
  const found = [];
  for (;;) {
    const sorted = Object.keys(left).sort((one, other) => left[one] - left[other]);
    const [payer, payee] = [sorted[0], sorted[sorted.length - 1]];
    const amount = Math.min(-left[payer], left[payee]);
    if (!(amount > 0)) return found;
    found.push([payer, payee, amount]);
    left[payer] += amount;
    left[payee] -= amount;
  }
}
