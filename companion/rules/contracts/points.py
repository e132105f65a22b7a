"""What the contracts of a points game share: a foul, a limit, and paying in chips."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from companion.rules.accounts.prices import Count, Override, Pot, Prices
from companion.rules.accounts.scoring import differences, into_pot, with_lead_and_limit
from companion.rules.accounts.settlement import Reason, Score, Settlement, Transfer
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.entries import Foul, Player

if TYPE_CHECKING:
    from companion.rules.house import HouseRules


def pay_for_points(
    scores: Iterable[Score], seats: Sequence[Player], rules: HouseRules
) -> list[Transfer]:
    return (into_pot if rules.has_pot else differences)(scores, seats)


@dataclass(eq=False, kw_only=True)
class PointsContract(Contract):
    foul_factor: int = 1
    take_all: Override | None = None
    takes_pot: bool = False  # Whether the first out takes a kassza.

    @abstractmethod
    def counts(self, context: RoundContext) -> tuple[Count, ...]: ...

    def prices(self, context: RoundContext) -> Prices:
        counts, limit = self.counts(context), context.rules.book.limit
        if limit and not self.is_narrowed_to(limit.only):
            limit = replace(limit, only=None)
        pot = Pot("out", ("points", "kassza_won")) if self.takes_pot else Pot()
        pot_played_for = pot if context.rules.has_pot else None
        return Prices(counts=counts, override=self.take_all, limit=limit, pot=pot_played_for)

    def is_narrowed_to(self, key: str | None) -> bool:
        """Whether a player near the limit scores only this count in it."""
        return False

    def foul_points(self, rules: HouseRules) -> int:
        return rules.foul_points * self.foul_factor

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        fine = Score(foul.by, foul.points or self.foul_points(context.rules), Reason("foul"))
        scores = with_lead_and_limit([fine], context.rules.book.limit, context)
        transfers = pay_for_points(scores, context.seats, context.rules)
        return Settlement(Reason("foul_points", players=(foul.by,)), tuple(transfers), scores)
