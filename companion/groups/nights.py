"""Whom a group can seat, who has sat with whom, and the sittings that it has held."""

from collections.abc import Iterable, Sequence

from companion.evening.commands.starting import repeats
from companion.evening.events import Started
from companion.groups.events import Member, NightStarted, SessionId
from companion.groups.state import Group
from companion.rules.names import check_new_name, looks


def active(group: Group) -> dict[Member, str]:
    return {m: name for m, name in group.names.items() if not group.roster.people[m].retired}


def as_on_roster(group: Group, people: Iterable[str]) -> list[str]:
    """The names of these members, given by id, and guests, given by name. Nobody twice."""
    found: list[str] = []
    for each in people:
        is_member = each in group.roster.people
        name = group.roster.people[group.roster.resolved(each)].name if is_member else each
        check_new_name(name, found)
        found.append(name)
    return found


def seated_at(group: Group, session: SessionId) -> list[str]:
    members = group.members_of(session)
    return [group.names[members[player]] for player in group.evenings[session].present]


def regulars(group: Group) -> list[str]:
    """The last table, if it is most of the group. In a club, the next one is seldom the same."""
    offered, last = active(group).values(), next(reversed(list(group.evenings)), None)
    names = [name for name in seated_at(group, last) if name in offered] if last else []
    return list(dict.fromkeys(names)) if 2 * len(names) > len(offered) else []


def just_started(group: Group, start: Started, own: SessionId) -> str | None:
    """The token of a session that `start` seems to repeat, whichever phone started it."""
    twins = (group.tokens[each] for each, other in group.evenings.items() if repeats(start, other))
    return None if own in group.evenings else next(twins, None)


def earlier_tables(group: Group) -> list[set[str]]:
    """Who sat together, by name, in every session and past evening."""
    tables = [set(group.members_of(session).values()) for session in group.evenings]
    tables += [set(map(group.roster.resolved, past.results)) for past in group.past.values()]
    return [{group.names[member] for member in table} for table in tables]


def nights(group: Group) -> list[NightStarted]:
    """The sittings of all tournaments, oldest first."""
    return [each.event for each in group.log if isinstance(each.event, NightStarted)]


def tables_of(group: Group, night: NightStarted) -> dict[int, SessionId]:
    """A night's sessions by their numbers, which stay when one of them is deleted."""
    return {n: each for n, each in enumerate(night.sessions, 1) if each in group.evenings}


def seating_any(group: Group, night: NightStarted, names: Sequence[str]) -> list[SessionId]:
    """The night's tables at which one of these people sits."""
    wanted, sessions = set(map(looks, names)), tables_of(group, night).values()
    return [each for each in sessions if wanted & set(map(looks, seated_at(group, each)))]
