"""Asking who is meant, where a typed name could be someone known."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from companion.groups.commands.members import check_room
from companion.groups.events import Member
from companion.groups.state import Group
from companion.rules.names import isolated, numbered
from companion.web.common.responses import sent

PREFIX, NEW = "who:", "new"


@dataclass
class WhoIsMeant(Exception):
    """The form must come again with the answer. `errors.py` asks for it."""

    name: str
    choices: Mapping[str, str]
    remark: str = ""


def ask(name: str, choices: Mapping[str, str], remark: str = "") -> str | None:
    """The key of the one who is meant, or None for someone new."""
    answer = sent().get(PREFIX + name)
    if choices and answer not in (*choices, NEW):
        raise WhoIsMeant(name, choices, remark)
    return answer if answer in choices else None


def candidates(group: Group, name: str, seated: Collection[Member]) -> dict[Member, str]:
    found = (each for each in group.roster.could_be(name) if each not in seated)
    return {each: isolated(group.names[each]) for each in found if each in group.names}


def members_meant(
    group: Group, names: Iterable[str], seated: Collection[Member] = ()
) -> dict[str, Member | None]:
    """The member for each name, or None for someone new.

    An active member's own name means them, as it is what the roster offers.
    """
    exact = {name: group.roster.named(name) for name in names}
    meant = {
        name: member
        for name, member in exact.items()
        if member and member in group.names and not group.roster.people[member].retired
    }
    found: dict[str, Member | None] = {}
    for name in exact:
        taken = [*seated, *meant.values(), *filter(None, found.values())]
        found[name] = meant.get(name) or ask(name, candidates(group, name, taken))
    check_room(group, [*found.values()].count(None))
    return found


def name_to_seat(group: Group, name: str, member: Member | None, taken: Iterable[str] = ()) -> str:
    """The name that ties a new seat to this member, or else to a new one."""
    return group.names[member] if member else numbered(name, [*group.names.values(), *taken])
