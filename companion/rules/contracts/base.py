"""A contract is a value: its key, how it is played, its questions and its prices."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from companion.rules.accounts.prices import Prices
from companion.rules.accounts.settlement import Settlement
from companion.rules.context import RoundContext
from companion.rules.contracts.questions import Question
from companion.rules.entries import Foul, Tally
from companion.rules.play.base import CardPlay


@dataclass(eq=False, kw_only=True)
class Contract(ABC):
    key: str
    name: str = ""  # The table's own. A built-in contract has one in each language.
    note: str = ""
    is_built_in: bool = True

    mechanic: ClassVar[type[CardPlay]]
    has_bidder: ClassVar[bool] = False
    can_be_announced: ClassVar[bool] = False

    def hand_size(self, context: RoundContext) -> int:
        return len(context.deck) // len(context.seats)

    def start_play(self, context: RoundContext) -> CardPlay:
        return self.mechanic(context, self.hand_size(context))

    def doublable(self) -> tuple[str, ...]:
        """The keys of the counts that a round may double."""
        return ()

    @abstractmethod
    def questions(self, context: RoundContext) -> tuple[Question, ...]: ...

    def check(self, tally: Tally, context: RoundContext) -> None:  # noqa: B027
        """Refuse answers that are each possible but don't fit together."""

    def check_typed(self, tally: Tally, context: RoundContext) -> None:  # noqa: B027
        """Further checks for a tally typed at the table, which the record format doesn't ask."""

    @abstractmethod
    def prices(self, context: RoundContext) -> Prices:
        """What its answers cost. That depends on the rules and the number of seats alone."""

    @abstractmethod
    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement: ...
