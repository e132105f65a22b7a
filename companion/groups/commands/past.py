"""Evenings from before the app: adding, correcting and removing their results."""

import datetime
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.evening.events import new_id
from companion.groups import events as g
from companion.groups.commands.base import GroupCommand
from companion.groups.commands.members import added
from companion.groups.events import GroupEvent, Member, PastEvening
from companion.groups.played import Played, already_there, of_past, other_versions
from companion.groups.state import Group
from companion.rules.limits import MOST_MEMBERS, MOST_PAST_EVENINGS
from companion.rules.names import looks
from companion.rules.refusal import Refusal


class TypedEvening(NamedTuple):
    """An evening as it was typed or read, with names."""

    date: datetime.date
    game: str
    results: Sequence[tuple[str, int]]
    note: str = ""
    game_name: str = ""


def member_called(group: Group, name: str) -> Member | None:
    """The member by a present or earlier name, or by a spelling from an imported sheet."""
    key, people = looks(name), group.roster.people
    held = group.roster.called(name) or next(
        (member for member, person in people.items() if looks(person.name) == key), None
    )
    spelt = (batch.spellings.get(key) for batch in reversed(group.batches.values()))
    found = list(filter(None, (held, *spelt)))
    return next((m for m in found if group.roster.resolved(m) in group.names), held)


def _members(
    group: Group, evenings: Iterable[TypedEvening], same_as: Mapping[str, str]
) -> dict[str, Member]:
    """The member for each name. A newcomer has the id that they are going to get."""
    names = dict.fromkeys(name for evening in evenings for name, _ in evening.results)
    meant = {name: same_as.get(name, name) for name in names}
    return {n: member_called(group, m) or group.roster.unused_id(m) for n, m in meant.items()}


def _resolved(group: Group, member: Member) -> Member:
    return group.roster.resolved(member) if member in group.roster.people else member


def as_played(
    group: Group, evenings: Sequence[TypedEvening], same_as: Mapping[str, str]
) -> list[Played]:
    members, played = _members(group, evenings, same_as), []
    for evening in evenings:
        results: dict[Member, int] = {}
        for name, result in evening.results:
            member = _resolved(group, members[name])
            if member in results:
                who = group.names.get(member, same_as.get(name, name))
                raise Refusal("two_results", name=who, text=evening.date.isoformat())
            results[member] = result
        played.append(Played(evening.date, evening.game, results))
    return played


def _newcomers(
    group: Group, members: Mapping[str, Member], same_as: Mapping[str, str]
) -> list[g.MemberAdded]:
    if len({*group.names, *(_resolved(group, m) for m in members.values())}) > MOST_MEMBERS:
        raise Refusal("too_many_members", most=MOST_MEMBERS)
    new = {m: same_as.get(name, name) for name, m in members.items()}
    return added(group, [n for m, n in new.items() if m not in group.roster.people], by_hand=False)


def _stored(evening_id: str, evening: TypedEvening, members: Mapping[str, Member]) -> PastEvening:
    results = {members[name]: result for name, result in evening.results}
    return PastEvening(
        id=evening_id,
        date=evening.date,
        game=evening.game,
        results=results,
        note=evening.note,
        game_name=evening.game_name,
    )


def _adding(
    group: Group, evenings: Sequence[TypedEvening], same_as: Mapping[str, str], source: str
) -> list[GroupEvent]:
    if len(group.past) + len(evenings) > MOST_PAST_EVENINGS:
        raise Refusal("too_many_evenings", most=MOST_PAST_EVENINGS)
    members, batch = _members(group, evenings, same_as), new_id()
    event = g.PastAdded(
        batch=batch,
        evenings=tuple(_stored(f"{batch}-{n}", each, members) for n, each in enumerate(evenings)),
        source=source,
        spellings={looks(name): members[name] for name in same_as if name in members},
    )
    return [*_newcomers(group, members, same_as), event]


def _checked(group: Group, evening: TypedEvening) -> Played:
    if len(evening.results) < 2:
        raise Refusal("too_few_results")
    return as_played(group, [evening], {})[0]


@dataclass(frozen=True)
class AddPastEvening(GroupCommand):
    evening: TypedEvening

    def decide(self, group: Group) -> list[GroupEvent]:
        _checked(group, self.evening)
        return _adding(group, [self.evening], {}, "")

    def repeats(self, group: Group) -> bool:
        return already_there(group, [_checked(group, self.evening)])[0]


@dataclass(frozen=True)
class ImportSheet(GroupCommand):
    """Only the evenings that the group doesn't have yet."""

    evenings: Sequence[TypedEvening]
    source: str
    same_as: Mapping[str, str] = field(default_factory=dict)  # From the sheet's name to another.
    respelt: Collection[str] = ()  # Those of its names that the member is to have from now on.
    # For an evening that the group has with other results. One scored here is never replaced.
    if_differing: Literal["replace", "skip", "both"] | None = None

    def decide(self, group: Group) -> list[GroupEvent]:
        played = as_played(group, self.evenings, self.same_as)
        differing = {} if self.if_differing == "both" else other_versions(group, played)
        if differing and not self.if_differing:
            raise Refusal("results_differ", text=played[next(iter(differing))].date.isoformat())
        known = enumerate(already_there(group, played))
        fresh = [self.evenings[n] for n, is_there in known if not (is_there or n in differing)]
        replaced = {
            own: self.evenings[index]
            for index, own in differing.items()
            if self.if_differing == "replace" and own in group.past
        }
        members = _members(group, [*fresh, *replaced.values()], self.same_as)
        events: list[GroupEvent] = [*_newcomers(group, members, self.same_as)]
        events += _adding(group, fresh, self.same_as, self.source)[-1:] if fresh else []
        events += [g.PastCorrected(evening=_stored(i, x, members)) for i, x in replaced.items()]
        renamed = (name for name in self.respelt if name in members)
        return events + [
            g.MemberRenamed(member=_resolved(group, members[x]), name=x) for x in renamed
        ]


def corrections_of(group: Group, evening_id: str) -> int:
    return sum(old.id == evening_id for old in group.corrected)


@dataclass(frozen=True)
class CorrectPastEvening(GroupCommand):
    id: str
    evening: TypedEvening
    corrections_seen: int | None = None

    def decide(self, group: Group) -> list[GroupEvent]:
        old = group.past.get(self.id)
        if not old:
            raise Refusal("evening_removed")
        played = _checked(group, self.evening)
        if (played, self.evening.note) == (of_past(group, old), old.note):
            return []
        if self.corrections_seen not in (None, corrections_of(group, self.id)):
            raise Refusal("evening_corrected")
        # A result stays with the spelling that it was entered for, in case a merge is undone.
        entered_for = {group.roster.resolved(member): member for member in old.results}
        members = {n: entered_for.get(m, m) for n, m in _members(group, [self.evening], {}).items()}
        corrected = g.PastCorrected(evening=_stored(self.id, self.evening, members))
        return [*_newcomers(group, members, {}), corrected]


@dataclass(frozen=True)
class RemovePastEvening(GroupCommand):
    id: str

    def decide(self, group: Group) -> list[GroupEvent]:
        return [g.PastRemoved(evenings=(self.id,))] if self.id in group.past else []


@dataclass(frozen=True)
class UndoImport(GroupCommand):
    batch: str

    def decide(self, group: Group) -> list[GroupEvent]:
        batch = group.batches.get(self.batch)
        left = tuple(each.id for each in batch.evenings if each.id in group.past) if batch else ()
        return [g.PastRemoved(evenings=left)] if left else []
