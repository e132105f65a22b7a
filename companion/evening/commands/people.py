"""The people at the table: joining, leaving, swapping seats and names."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.evening.topics import SEATS
from companion.rules.entries import Player
from companion.rules.names import name_key
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS


@dataclass(frozen=True)
class Join(Command):
    name: str
    replaces: Player | None = None

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        names, seated = evening.names, evening.seating.people
        away = (p for p in names if p not in seated and name_key(names[p]) == name_key(self.name))
        unused = (f"p{n}" for n in range(1, len(names) + 2) if f"p{n}" not in names)
        player = next(away, None) or next(unused)
        named: list[Event] = [] if player in names else [e.Named(player=player, name=self.name)]
        if self.replaces:
            people = tuple(player if each == self.replaces else each for each in seated)
        else:
            people = (*seated[:CHAIRS], player, *seated[CHAIRS:])
        return [*named, e.Reseated(people=people)]


@dataclass(frozen=True)
class Leave(Command):
    player: Player

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        seating = evening.seating
        staying = [each for each in seating.people if each != self.player]
        if self.player in seating.chairs and seating.bench:  # The next in takes that very chair.
            staying.remove(seating.bench[0])
            staying.insert(seating.chairs.index(self.player), seating.bench[0])
        if evening.rules.in_points and len(staying) < CHAIRS:
            raise Refusal("needs_four")
        return [e.Reseated(people=tuple(staying))]


@dataclass(frozen=True)
class SwapSeats(Command):
    player: Player
    other: Player

    depends_on = (SEATS,)

    def decide(self, evening: Evening) -> list[Event]:
        swapped = {self.player: self.other, self.other: self.player}
        return [e.Reseated(people=tuple(swapped.get(p, p) for p in evening.seating.people))]


@dataclass(frozen=True)
class Rename(Command):
    player: Player
    name: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Named(player=self.player, name=self.name)]
