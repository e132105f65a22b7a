"""Who is who in a group."""

from dataclasses import dataclass, field, replace
from hashlib import sha256
from itertools import count

from companion.groups import events as g
from companion.groups.events import GroupEvent, Member, SessionId
from companion.rules.names import are_alike, name_key


@dataclass(frozen=True)
class Person:
    name: str
    by_hand: bool = False
    retired: bool = False
    into: Member | None = None  # Whom they were merged into.


def _id_of(name: str, attempt: int = 0) -> Member:
    """A member's id, made from their first name, since older events name people."""
    return sha256(f"{attempt} {name_key(name)}".encode()).hexdigest()[:12]


@dataclass
class Roster:
    people: dict[Member, Person] = field(default_factory=dict)
    links: dict[SessionId, g.Linked] = field(default_factory=dict)
    _now_called: dict[str, Member] = field(default_factory=dict)
    _once_called: dict[str, Member] = field(default_factory=dict)

    def resolved(self, member: Member) -> Member:
        """Who this member is after merges."""
        while into := self.people[member].into:
            member = into
        return member

    def holder_of(self, name: str) -> Member | None:
        """Whose name this is now. It may be someone who has been merged into another."""
        return self._now_called.get(name_key(name))

    def named(self, name: str) -> Member | None:
        """The member who goes by exactly this name."""
        holder = self.holder_of(name)
        return holder if holder and not self.people[holder].into else None

    def names_in_use(self) -> list[str]:
        return [person.name for person in self.people.values() if not person.into]

    def could_be(self, name: str) -> list[Member]:
        """Those who have or had this name, or one like it."""
        known = [*self._now_called.items(), *self._once_called.items()]
        return list({self.resolved(who): 0 for each, who in known if are_alike(name, each)})

    def called(self, name: str) -> Member | None:
        """The member of that name. A record or a sheet may bring one from before a rename."""
        return self.holder_of(name) or self._once_called.get(name_key(name))

    def unused_id(self, name: str) -> Member:
        return next(i for i in (_id_of(name, n) for n in count()) if i not in self.people)

    def named_in_older_event(self, name: str) -> Member:
        member = _id_of(name)
        if member not in self.people:
            self.apply(g.MemberAdded(member=member, name=name))
        return member

    def apply(self, event: GroupEvent) -> None:
        match event:
            case g.MemberAdded():
                self.people[event.member] = Person(event.name, event.by_hand)
                self._now_called[name_key(event.name)] = event.member
            case g.MemberRenamed():
                old = name_key(self.people[event.member].name)
                if self._now_called.get(old) == event.member:
                    self._once_called[old] = self._now_called.pop(old)
                self._now_called[name_key(event.name)] = event.member
                self.people[event.member] = replace(self.people[event.member], name=event.name)
            case g.MembersMerged():
                self.people[event.member] = replace(self.people[event.member], into=event.into)
            case g.Merged():
                into = self.named_in_older_event(event.into) if event.into else None
                self.apply(
                    g.MembersMerged(member=self.named_in_older_event(event.spelling), into=into)
                )
            case g.MemberRetired():
                person = self.people[event.member]
                self.people[event.member] = replace(person, retired=event.retired)
            case g.Linked():
                self.links[event.session] = event
