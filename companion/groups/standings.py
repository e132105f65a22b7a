"""What a group's evenings add up to."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from companion.groups.events import Member, SessionId
from companion.groups.state import Group


@dataclass
class Results:
    """A member's evenings in one game."""

    evenings: int = 0
    wins: int = 0
    chips: int = 0
    points: int = 0


def sessions_of(group: Group, game: str, year: int | None = None) -> list[SessionId]:
    counted = group.counted.items()
    return [i for i, each in counted if each.game == game and year in (None, each.date.year)]


def standings(group: Group, sessions: Iterable[SessionId]) -> list[tuple[Member, Results]]:
    results: defaultdict[Member, Results] = defaultdict(Results)
    for session in sessions:
        evening, members = group.evenings[session], group.members_of(session)
        final = evening.as_if_closed
        for place, player in final.ranking():
            result = results[members[player]]
            result.evenings += 1
            result.wins += place == 1 and bool(evening.round_count)
            result.chips += final.balances[player]
            result.points += final.points[player]
    return sorted(results.items(), key=lambda item: -item[1].chips)
