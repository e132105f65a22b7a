"""The people at the table: joining, leaving, swapping seats and names."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from companion.evening import events as e
from companion.evening import replanning, topics
from companion.evening.checks import check_people
from companion.evening.commands.base import Command
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.evening.topics import SEATS, Topic
from companion.rules.cards import deck_for
from companion.rules.entries import Player
from companion.rules.names import check_new_name, looks
from companion.rules.refusal import Refusal
from companion.rules.table.seating import Seating


def _check_present(evening: Evening, *players: Player) -> None:
    for player in players:
        if player not in evening.seating.people:
            raise Refusal("has_left", player=player)


def _table(evening: Evening) -> Seating:
    """The seating as it stands. In a points game, it is the schedule that knows the dealer."""
    due = evening.in_play
    return evening.seating.with_dealer(due.round.dealer) if due else evening.seating


def _reseated(evening: Evening, seating: Seating, *swapped: Player) -> list[Event]:
    events: list[Event] = [
        e.Reseated(people=seating.people, swapped=swapped),
        e.Seated(seating=seating),
    ]
    if evening.start.schedule and len(seating.chairs) != len(evening.seating.chairs):
        evening.rules.book.check_deck(deck_for(len(seating.chairs), evening.rules.removed))
        events.append(replanning.for_table(evening, evening.start.schedule, seating))
    return events


def player_called(evening: Evening, name: str) -> Player | None:
    """The player of that name.

    Someone on the sheet comes before someone whose joining was undone.
    """
    names = evening.names | evening.ever_named | evening.names
    return next((player for player in names if looks(names[player]) == looks(name)), None)


@dataclass(frozen=True)
class Join(Command):
    name: str
    replaces: Player | None = None
    after: Player | None = None  # Where a fourth player sits.

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        check_new_name(self.name, ())
        unused = (f"p{n}" for n in count(1) if f"p{n}" not in evening.ever_named)
        player, seating = player_called(evening, self.name) or next(unused), _table(evening)
        if player in seating.people:
            raise Refusal("at_the_table", player=player)
        named: list[Event] = (
            [] if player in evening.names else [e.Named(player=player, name=self.name)]
        )
        if not self.replaces:
            return [*named, *_reseated(evening, seating.joined(player, self.after))]
        _check_present(evening, self.replaces)
        return [*named, *_reseated(evening, seating.renamed({self.replaces: player}))]


@dataclass(frozen=True)
class Leave(Command):
    player: Player

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        _check_present(evening, self.player)
        check_people(tuple(each for each in evening.seating.people if each != self.player))
        return _reseated(evening, _table(evening).without(self.player))


@dataclass(frozen=True)
class SwapSeats(Command):
    player: Player
    other: Player

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        _check_present(evening, self.player, self.other)
        return _reseated(
            evening, _table(evening).swapped(self.player, self.other), self.player, self.other
        )

    def repeats(self, event: Event) -> bool:
        return isinstance(event, e.Reseated) and set(event.swapped) == {self.player, self.other}


@dataclass(frozen=True)
class SwapResults(Command):
    """Two players were entered the wrong way round, from that round on."""

    player: Player
    other: Player
    since: str

    @property
    def depends_on(self) -> Sequence[Topic]:
        return SEATS, topics.entry(self.since)

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Swapped(player=self.player, other=self.other, since=self.since)]

    def repeats(self, event: Event) -> bool:
        return isinstance(event, e.Swapped) and (
            ({event.player, event.other}, event.since) == ({self.player, self.other}, self.since)
        )


@dataclass(frozen=True)
class Rename(Command):
    player: Player
    name: str
    person: str | None = None  # A new id, if it was someone else who sat there all evening.

    def decide(self, evening: Evening) -> list[Event]:
        if self.name == evening.names.get(self.player) and not self.person:
            return []
        check_new_name(self.name, ())
        for other, name in evening.names.items():
            if other != self.player and looks(name) == looks(self.name):
                raise Refusal("name_in_use", player=other)
        named = e.Named(player=self.player, name=self.name, person=self.person)
        if self.person and evening.pay_notes.get(self.player):
            return [named, e.PayNoteSet(player=self.player, note="")]
        return [named]
