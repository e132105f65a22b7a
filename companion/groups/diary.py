"""A group's sessions and past evenings, date by date."""

from collections.abc import Container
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


def days_of(group: Group, only: Container[str] | None = None) -> list[Day]:
    """The days of play, latest first, with all sessions and past evenings or `only` these."""
    days: dict[date, Day] = {}
    for session, evening in group.evenings.items():
        if only is None or session in only:
            days.setdefault(evening.date, Day(evening.date)).sessions.append(session)
    for past in group.past.values():
        if only is None or past.id in only:
            days.setdefault(past.date, Day(past.date)).past.append(past)
    return sorted(days.values(), key=lambda day: day.date, reverse=True)


def played_by(group: Group, member: Member) -> set[str]:
    sessions = {each for each in group.evenings if member in group.members_of(each).values()}
    return sessions | {x.id for x in group.past.values() if member in of_past(group, x).results}
