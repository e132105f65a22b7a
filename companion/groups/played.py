"""Every evening of a group as bare results, whether it was scored here or added afterwards."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from companion.groups.events import Member, PastEvening, SessionId
from companion.groups.state import Group
from companion.rules.games import game_key


class Played(NamedTuple):
    """Chips won in the Slovak game, and penalty points in any other."""

    date: datetime.date
    game: str
    results: Mapping[Member, int]

    @property
    def key(self) -> object:
        return self.date, self.game, frozenset(self.results.items())

    @property
    def company(self) -> object:
        return self.date, self.game, frozenset(self.results)


def of_past(group: Group, evening: PastEvening) -> Played:
    results = {group.roster.resolved(member): each for member, each in evening.results.items()}
    return Played(evening.date, evening.game, results)


def of_session(group: Group, session: SessionId) -> Played:
    evening = group.evenings[session]
    final = evening.as_if_closed
    totals = final.points if evening.rules.book.scores_points else final.balances
    members, played = group.members_of(session), {player for _place, player in final.ranking()}
    results = {member: totals[player] for player, member in members.items() if player in played}
    return Played(evening.date, game_key(evening.rules), results)


def counted(group: Group) -> list[Played]:
    past = [of_past(group, evening) for evening in group.past.values()]
    sessions = [of_session(group, session) for session in group.counted]
    return sorted(past + sessions, key=lambda played: played.date)


def _known(group: Group) -> Iterator[tuple[str, Played]]:
    yield from ((session, of_session(group, session)) for session in group.evenings)
    yield from ((each.id, of_past(group, each)) for each in group.past.values())
    # A sheet still has an evening as it was before a correction.
    yield from ((old.id, of_past(group, old)) for old in group.corrected if old.id in group.past)


def already_there(group: Group, evenings: Iterable[Played]) -> list[bool]:
    """Which of these evenings the group has already.

    Each of the group's evenings stands for one of these at most, so twins stay two.
    """
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for own, played in _known(group):
        alike[played.key].append(own)
    matched: set[str] = set()
    found = []
    for evening in evenings:
        twin = next((own for own in alike[evening.key] if own not in matched), None)
        found.append(twin is not None)
        matched.add(twin or "")
    return found


def companies(group: Group) -> set[object]:
    return {played.company for _, played in _known(group)}
