"""What the contracts of a points game share: a sold lead, a foul, a limit, and paying in chips."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import TYPE_CHECKING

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
from companion.rules.contracts.base import Contract
from companion.rules.entries import Foul, Player, Tally

if TYPE_CHECKING:
    from companion.rules.house import HouseRules


def pay_for_points(
    scores: Iterable[Score], seats: Sequence[Player], rules: HouseRules
) -> list[Transfer]:
    points = net_points(scores)
    if rules.has_pot:
        return [
            Transfer(player, POT, points[player], Reason("points_paid"))
            if points[player] > 0
            else Transfer(POT, player, -points[player], Reason("points_refunded"))
            for player in seats
            if points[player]
        ]
    return [
        Transfer(payer, payee, points[payer] - points[payee], Reason("difference"))
        for payer, payee in permutations(seats, 2)
        if points[payer] > points[payee]
    ]


def score_each(counts: Mapping[Player, int], points: int, code: str) -> list[Score]:
    """So many points for each thing counted."""
    return [Score(player, count * points, Reason(code, count)) for player, count in counts.items()]


@dataclass(eq=False, kw_only=True)
class PointsContract(Contract):
    foul_factor: int = 1

    @abstractmethod
    def score(self, tally: Tally, context: RoundContext) -> list[Score]: ...

    def foul_points(self, rules: HouseRules) -> int:
        return rules.foul_points * self.foul_factor

    def kassza_winner(self, tally: Tally) -> Player | None:
        return None

    def settle(self, tally: Tally, context: RoundContext, pot: int) -> Settlement:
        scores, transfers = self._paid(self.score(tally, context), context)
        winner = self.kassza_winner(tally) if context.rules.has_pot else None
        if winner is None:
            return Settlement(Reason("points"), transfers, scores)
        won = share_pot(pot + sum(score.points for score in scores), [winner], "pot_won")
        return Settlement(Reason("kassza_won", players=(winner,)), (*transfers, *won), scores)

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        fine = Score(foul.by, foul.points or self.foul_points(context.rules), Reason("foul"))
        scores, transfers = self._paid([fine], context)
        return Settlement(Reason("foul_points", players=(foul.by,)), transfers, scores)

    def _paid(
        self, scored: list[Score], context: RoundContext
    ) -> tuple[tuple[Score, ...], tuple[Transfer, ...]]:
        scores = [score for score in scored if score.points]
        if lead := context.round.lead:
            scores.append(Score(lead.buyer, lead.price, Reason("lead_bought")))
            scores.append(Score(context.round.forehand, -lead.price, Reason("lead_sold")))
        if (limit := context.rules.book.limit) and limit.exactly:
            scores += [
                Score(player, limit.exactly, Reason("on_the_limit", limit.points))
                for player, points in net_points(scores).items()
                if points and context.totals.get(player, 0) + points == limit.points
            ]
        return tuple(scores), tuple(pay_for_points(scores, context.seats, context.rules))
