"""A contract is a value: its key, how it is played, its questions and its settlement."""

from abc import ABC, abstractmethod
from typing import ClassVar

from companion.rules.deal import Deal
from companion.rules.entries import Foul, Tally
from companion.rules.play import Play
from companion.rules.questions import Question
from companion.rules.settlement import Settlement


class Contract(ABC):
    key: ClassVar[str]
    mechanic: ClassVar[type[Play]]
    has_bidder: ClassVar[bool] = False
    can_be_announced: ClassVar[bool] = False

    def hand_size(self, deal: Deal) -> int:
        return len(deal.deck) // len(deal.seats)

    def start_play(self, deal: Deal) -> Play:
        return self.mechanic(deal, self.hand_size(deal))

    @abstractmethod
    def questions(self, deal: Deal) -> tuple[Question, ...]: ...

    def check(self, tally: Tally, deal: Deal) -> None:  # noqa: B027
        """Refuse answers that are each possible but don't fit together."""

    def check_typed(self, tally: Tally, deal: Deal) -> None:  # noqa: B027
        """Further checks for a tally typed at the table, which the record format doesn't ask."""

    @abstractmethod
    def settle(self, tally: Tally, deal: Deal, pot: int) -> Settlement: ...

    @abstractmethod
    def settle_foul(self, foul: Foul, deal: Deal, pot: int) -> Settlement: ...
