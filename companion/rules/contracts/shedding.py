"""Contracts in which players try to be rid of their cards: runs and dominoes."""

from dataclasses import dataclass

from companion.rules.accounts.prices import FIRST_OUT, Count, Weight
from companion.rules.accounts.scoring import went_out
from companion.rules.accounts.settlement import Reason
from companion.rules.context import RoundContext
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.questions import (
    CardsLeft,
    Numbers,
    OrderOut,
    Question,
    always,
    never,
)
from companion.rules.entries import Tally
from companion.rules.play.dominoes import DominoPlay, Layout
from companion.rules.play.runs import RunPlay
from companion.rules.refusal import Refusal


@dataclass(eq=False, kw_only=True)
class Shedding(PointsContract):
    card: int = 1  # Points for each card still held,
    out: int = 0  # and for going out.

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (CardsLeft("left", self.hand_size(context)),)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        left = Count("left", self.card, Reason("left"), tells_units=True)
        return left, Count(FIRST_OUT, self.out, Reason("went_out"))


@dataclass(eq=False, kw_only=True)
class Runs(Shedding):
    mechanic = RunPlay
    wraps: bool = False

    def start_play(self, context: RoundContext) -> RunPlay:
        return RunPlay(context, self.hand_size(context), self.wraps)


@dataclass(eq=False, kw_only=True)
class Domino(Shedding):
    mechanic = DominoPlay
    layout: Layout = Layout()  # noqa: RUF009 - it is frozen.
    passing: int = 1  # Points for each pass.

    def start_play(self, context: RoundContext) -> DominoPlay:
        return DominoPlay(context, self.hand_size(context), self.layout)

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        passes = Numbers("passes", needed=always if self.passing else never)
        places = tuple(range(1, len(context.seats) + 1))
        order = [OrderOut("order", places, left="left")] if self.layout.plays_on else []
        return *super().questions(context), passes, *order

    def check(self, tally: Tally, context: RoundContext) -> None:
        first = went_out(tally["left"])
        if tally.get("order", [first])[0] != first:
            raise Refusal("not_first_out", player=first)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        passes = Count("passes", self.passing, Reason("passes"), tells_units=True)
        if not self.layout.plays_on:
            return *super().counts(context), passes
        by_place = {str(n): Weight(n, f"left_{n}") for n in range(1, len(context.seats))}
        return Count("left", 0, Reason("left"), True, "order", by_place), passes
