"""From a tally to a settlement, by a contract's prices. `static/modules/scoring.js` follows it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import permutations
from typing import Any

from companion.rules.accounts.prices import (
    ANNOUNCED,
    FIRST_OUT,
    STARTER,
    Count,
    Limit,
    Prices,
    Stake,
)
from companion.rules.accounts.settlement import (
    POT,
    Reason,
    Score,
    Settlement,
    Transfer,
    net_points,
    share_pot,
)
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Round, Tally


def settled(prices: Prices, tally: Tally, context: RoundContext, pot: int) -> Settlement:
    answers = {**tally, "trick": ANNOUNCED} if context.round.announced else tally
    stake = prices.stake
    if stake and (answers.get(stake.won) or len(stake.outcomes) > 1):
        (who,) = _units(stake.who, answers, context.round)
        return staked(stake, who, answers[stake.won], context.round)
    holders = {p for count in prices.counts for p in _units(count.key, answers, context.round)}
    has_all = tuple(holders) if len(holders) == 1 else ()
    if prices.override and has_all:
        price, reason = prices.override, Reason("take_all", players=has_all)
        scored = [
            Score(seat, price.taker if seat in has_all else price.others, reason)
            for seat in context.seats
        ]
    else:
        scored = [x for each in prices.counts for x in _counted(each, prices, answers, context)]
    scores = with_lead_and_limit(scored, prices.limit, context)
    if not prices.pot:
        return Settlement(Reason("points"), tuple(differences(scores, context.seats)), scores)

    points, rule = net_points(scores), prices.pot
    takers = tuple(seat for seat in context.seats if rule.takers == "clean" and not points[seat])
    if rule.takers == "out":
        takers = tuple(_units(FIRST_OUT, answers, context.round))
    if has_all and rule.when_one_has_all:
        outcome, takers = (
            Reason(rule.when_one_has_all, players=has_all),
            takers * rule.is_shared_then,
        )
    else:
        outcome = Reason(rule.outcomes[len(takers)], players=takers)
    won = share_pot(pot + rule.stake * sum(points.values()), takers, "pot_won") if takers else []
    if prices.keeps_points:
        return Settlement(outcome, (*into_pot(scores, context.seats), *won), scores)
    return Settlement(outcome, (*_captured(scores, context.seats, rule.stake), *won))


def taken(answer: Mapping[Player, int] | Player | None) -> Mapping[Player, int]:
    """An answer as a count for each player who has any."""
    if isinstance(answer, Mapping):
        return {player: count for player, count in answer.items() if count}
    return {answer: 1} if answer else {}


def went_out(left: Mapping[Player, int]) -> Player:
    return min(left, key=lambda player: left[player])


def _units(key: str, answers: Tally, round_: Round) -> Mapping[Player, int]:
    if key in (STARTER, FIRST_OUT):
        return taken(round_.starter if key == STARTER else went_out(answers["left"]))
    name, _dash, place = key.partition("-")
    return taken(answers[name][int(place)] if place else answers.get(key))


def _counted(
    count: Count, prices: Prices, answers: Tally, context: RoundContext
) -> Iterator[Score]:
    limit, is_doubled = prices.limit, count.key in context.round.doubled
    for player, units in _units(count.key, answers, context.round).items():
        is_near = limit and limit.only and context.totals.get(player, 0) >= limit.since
        if limit and is_near and count.key != limit.only:
            continue
        value: Any = answers.get(count.by) if count.by else None
        value = value.index(player) if isinstance(value, list | tuple) else value
        points, code = count.weights.get(str(value).lower(), (count.points, count.reason.code))
        told = units if count.tells_units else count.reason.count
        reason = replace(count.reason, code=code, count=told, doubled=is_doubled)
        yield Score(player, units * points * (1 + is_doubled), reason)


def with_lead_and_limit(
    scored: Iterable[Score], limit: Limit | None, context: RoundContext
) -> tuple[Score, ...]:
    """The scores, with the price of a sold lead and what landing on the limit earns."""
    scores = [score for score in scored if score.points]
    if lead := context.round.lead:
        scores.append(Score(lead.buyer, lead.price, Reason("lead_bought")))
        scores.append(Score(context.round.forehand, -lead.price, Reason("lead_sold")))
    if limit and limit.exactly:
        scores += [
            Score(player, limit.exactly, Reason("on_the_limit", limit.points))
            for player, points in net_points(scores).items()
            if points and context.totals.get(player, 0) + points == limit.points
        ]
    return tuple(scores)


def staked(stake: Stake, who: Player, has_won: bool, round_: Round) -> Settlement:
    reason = Reason(stake.reasons[not has_won])
    sides = ((other, who) if has_won else (who, other) for other in round_.others(who))
    paid = (Transfer(payer, payee, stake.chips, reason) for payer, payee in sides)
    return Settlement(Reason(stake.outcomes[not has_won], players=(who,)), tuple(paid))


def differences(scores: Iterable[Score], seats: Sequence[Player]) -> list[Transfer]:
    points = net_points(scores)
    return [
        Transfer(payer, payee, points[payer] - points[payee], Reason("difference"))
        for payer, payee in permutations(seats, 2)
        if points[payer] > points[payee]
    ]


def into_pot(scores: Iterable[Score], seats: Sequence[Player]) -> list[Transfer]:
    points = net_points(scores)
    return [
        Transfer(player, POT, points[player], Reason("points_paid"))
        if points[player] > 0
        else Transfer(POT, player, -points[player], Reason("points_refunded"))
        for player in seats
        if points[player]
    ]


def _captured(scores: Sequence[Score], seats: Sequence[Player], stake: int) -> Iterator[Transfer]:
    """One payment for each player, whose reason lists the cards."""
    for seat in seats:
        if own := [score for score in scores if score.player == seat]:
            singles = tuple(card for score in own for card in score.reason.cards)
            others = sum(score.reason.count for score in own if not score.reason.cards)
            chips = stake * sum(score.points for score in own)
            yield Transfer(seat, POT, chips, Reason("captured", others, singles, stake=stake))
