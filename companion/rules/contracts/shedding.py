"""Contracts in which players try to be rid of their cards: runs and dominoes."""

from dataclasses import dataclass

from companion.rules.accounts.settlement import Reason, Score
from companion.rules.context import RoundContext
from companion.rules.contracts.points import PointsContract, score_each
from companion.rules.contracts.questions import (
    CardsLeft,
    Count,
    OrderOut,
    Question,
    always,
    never,
    went_out,
)
from companion.rules.entries import Player, Tally
from companion.rules.play.dominoes import DominoPlay, Layout
from companion.rules.play.runs import RunPlay
from companion.rules.refusal import Refusal


@dataclass(eq=False, kw_only=True)
class Shedding(PointsContract):
    card: int = 1  # Points for each card still held,
    out: int = 0  # and for going out.
    takes_pot: bool = False

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (CardsLeft("left", self.hand_size(context)),)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        out = Score(went_out(tally["left"]), self.out, Reason("went_out"))
        return [*score_each(tally["left"], self.card, "left"), out]

    def kassza_winner(self, tally: Tally) -> Player | None:
        return went_out(tally["left"]) if self.takes_pot else None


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
        passes = Count("passes", needed=always if self.passing else never)
        places = tuple(range(1, len(context.seats) + 1))
        order = [OrderOut("order", places, left="left")] if self.layout.plays_on else []
        return *super().questions(context), passes, *order

    def check(self, tally: Tally, context: RoundContext) -> None:
        first = went_out(tally["left"])
        if tally.get("order", [first])[0] != first:
            raise Refusal("not_first_out", player=first)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        if self.layout.plays_on:
            cards = [
                Score(player, tally["left"][player] * n, Reason(f"left_{n}", tally["left"][player]))
                for n, player in enumerate(tally["order"])
            ]
        else:
            cards = super().score(tally, context)
        return cards + score_each(tally.get("passes", {}), self.passing, "passes")
