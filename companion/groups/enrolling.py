"""Finding the member for each player. A session knows only names, and nothing of its group."""

from collections.abc import Callable, Iterator, Mapping

from companion.groups import events as g
from companion.groups.events import GroupEvent, Member, SessionId
from companion.groups.roster import Roster
from companion.rules.entries import Player
from companion.rules.names import name_key


def enrolment(
    roster: Roster,
    session: SessionId,
    names: Mapping[Player, str],
    plays_elsewhere: Callable[[Member], bool],
) -> Iterator[GroupEvent]:
    """What brings a session's links up to date. The caller applies each event before the next."""
    link = roster.links.get(session) or g.Linked(session=session, members={}, names={})
    if names.items() <= link.names.items():
        return
    members = dict(link.members)
    for player, name in names.items():
        if player not in members:
            members[player] = roster.called(name) or roster.unused_id(name)
            if members[player] not in roster.people:
                yield g.MemberAdded(member=members[player], name=name)
        elif name != link.names[player]:
            own, holder = roster.resolved(members[player]), roster.holder_of(name)
            meant = roster.resolved(holder) if holder else own
            at_table = {roster.resolved(members[each]) for each in names if each in members}
            if meant not in at_table:  # The wrong person had been entered, or a slip of their name.
                if not (roster.people[own].by_hand or plays_elsewhere(own)):
                    yield g.MembersMerged(member=own, into=meant)
                members[player] = meant
            elif holder in (None, own) and _is_label(roster, own, link.names[player]):
                yield g.MemberRenamed(member=own, name=name)
    yield g.Linked(session=session, members=members, names=link.names | dict(names))


def _is_label(roster: Roster, member: Member, name: str) -> bool:
    return name_key(roster.people[member].name) == name_key(name)
