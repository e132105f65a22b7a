"""Contracts that are only written down, whatever was played: the exam, and the free one."""

from dataclasses import dataclass

from companion.rules.accounts.settlement import Reason, Score
from companion.rules.context import RoundContext
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.questions import Points, Question, WhichContract, YesNo, never
from companion.rules.entries import Tally
from companion.rules.play.base import NoPlay


@dataclass(eq=False, kw_only=True)
class Exam(PointsContract):
    """Whoever starts picks another contract, and must score no penalty in it."""

    mechanic = NoPlay
    failed: int = 8
    passed: int = 0

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        contracts = context.rules.book.contracts.values()
        others = tuple(each.key for each in contracts if not isinstance(each, Exam))
        return YesNo("passed"), WhichContract("chosen", others, needed=never)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        if tally["passed"]:
            return [Score(context.round.starter, self.passed, Reason("exam_passed"))]
        return [Score(context.round.starter, self.failed, Reason("exam_failed"))]


@dataclass(eq=False, kw_only=True)
class Free(PointsContract):
    mechanic = NoPlay
    total: int | None = None

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Points("points", self.total),)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return [Score(player, n, Reason("as_entered")) for player, n in tally["points"].items()]
