"""A group's sessions and past evenings, date by date."""

from dataclasses import dataclass, field
from datetime import date

from companion.groups.events import Member, PastEvening, SessionId
from companion.groups.played import of_past
from companion.groups.state import Group


@dataclass
class Day:
    date: date
    sessions: list[SessionId] = field(default_factory=list)
    past: list[PastEvening] = field(default_factory=list)


def days_of(group: Group, member: Member | None = None) -> list[Day]:
    """The days of play, latest first. With a member, only the tables that they sat at."""
    days: dict[date, Day] = {}
    for session, evening in group.evenings.items():
        if not member or member in group.members_of(session).values():
            days.setdefault(evening.date, Day(evening.date)).sessions.append(session)
    for past in group.past.values():
        if not member or member in of_past(group, past).results:
            days.setdefault(past.date, Day(past.date)).past.append(past)
    return sorted(days.values(), key=lambda day: day.date, reverse=True)
