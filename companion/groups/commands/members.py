"""The roster: adding, renaming, merging and retiring members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.groups import events as g
from companion.groups.commands.base import GroupCommand
from companion.groups.events import GroupEvent, Member, SessionId
from companion.groups.state import Group
from companion.rules.limits import MOST_MEMBERS
from companion.rules.names import check_new_name, looks, numbered
from companion.rules.refusal import Refusal


def check_member(group: Group, *members: Member) -> None:
    if not set(members) <= group.names.keys():
        raise Refusal("not_a_member")


def _check_free(group: Group, name: str, own: Member | None = None) -> None:
    """Refuse a name that is taken, also by a spelling that was merged away."""
    check_new_name(name, ())
    for member, person in group.roster.people.items():
        holder = group.roster.resolved(member)
        if looks(person.name) == looks(name) and holder != own and holder in group.names:
            raise Refusal("member_exists", name=group.names[holder])


def added(group: Group, names: Sequence[str], by_hand: bool) -> list[g.MemberAdded]:
    check_room(group, len(names))
    for index, name in enumerate(names):
        _check_free(group, name)
        check_new_name(name, names[:index])
    return [g.MemberAdded(member=group.roster.unused_id(x), name=x, by_hand=by_hand) for x in names]


def founding(name: str, members: Sequence[str]) -> list[GroupEvent]:
    return [g.GroupNamed(name=name), *added(Group.replay([], {}, {}), members, by_hand=True)]


@dataclass(frozen=True)
class AddMembers(GroupCommand):
    names: Sequence[str]

    def decide(self, group: Group) -> list[GroupEvent]:
        return [*added(group, self.names, by_hand=True)]


@dataclass(frozen=True)
class RenameMember(GroupCommand):
    member: Member
    name: str

    def decide(self, group: Group) -> list[GroupEvent]:
        check_member(group, self.member)
        if self.name == group.names[self.member]:
            return []
        _check_free(group, self.name, self.member)
        return [g.MemberRenamed(member=self.member, name=self.name)]


@dataclass(frozen=True)
class Retire(GroupCommand):
    """Their results and debts stay. They are only no longer offered a seat."""

    member: Member
    retired: bool = True

    def decide(self, group: Group) -> list[GroupEvent]:
        check_member(group, self.member)
        if group.roster.people[self.member].retired == self.retired:
            return []
        return [g.MemberRetired(member=self.member, retired=self.retired)]


@dataclass(frozen=True)
class Merge(GroupCommand):
    member: Member
    into: Member

    def decide(self, group: Group) -> list[GroupEvent]:
        if self.member == self.into:
            raise Refusal("same_member")
        check_member(group, self.member, self.into)
        if group.played_together(self.member, self.into):
            raise Refusal("played_together")
        return [g.MembersMerged(member=self.member, into=self.into)]


@dataclass(frozen=True)
class Unmerge(GroupCommand):
    member: Member

    def decide(self, group: Group) -> list[GroupEvent]:
        person = group.roster.people.get(self.member)
        if not (person and person.into):
            raise Refusal("undone_already")
        return [g.MembersMerged(member=self.member, into=None)]


@dataclass(frozen=True)
class TieSeats(GroupCommand):
    """Say who has these seats of a session: a member, or by None someone new."""

    session: SessionId
    seats: Mapping[str, tuple[str, Member | None]]  # The name and the member, by `seat_key`.

    def decide(self, group: Group) -> list[GroupEvent]:
        link = group.roster.links.get(self.session)
        members, names = (dict(link.members), dict(link.names)) if link else ({}, {})
        chosen = [member for _name, member in self.seats.values() if member]
        check_member(group, *chosen)
        if len(set(chosen)) < len(chosen):
            raise Refusal("seat_shared")
        taken = group.roster.names_in_use()
        events: list[GroupEvent] = []
        for seat, (name, member) in self.seats.items():
            if not member:
                taken.append(numbered(name, taken))
                member = group.roster.unused_id(taken[-1])
                events.append(g.MemberAdded(member=member, name=taken[-1]))
            members[seat], names[seat] = member, name
        check_room(group, len(events))
        return [*events, g.Linked(session=self.session, members=members, names=names)]


def check_room(group: Group, newcomers: int) -> None:
    if newcomers > max(group.room, 0):
        raise Refusal("too_many_members", most=MOST_MEMBERS)
