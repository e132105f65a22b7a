"""Who sits where, who deals, who sits out, and how that moves on after a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from companion.rules.entries import Player

CHAIRS = 4


@dataclass(frozen=True, slots=True)
class Seating:
    """Its fields are keys of a stored event, and so are permanent."""

    chairs: tuple[Player, ...]  # In order of play.
    bench: tuple[Player, ...]  # The first is the next to come in.
    forehand: int  # A chair. The Hungarian schedule has its own say.
    rising: int  # The chair whose player sits out next, unless `queue` says.
    # Who holds each seat of the schedule. It follows a player who swaps chairs, and passes to
    # whoever replaces them.
    holders: tuple[Player, ...]
    queue: tuple[Player, ...] = ()  # The seated, longest first, once that isn't by their chairs.

    @classmethod
    def start(cls, people: Sequence[Player], dealer: Player) -> Self:
        chairs = tuple(people[:CHAIRS])
        at = chairs.index(dealer)
        return cls(chairs, tuple(people[CHAIRS:]), (at + 1) % len(chairs), at, chairs)

    @property
    def people(self) -> tuple[Player, ...]:
        return self.chairs + self.bench

    @property
    def dealer(self) -> Player:
        return self.chairs[self.forehand - 1]

    @property
    def longest_seated(self) -> tuple[Player, ...]:
        return self.queue or self.chairs[self.rising :] + self.chairs[: self.rising]

    def is_sound(self) -> bool:
        seated, count = sorted(self.chairs), len(self.chairs)
        return (
            count == min(len(self.people), CHAIRS)
            and 0 <= self.forehand < count
            and 0 <= self.rising < count
            and sorted(self.holders) == sorted(self.longest_seated) == seated
        )

    def with_forehand(self, player: Player) -> Self:
        if player not in self.chairs:
            return self
        return replace(self, forehand=self.chairs.index(player))

    def with_dealer(self, player: Player) -> Self:
        if player not in self.chairs:
            return self
        return replace(self, forehand=(self.chairs.index(player) + 1) % len(self.chairs))

    def renamed(self, others: Mapping[Player, Player]) -> Self:
        """The seating once these players hand over their chair, seat and turn to sit out."""

        def handed(players: tuple[Player, ...]) -> tuple[Player, ...]:
            return tuple(others.get(player, player) for player in players)

        parts = self.chairs, self.bench, self.holders, self.queue
        chairs, bench, holders, queue = map(handed, parts)
        return replace(self, chairs=chairs, bench=bench, holders=holders, queue=queue)

    def moved_on(self) -> Self:
        """After a round: the deal moves on, and the longest seated makes way for the bench."""
        moved = replace(self, forehand=(self.forehand + 1) % len(self.chairs))
        if not self.bench:
            return replace(moved, rising=self.forehand, queue=())
        leaving, coming = self.longest_seated[0], self.bench[0]
        return replace(
            moved.renamed({leaving: coming}),
            bench=(*self.bench[1:], leaving),
            rising=(self.rising + 1) % CHAIRS,
            queue=self.queue and (*self.queue[1:], coming),
        )

    def moved_back(self, then: Self) -> Self:
        """Before the round that was played at `then`, with all who came, went or swapped since."""
        if self == then.moved_on():
            return then
        back = replace(self, forehand=(self.forehand - 1) % len(self.chairs))
        rose = then.longest_seated[0]
        if then.bench and rose in self.bench and (came := then.bench[0]) in self.chairs:
            back = replace(
                back.renamed({came: rose}),
                bench=(came, *_without(self.bench, rose)),
                queue=(rose, *_without(self.longest_seated, came)),
            )
        return back.with_dealer(then.dealer)

    def swapped(self, one: Player, other: Player) -> Self:
        """The seating once two have changed places.

        Two who only change chairs keep the deal, their seats and their turns to sit out.
        """
        exchanged = self.renamed({one: other, other: one})
        if one in self.bench or other in self.bench:
            return exchanged
        moved = replace(self, chairs=exchanged.chairs, queue=self.longest_seated)
        return moved.with_dealer(self.dealer)

    def joined(self, player: Player, after: Player | None = None) -> Self:
        """Seat a newcomer: a fourth after that player, and any further as the next to come in."""
        if len(self.chairs) == CHAIRS:
            return replace(self, bench=(player, *self.bench))
        at = self.chairs.index(after) + 1 if after in self.chairs else len(self.chairs)
        chairs = (*self.chairs[:at], player, *self.chairs[at:])
        seated = replace(self, chairs=chairs, holders=chairs, queue=(*self.longest_seated, player))
        return seated.with_dealer(self.dealer)

    def without(self, player: Player) -> Self:
        """The seating once someone has left.

        The next in takes the chair. If there is none, a leaver's deal passes on.
        """
        if player in self.bench:
            return replace(self, bench=_without(self.bench, player))
        queue = _without(self.longest_seated, player)
        if self.bench:
            filled = self.renamed({player: self.bench[0]})
            return replace(filled, bench=self.bench[1:], queue=(*queue, self.bench[0]))
        chairs = _without(self.chairs, player)
        dealer = self.chairs[self.forehand] if player == self.dealer else self.dealer
        return type(self)(chairs, (), 0, 0, chairs, queue).with_dealer(dealer)

    def reseated(self, people: Sequence[Player]) -> Self:
        """The seating with these people.

        For a log that names only the people. Forehand stays so, or else their chair does.
        """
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
            holders = self.renamed(dict(zip(leaving, coming, strict=True))).holders
        return type(self)(
            chairs, tuple(people[CHAIRS:]), forehand, self.rising % len(chairs), holders
        )


def _without(players: tuple[Player, ...], player: Player) -> tuple[Player, ...]:
    return tuple(each for each in players if each != player)
