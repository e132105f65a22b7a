"""Who sits where, who sits out, and how that moves on after a round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.rules.entries import Player

CHAIRS = 4


@dataclass(frozen=True, slots=True)
class Seating:
    chairs: tuple[Player, ...]  # In order of play.
    bench: tuple[Player, ...]  # The first is the next to come in.
    forehand: int  # A chair. The Hungarian schedule has its own say.
    rising: int  # The chair whose player sits out next.
    # Who holds each seat of the schedule. It follows a player who swaps chairs, and passes to
    # whoever replaces them.
    holders: tuple[Player, ...]

    @classmethod
    def start(cls, people: Sequence[Player], dealer: Player) -> Self:
        chairs = tuple(people[:CHAIRS])
        at = chairs.index(dealer)
        return cls(chairs, tuple(people[CHAIRS:]), (at + 1) % len(chairs), at, chairs)

    @property
    def people(self) -> tuple[Player, ...]:
        return self.chairs + self.bench

    def with_forehand(self, player: Player) -> Self:
        if player not in self.chairs:
            return self
        return replace(self, forehand=self.chairs.index(player))

    def moved_on(self) -> Self:
        """After a round: the deal moves on, and the longest seated makes way for the bench."""
        moved = replace(self, forehand=(self.forehand + 1) % len(self.chairs))
        if not self.bench:
            return replace(moved, rising=self.forehand)
        people = [*self.chairs, *self.bench[1:], self.chairs[self.rising]]
        people[self.rising] = self.bench[0]
        return replace(moved.reseated(people), rising=(self.rising + 1) % CHAIRS)

    def reseated(self, people: Sequence[Player]) -> Self:
        """The first four take the chairs. Forehand stays forehand, or else their chair does."""
        chairs = tuple(people[:CHAIRS])
        in_order = self.chairs[self.forehand :] + self.chairs[: self.forehand]
        if len(chairs) == len(self.chairs) and in_order[0] not in chairs:
            forehand = self.forehand
        else:
            forehand = next((chairs.index(p) for p in in_order if p in chairs), 0)
        holders = chairs
        if len(chairs) == len(self.chairs):
            leaving = [player for player in self.chairs if player not in chairs]
            coming = [player for player in chairs if player not in self.chairs]
            substitute = dict(zip(leaving, coming, strict=True))
            holders = tuple(substitute.get(player, player) for player in self.holders)
        return type(self)(
            chairs, tuple(people[CHAIRS:]), forehand, self.rising % len(chairs), holders
        )
