"""The questions that a tally answers. Forms are built from them, and answers checked by them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from companion.rules.context import RoundContext
from companion.rules.entries import MIDDLE, Player, Tally
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal


def always(answers: Tally) -> bool:
    return True


def never(answers: Tally) -> bool:
    return False


@dataclass(frozen=True)
class OneTookAll:
    """Needed if one player is the answer to each of `whose`, and has the whole of `counted`."""

    whose: tuple[str, ...]
    counted: str
    total: int

    def __call__(self, answers: Tally) -> bool:
        taker, *others = {answers[key] for key in self.whose}
        return not others and bool(answers[self.counted][taker] == self.total)


@dataclass(frozen=True)
class Question(ABC):
    key: str
    # Given the answers before it: can this one change the score? If not, it may be left out.
    needed: Callable[[Tally], bool] = field(default=always, kw_only=True)

    @abstractmethod
    def read(self, answer: object, context: RoundContext) -> Any: ...


@dataclass(frozen=True)
class Who(Question):
    def read(self, answer: object, context: RoundContext) -> Player:
        return context.seated(answer)


@dataclass(frozen=True)
class YesNo(Question):
    def read(self, answer: object, context: RoundContext) -> object:
        return OneOf((True, False)).read(self.key, answer)


@dataclass(frozen=True)
class WhichTrick(Question):
    last: int

    def read(self, answer: object, context: RoundContext) -> object:
        if answer == MIDDLE:
            return answer
        return OneOf(tuple(range(1, self.last + 1))).read(self.key, answer)


@dataclass(frozen=True)
class WhichContract(Question):
    keys: tuple[str, ...]

    def read(self, answer: object, context: RoundContext) -> object:
        spelt = answer.strip().lower() if isinstance(answer, str) else answer
        return OneOf(self.keys).read(self.key, spelt)


@dataclass(frozen=True)
class Numbers(Question):
    """A number for each player, with no bound on their sum."""

    least: ClassVar[int] = 0

    def read(self, answer: object, context: RoundContext) -> dict[Player, int]:
        if not isinstance(answer, Mapping):
            raise Refusal("not_counts", key=self.key)
        counts = dict.fromkeys(context.seats, 0)
        for player, count in answer.items():
            counts[context.seated(player)] = Number(self.least).read(self.key, count)
        return counts

    def completed(self, given: Mapping[Player, int | None]) -> dict[Player, int] | None:
        """The counts with the blanks inferred, if they can be."""
        return {player: count or 0 for player, count in given.items()}


@dataclass(frozen=True)
class Split(Numbers):
    """How a fixed number of things fell to the players."""

    total: int
    code: str  # Of the refusal of another sum.

    def read(self, answer: object, context: RoundContext) -> dict[Player, int]:
        counts = super().read(answer, context)
        if (found := sum(counts.values())) != self.total:
            raise Refusal(self.code, key=self.key, found=found, total=self.total)
        return counts

    def completed(self, given: Mapping[Player, int | None]) -> dict[Player, int] | None:
        rest = max(0, self.total - sum(count or 0 for count in given.values()))
        if rest and list(given.values()).count(None) > 1:
            return None
        return {player: rest if count is None else count for player, count in given.items()}


@dataclass(frozen=True)
class Points(Numbers):
    """Whatever the table says, rewards included."""

    total: int | None
    least = -LARGEST_NUMBER

    def read(self, answer: object, context: RoundContext) -> dict[Player, int]:
        points = super().read(answer, context)
        if self.total is not None and (found := sum(points.values())) != self.total:
            raise Refusal("points_total", found=found, total=self.total)
        return points

    def completed(self, given: Mapping[Player, int | None]) -> dict[Player, int] | None:
        blanks = list(given.values()).count(None)
        if blanks == len(given):
            return None
        known = sum(points or 0 for points in given.values())
        rest = self.total - known if self.total is not None and blanks == 1 else 0
        return {player: rest if points is None else points for player, points in given.items()}


@dataclass(frozen=True)
class CardsLeft(Numbers):
    """What each player held when the first went out."""

    most: int

    def read(self, answer: object, context: RoundContext) -> dict[Player, int]:
        counts = super().read(answer, context)
        if max(counts.values()) > self.most:
            raise Refusal("too_many_left", most=self.most)
        out = list(counts.values()).count(0)
        if not out:
            raise Refusal("nobody_out")
        if out > 1:
            raise Refusal("several_out")
        return counts

    def completed(self, given: Mapping[Player, int | None]) -> dict[Player, int] | None:
        counts = list(given.values())
        if counts.count(None) > (0 not in counts):
            return None
        return super().completed(given)


@dataclass(frozen=True)
class WhoEach(Question):
    """A player for each of several thresholds."""

    thresholds: tuple[int, ...]

    def read(self, answer: object, context: RoundContext) -> tuple[Player, ...]:
        if not isinstance(answer, list | tuple) or len(answer) != len(self.thresholds):
            raise Refusal("name_count", key=self.key, count=len(self.thresholds))
        return tuple(context.seated(player) for player in answer)


@dataclass(frozen=True)
class OrderOut(WhoEach):
    """All the players as they went out. The first is the one with 0 under `left`."""

    left: str

    def read(self, answer: object, context: RoundContext) -> tuple[Player, ...]:
        order = super().read(answer, context)
        if len(set(order)) != len(order):
            raise Refusal("order_repeats")
        return order


def read_tally(
    questions: Sequence[Question], tally: Tally, context: RoundContext
) -> dict[str, Any]:
    """The tally checked question by question, with every count naming every seat."""
    keys = [question.key for question in questions]
    for key in tally:
        if key not in keys:
            raise Refusal("unknown_tally_key", key=key[:60], keys=", ".join(keys))
    answers: dict[str, Any] = {}
    for question in questions:
        if tally.get(question.key) is not None:
            answers[question.key] = question.read(tally[question.key], context)
        elif question.needed(answers):
            raise Refusal("tally_lacks", key=question.key)
    return answers
