"""Every evening of a group as bare results, whether it was scored here or added afterwards."""

import datetime
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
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


def _twins(group: Group, evenings: Iterable[Played]) -> list[str | None]:
    """Each of the group's evenings stands for one of these at most, so twins stay two."""
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for own, played in _known(group):
        alike[played.key].append(own)
    matched: set[str] = set()
    found = []
    for evening in evenings:
        found.append(twin := next((x for x in alike[evening.key] if x not in matched), None))
        matched.add(twin or "")
    return found


def already_there(group: Group, evenings: Iterable[Played]) -> list[bool]:
    return [twin is not None for twin in _twins(group, evenings)]


def other_versions(group: Group, evenings: Sequence[Played]) -> dict[int, str]:
    """By index, the group's evening that one of these may be with a result changed.

    It has the same date and game, most of the same players, and no twin among these.
    """
    twins, found = _twins(group, evenings), dict[int, str]()
    taken, unmatched = set(twins), defaultdict(list)
    for own, played in _known(group):
        unmatched[played.date, played.game].append((own, played.results.keys()))
    for index, evening in enumerate(evenings):
        for own, people in () if twins[index] else unmatched[evening.date, evening.game]:
            if own not in taken and 2 * len(people & evening.results.keys()) > len(people):
                taken.add(found.setdefault(index, own))
                break
    return found
