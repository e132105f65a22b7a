"""Contracts that are only written down, whatever was played: the exam, and the free one."""

from dataclasses import dataclass

from companion.rules.accounts.prices import STARTER, Count, Weight
from companion.rules.accounts.settlement import Reason
from companion.rules.context import RoundContext
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.questions import Points, Question, WhichContract, YesNo, never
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

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        passed = {"true": Weight(self.passed, "exam_passed")}
        return (Count(STARTER, self.failed, Reason("exam_failed"), by="passed", weights=passed),)


@dataclass(eq=False, kw_only=True)
class Free(PointsContract):
    mechanic = NoPlay
    total: int | None = None

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Points("points", self.total),)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        return (Count("points", 1, Reason("as_entered")),)
