"""The ledger: a fold over entries that can resume from any standing."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import inf

from companion.rules.accounts.payments import largest_first
from companion.rules.accounts.settlement import (
    POT,
    Account,
    Reason,
    Score,
    Settlement,
    Transfer,
    net_chips,
    net_points,
)
from companion.rules.cards import SEAT_COUNTS
from companion.rules.context import RoundContext
from companion.rules.contracts.points import pay_for_points
from companion.rules.entries import Adjustment, Entry, Player, Round, RuleChange
from companion.rules.house import HouseRules
from companion.rules.judge import Progress, reduced, settle_round, settlement_of
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.options import Number
from companion.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Standing:
    rules: HouseRules
    seats: tuple[Player, ...]  # Of the latest round. Empty while nothing says who plays.
    balances: Mapping[Player, int]  # Chips.
    points: Mapping[Player, int]
    pot: int
    rounds: Mapping[Player, int]  # How many each has played, if any.

    @property
    def totals(self) -> Mapping[Player, int]:
        return self.points if self.rules.book.scores_points else self.balances

    @property
    def is_ranked_per_round(self) -> bool:
        """Whether points rank per round, so that nobody wins by sitting out."""
        return not self.rules.has_pot and len(set(self.rounds.values())) > 1

    def points_per_round(self, player: Player) -> Fraction:
        return Fraction(self.points[player], self.rounds.get(player, 1))

    def ranking(self) -> list[tuple[int, Player]]:
        """Places and players, best first. A tie is shared, and a mere onlooker has no place."""
        players = [p for p, chips in self.balances.items() if chips or p in (self.rounds or [p])]
        if self.rules.has_pot:
            return places({p: -self.balances[p] for p in players})
        seated = {p: self.points_per_round(p) for p in players if p in (self.rounds or [p])}
        return places({p: seated.get(p, inf) for p in players})


def places(costs: Mapping[Player, Fraction | float]) -> list[tuple[int, Player]]:
    """Places by score. The least comes first, and a tie is shared."""
    ranked = sorted(costs, key=costs.__getitem__)
    ordered = [costs[player] for player in ranked]
    return [(1 + bisect_left(ordered, costs[player]), player) for player in ranked]


@dataclass(frozen=True, slots=True)
class Line:
    """An entry, settled."""

    entry: Entry
    settlement: Settlement
    before: Standing
    after: Standing
    progress: Progress | None = None

    @property
    def change(self) -> dict[Player, int]:
        before = self.before.totals
        return {player: total - before[player] for player, total in self.after.totals.items()}


def opening(players: Sequence[Player], rules: HouseRules, pot: int = 0) -> Standing:
    seats = tuple(players) if len(players) in SEAT_COUNTS else ()
    zeros = dict.fromkeys(players, 0)
    return Standing(rules, seats, zeros, zeros, pot, {})


def settle(before: Standing, entry: Entry) -> Line:
    """Check an entry, and settle it."""
    if isinstance(entry, Round):
        for player in entry.seats:
            _check_known(player, before)
        context = RoundContext(entry, before.rules, before.points)
        return _round_line(before, entry, *settle_round(context, before.pot))
    if isinstance(entry, Adjustment):
        _check_adjustment(entry, before)
    line = settle_stored(before, entry)
    if line.after.pot < 0:
        raise Refusal("pot_overdrawn", pot=before.pot)
    return line


def settle_stored(before: Standing, entry: Entry) -> Line:
    """Settle an entry that was checked when it was made, whatever the checks are now."""
    if isinstance(entry, RuleChange):
        after = replace(before, rules=before.rules.changed(entry.rules))
        return Line(entry, Settlement(Reason("rules_changed")), before, after)
    if isinstance(entry, Round):
        context = RoundContext(entry, before.rules, before.points)
        progress = reduced(context)
        return _round_line(before, entry, progress, settlement_of(context, progress, before.pot))
    settlement = _settle_adjustment(entry, before)
    return Line(entry, settlement, before, _posted(before, settlement, before.seats, before.rounds))


def _round_line(
    before: Standing, round_: Round, progress: Progress, settlement: Settlement
) -> Line:
    rounds = {**before.rounds, **{p: before.rounds.get(p, 0) + 1 for p in round_.seats}}
    after = _posted(before, settlement, round_.seats, rounds)
    return Line(round_, settlement, before, after, progress)


def closing_shares(standing: Standing) -> tuple[Transfer, ...]:
    """The pot shared by the players of the last round, odd chips in the order of its seats."""
    if not standing.pot:
        return ()
    share, odd = divmod(standing.pot, len(standing.seats))
    shares = ((player, share + (nth < odd)) for nth, player in enumerate(standing.seats))
    return tuple(
        Transfer(POT, player, chips, Reason("closing")) for player, chips in shares if chips
    )


def closed(standing: Standing) -> Standing:
    settlement = Settlement(Reason("closing"), closing_shares(standing))
    return _posted(standing, settlement, standing.seats, standing.rounds)


def gains(before: Standing, after: Standing) -> dict[Account, int]:
    """What each player, and the pot, holds more."""
    chips = Counter(after.balances)
    chips.subtract(before.balances)
    return {**chips, POT: after.pot - before.pot}


def _posted(
    before: Standing,
    settlement: Settlement,
    seats: tuple[Player, ...],
    rounds: Mapping[Player, int],
) -> Standing:
    chips, points = net_chips(settlement.transfers), net_points(settlement.scores)
    return Standing(
        before.rules,
        seats,
        {player: balance + chips[player] for player, balance in before.balances.items()},
        {p: total + points[p] for p, total in before.points.items()} if points else before.points,
        before.pot + chips[POT],
        rounds,
    )


def _check_known(player: Player, standing: Standing) -> None:
    if player not in standing.balances:
        raise Refusal("unknown_player", player=player[:60])


def _check_adjustment(adjustment: Adjustment, before: Standing) -> None:
    for player, amount in adjustment.adjust.items():
        _check_known(player, before)
        Number(-LARGEST_NUMBER).read("adjust", amount)
    if not before.rules.book.scores_points:
        if total := sum(adjustment.adjust.values()):
            raise Refusal("adjustment_total", total=total)
        return
    if not before.seats:
        raise Refusal("adjustment_first")
    for player in adjustment.adjust:
        if player not in before.seats:
            raise Refusal("no_seat_lately", player=player)


def _settle_adjustment(adjustment: Adjustment, before: Standing) -> Settlement:
    reason = Reason("adjustment")
    if not before.rules.book.scores_points:
        payments = largest_first(adjustment.adjust)  # No search: this runs under the write lock.
        return Settlement(reason, tuple(Transfer(*payment, reason) for payment in payments))
    scores = [Score(player, pts, reason) for player, pts in adjustment.adjust.items() if pts]
    transfers = pay_for_points(scores, before.seats, before.rules)
    return Settlement(reason, tuple(transfers), tuple(scores))
