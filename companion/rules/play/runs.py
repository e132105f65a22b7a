"""Runs of a suit, as in Quartel."""

from collections.abc import Sequence
from itertools import pairwise

from companion.rules.cards import (
    Card,
    next_in_ring,
    rank,
)
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.play.base import CardPlay
from companion.rules.refusal import Refusal


class RunPlay(CardPlay):
    """Runs of up to four cards of a suit, each added by whoever holds it."""

    LONGEST_RUN = 4

    def __init__(self, context: RoundContext, hand_size: int, wraps: bool) -> None:
        super().__init__(context, hand_size)
        self.wraps = wraps
        self.wanted: Card | None = None
        self.run_starts: list[int] = []

    def playable(self) -> set[Card]:
        return {self.wanted} if self.wanted else super().playable()

    def _lay(self, player: Player, card: Card) -> None:
        if self.wanted is None:
            self.run_starts.append(len(self.plays))
        elif card != self.wanted:
            raise Refusal("not_in_run", card=self.wanted)
        run_stops = (
            len(self.plays) + 1 - self.run_starts[-1] == self.LONGEST_RUN
            or (rank(card) == "A" and not self.wraps)
            or next_in_ring(card) in self.gone
            or next_in_ring(card) not in self.context.deck
        )
        self.wanted, self.turn = (None, player) if run_stops else (next_in_ring(card), None)
        self.over = not self.held[player]

    def groups(self) -> list[Sequence[tuple[Player, Card]]]:
        return [self.plays[a:b] for a, b in pairwise([*self.run_starts, len(self.plays)])]

    def tally(self) -> Tally:
        return {"left": dict(self.held)} if self.over else {}
