"""What a trick contract can count. Each clause has its question, its answer and its price."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from companion.rules.accounts.prices import Count
from companion.rules.accounts.scoring import taken
from companion.rules.accounts.settlement import Reason
from companion.rules.cards import Card, in_deck_order
from companion.rules.context import RoundContext
from companion.rules.contracts.questions import Question, Split, Who
from companion.rules.entries import Trick

LAST: Literal["last"] = "last"


@dataclass(frozen=True, kw_only=True)
class Clause(ABC):
    key: str
    points: int  # For each one taken.
    name: str = ""  # The table's own word for it.
    may_double: bool = False

    @abstractmethod
    def question(self, context: RoundContext, tricks: int) -> Question:
        """The question that it asks of a round with so many `tricks`."""

    @abstractmethod
    def answer_from(self, played: Sequence[Trick], context: RoundContext, tricks: int) -> Any:
        """Its answer as far as the tricks played give it, or None."""

    @abstractmethod
    def price(self) -> Count: ...

    def is_complete(self, played: Sequence[Trick], context: RoundContext, tricks: int) -> bool:
        answer, asked = self.answer_from(played, context, tricks), self.question(context, tricks)
        return sum(taken(answer).values()) == (asked.total if isinstance(asked, Split) else 1)


@dataclass(frozen=True, kw_only=True)
class Cards(Clause):
    cards: frozenset[Card]
    code: str = "counted"  # Of its reason. A built-in contract has words of its own.

    def in_play(self, context: RoundContext) -> frozenset[Card]:
        return self.cards.intersection(context.deck)

    def question(self, context: RoundContext, tricks: int) -> Question:
        if len(self.cards) == 1:
            return Who(self.key)
        return Split(
            self.key, len(self.in_play(context)), _WRONG_TOTAL.get(self.code, "count_total")
        )

    def answer_from(self, played: Sequence[Trick], context: RoundContext, tricks: int) -> Any:
        counts = dict.fromkeys(context.seats, 0)
        for trick in played:
            counts[trick.winner] += len(self.cards.intersection(trick.cards))
        if len(self.cards) == 1:
            return next((player for player, count in counts.items() if count), None)
        return counts

    def price(self) -> Count:
        if self.code == "counted":
            reason = Reason(self.code, cards=in_deck_order(self.cards), name=self.name)
            return Count(self.key, self.points, reason, tells_units=True)
        return Count(self.key, self.points, Reason(self.code), len(self.cards) > 1)


@dataclass(frozen=True, kw_only=True)
class EveryTrick(Clause):
    def question(self, context: RoundContext, tricks: int) -> Question:
        return Split(self.key, tricks, "tricks_total")

    def answer_from(self, played: Sequence[Trick], context: RoundContext, tricks: int) -> Any:
        won = Counter(trick.winner for trick in played)
        return {player: won[player] for player in context.seats}

    def price(self) -> Count:
        return Count(self.key, self.points, Reason("tricks", name=self.name), tells_units=True)


@dataclass(frozen=True, kw_only=True)
class OneTrick(Clause):
    trick: int | Literal["last"]

    def number(self, tricks: int) -> int:
        return tricks if self.trick == LAST else self.trick

    def question(self, context: RoundContext, tricks: int) -> Question:
        return Who(self.key)

    def answer_from(self, played: Sequence[Trick], context: RoundContext, tricks: int) -> Any:
        number = self.number(tricks)
        return played[number - 1].winner if len(played) >= number else None

    def price(self) -> Count:
        code = {1: "first_trick", LAST: "last_trick"}.get(self.trick, "nth_trick")
        number = self.number(0) if code == "nth_trick" else 0
        return Count(self.key, self.points, Reason(code, number, name=self.name))


_WRONG_TOTAL = {"hearts": "hearts_total", "obers": "obers_total"}
