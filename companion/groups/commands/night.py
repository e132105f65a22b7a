"""Starting every table of a sitting. The store makes their sessions along with its event."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.evening.commands.base import Stale
from companion.evening.events import Started
from companion.groups.commands.base import GroupCommand
from companion.groups.commands.members import check_room
from companion.groups.events import GroupEvent, NightStarted, SessionId
from companion.groups.nights import nights, seating_any
from companion.groups.state import Group
from companion.groups.table_draw import check_turnout
from companion.groups.tournaments import tournaments
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class StartNight(GroupCommand):
    night: str
    tables: Mapping[SessionId, Started]
    known: int  # How many nights the group had held when the phone was last told.
    as_well: bool = False  # It was told of open tables, and means more.
    title: str = ""
    sittings: int = 1
    tournament: str = ""  # If this is a later sitting.

    @property
    def names(self) -> list[str]:
        return [name for start in self.tables.values() for name in start.players.values()]

    def rival(self, group: Group) -> NightStarted | None:
        """A night for some of these people: one started meanwhile, or still open on this date."""
        day = next(iter(self.tables.values())).date
        for index, night in reversed(list(enumerate(nights(group)))):
            is_news = index >= self.known
            if not is_news and (self.as_well or night.date != day):
                continue
            shared = seating_any(group, night, self.names)
            if any(is_news or not group.evenings[session].closed for session in shared):
                return night
        return None

    def decide(self, group: Group) -> list[GroupEvent]:
        first, names = next(iter(self.tables.values())), self.names
        check_turnout(len(names))
        earlier = tournaments(group).get(self.tournament)
        if earlier and earlier.is_playing:
            raise Refusal("tables_playing")
        if self.rival(group):
            raise Stale("night_under_way")
        check_room(group, len({*names} - {*group.names.values()}))
        return [
            NightStarted(
                night=self.night,
                date=first.date,
                sessions=tuple(self.tables),
                tournament=self.tournament,
                title=self.title,
                sittings=self.sittings,
            )
        ]
