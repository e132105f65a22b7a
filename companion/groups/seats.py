"""Tying each seat of a session to a member. That happens once, and no change of name alters it."""

from collections.abc import Iterator

from companion.evening.reports.outline import Outline
from companion.groups import events as g
from companion.groups.events import GroupEvent, Member, SessionId
from companion.groups.roster import Roster
from companion.rules.entries import Player
from companion.rules.names import name_key, numbered


def seat_key(evening: Outline, player: Player) -> str:
    return evening.persons.get(player, player)


def ties_for(roster: Roster, session: SessionId, evening: Outline) -> Iterator[GroupEvent]:
    """What gives every seat a member of its own. The caller applies each event before the next.

    A new seat goes to the member who has exactly its name, or else to a new one. Where a name
    could be someone known, the forms have asked before that.
    """
    link = roster.links.get(session) or g.Linked(session=session, members={}, names={})
    seats = {seat_key(evening, player): name for player, name in evening.names.items()}
    tied = {seat: roster.resolved(link.members[seat]) for seat in seats if seat in link.members}
    if len(set(tied.values())) == len(seats):
        return

    def is_own_name(seat: str) -> bool:
        return name_key(roster.people[tied[seat]].name) == name_key(seats[seat])

    members, taken = dict(link.members), set[Member]()
    # Of two seats that are one member, the one that has the member's name stays so.
    for seat in sorted(seats, key=lambda x: (x not in tied, x in tied and not is_own_name(x))):
        member = tied.get(seat) or roster.named(seats[seat])
        if not member or member in taken:
            name = numbered(seats[seat], roster.names_in_use())
            member = roster.unused_id(name)
            yield g.MemberAdded(member=member, name=name)
        if member != tied.get(seat):
            members[seat] = member
        taken.add(member)
    yield g.Linked(session=session, members=members, names=seats | link.names)
