"""The ledger: a fold over entries that can resume from any standing."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from companion.rules.accounts.payments import fewest_payments, largest_first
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
from companion.rules.context import RoundContext
from companion.rules.contracts.catalog import SEAT_COUNTS
from companion.rules.contracts.points import pay_for_points
from companion.rules.entries import Adjustment, Entry, Player, Round, RuleChange
from companion.rules.house import HouseRules
from companion.rules.judge import Progress, settle_round
from companion.rules.limits import LARGEST_NUMBER, MOST_AT_TABLE
from companion.rules.options import Number
from companion.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Standing:
    rules: HouseRules
    seats: tuple[Player, ...]  # Of the latest round. Empty while nothing says who plays.
    balances: Mapping[Player, int]  # Chips.
    points: Mapping[Player, int]
    pot: int = 0
    played: frozenset[Player] = frozenset()

    @property
    def totals(self) -> Mapping[Player, int]:
        return self.points if self.rules.in_points else self.balances

    def ranking(self) -> list[tuple[int, Player]]:
        """Places and players, best first. A tie is shared, and a mere onlooker has no place."""
        players = [p for p, chips in self.balances.items() if chips or p in (self.played or [p])]
        by_chips = self.rules.has_pot
        worth = {p: self.balances[p] if by_chips else -self.points[p] for p in players}
        ranked = sorted(worth, key=lambda player: -worth[player])
        return [(1 + sum(other > worth[p] for other in worth.values()), p) for p in ranked]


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
    seats = tuple(players) if len(players) in SEAT_COUNTS[rules.game] else ()
    zeros = dict.fromkeys(players, 0)
    return Standing(rules, seats, zeros, zeros, pot)


def settle(before: Standing, entry: Entry) -> Line:
    if isinstance(entry, RuleChange):
        after = replace(before, rules=before.rules.changed(entry.rules))
        return Line(entry, Settlement(Reason("rules_changed")), before, after)
    if isinstance(entry, Round):
        for player in entry.seats:
            _check_known(player, before)
        progress, settlement = settle_round(RoundContext(entry, before.rules), before.pot)
        return Line(entry, settlement, before, _posted(before, settlement, entry.seats), progress)
    settlement = _settle_adjustment(entry, before)
    after = _posted(before, settlement, before.seats)
    if after.pot < 0:
        raise Refusal("pot_overdrawn", pot=before.pot)
    return Line(entry, settlement, before, after)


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
    return _posted(standing, settlement, standing.seats)


def gains(before: Standing, after: Standing) -> dict[Account, int]:
    """What each player, and the pot, holds more."""
    chips = Counter(after.balances)
    chips.subtract(before.balances)
    return {**chips, POT: after.pot - before.pot}


def _posted(before: Standing, settlement: Settlement, seats: tuple[Player, ...]) -> Standing:
    chips, points = net_chips(settlement.transfers), net_points(settlement.scores)
    return Standing(
        before.rules,
        seats,
        {player: balance + chips[player] for player, balance in before.balances.items()},
        {p: total + points[p] for p, total in before.points.items()} if points else before.points,
        before.pot + chips[POT],
        before.played if before.played.issuperset(seats) else before.played.union(seats),
    )


def _check_known(player: Player, standing: Standing) -> None:
    if player not in standing.balances:
        raise Refusal("unknown_player", player=player[:60])


def _settle_adjustment(adjustment: Adjustment, before: Standing) -> Settlement:
    reason = Reason("adjustment")
    for player, amount in adjustment.adjust.items():
        _check_known(player, before)
        Number(-LARGEST_NUMBER).read("adjust", amount)
    if not before.rules.in_points:
        if total := sum(adjustment.adjust.values()):
            raise Refusal("adjustment_total", total=total)
        # The search doubles with each player, and a record may hold thousands of adjustments.
        clear = fewest_payments if len(adjustment.adjust) <= MOST_AT_TABLE else largest_first
        payments = clear(adjustment.adjust)
        return Settlement(reason, tuple(Transfer(*payment, reason) for payment in payments))
    if not before.seats:
        raise Refusal("adjustment_first")
    for player in adjustment.adjust:
        if player not in before.seats:
            raise Refusal("no_seat_lately", player=player)
    scores = [Score(player, pts, reason) for player, pts in adjustment.adjust.items() if pts]
    transfers = pay_for_points(scores, before.seats, before.rules)
    return Settlement(reason, tuple(transfers), tuple(scores))
