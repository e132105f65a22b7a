"""A group: its own events, with the outlines of its sessions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Self

from companion.evening.events import Logged, PaymentUndone
from companion.evening.reports.outline import Outline
from companion.groups import events as g
from companion.groups.enrolling import enrolment
from companion.groups.events import GroupEvent, Member, PastEvening, SessionId
from companion.groups.ledger import Ledger
from companion.groups.roster import Roster
from companion.rules.accounts.bank import PayTo
from companion.rules.entries import Player
from companion.rules.games import game_key
from companion.rules.house import BUILT_IN_GAMES, CUSTOM, HouseRules

NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass
class Group:
    """A snapshot is never changed once built, so threads may share it."""

    evenings: Mapping[SessionId, Outline]  # By their date of play.
    tokens: Mapping[SessionId, str]  # Of their scoring links. Only the group's own link shows them.
    log: Sequence[Logged[GroupEvent]]
    name: str = ""
    roster: Roster = field(default_factory=Roster)
    payments: dict[str, Logged[g.DebtPaid]] = field(default_factory=dict)
    kept: list[g.BalancesKept] = field(default_factory=list)
    regrouped_on: datetime = NEVER  # The last merge, or parting of a session.
    past: dict[str, PastEvening] = field(default_factory=dict)
    corrected: list[PastEvening] = field(default_factory=list)  # As they were before.
    batches: dict[str, g.PastAdded] = field(default_factory=dict)  # While any evening is left.
    kept_books: dict[str, list[tuple[datetime, str]]] = field(default_factory=dict)  # By game.
    # Links of players to members that are in force but not stored. The next command stores them.
    unstored: list[GroupEvent] = field(default_factory=list)

    @classmethod
    def replay(
        cls,
        log: Iterable[Logged[GroupEvent]],
        evenings: Mapping[SessionId, Outline],
        tokens: Mapping[SessionId, str],
    ) -> Self:
        by_date = sorted(evenings.items(), key=lambda item: (item[1].date, item[1].started_at))
        group = cls(dict(by_date), tokens, list(log))
        for logged in group.log:
            group._apply(logged)
        for session, evening in group.evenings.items():
            elsewhere = partial(group._plays_elsewhere, session)
            for event in enrolment(group.roster, session, evening.names, elsewhere):
                group.unstored.append(event)
                group._apply(Logged(event, 0, NEVER))
        return group

    def _apply(self, logged: Logged[GroupEvent]) -> None:
        match event := logged.event:
            case g.GroupNamed():
                self.name = event.name
            case g.RulebookKept():
                version = event.since or logged.at, event.rulebook
                self.kept_books.setdefault(event.game, []).append(version)
            case g.RulebookDropped():
                self.kept_books.pop(event.game, None)
            case g.DebtPaid():
                self.payments[event.payment] = Logged(event, logged.seq, logged.at)
            case g.TabPaid():
                payer, payee = map(self.roster.named_in_older_event, (event.payer, event.payee))
                by_id = event.model_dump(exclude={"kind"}) | {"payer": payer, "payee": payee}
                self._apply(replace(logged, event=g.DebtPaid.model_validate(by_id)))
            case PaymentUndone():
                self.payments.pop(event.payment, None)
            case g.BalancesKept():
                self.kept.append(event)
                self.regrouped_on = logged.at
            case g.MembersMerged() if logged.seq:
                self.regrouped_on = logged.at
            case g.PastAdded():
                self.past |= {evening.id: evening for evening in event.evenings}
                self.batches[event.batch] = event
            case g.PastCorrected():
                self.corrected.append(self.past.get(event.evening.id, event.evening))
                self.past[event.evening.id] = event.evening
            case g.PastRemoved():
                for evening_id in event.evenings:
                    self.past.pop(evening_id, None)
                self.batches = {
                    key: batch
                    for key, batch in self.batches.items()
                    if any(evening.id in self.past for evening in batch.evenings)
                }
            case g.Linked() if event.session in self.roster.links:
                self._move_payments(self.roster.links[event.session], event)
        self.roster.apply(event)

    def _move_payments(self, old: g.Linked, new: g.Linked) -> None:
        """What was marked on a session's summary was paid by whoever that player really is."""
        resolved = self.roster.resolved
        moved = {resolved(m): new.members[p] for p, m in old.members.items() if m != new.members[p]}
        for payment, logged in self.payments.items() if moved else ():
            if (paid := logged.event).session == new.session:
                people = {"payer": paid.payer, "payee": paid.payee}
                people = {role: moved.get(resolved(m), m) for role, m in people.items()}
                self.payments[payment] = replace(logged, event=paid.model_copy(update=people))

    def _plays_elsewhere(self, session: SessionId, member: Member) -> bool:
        return any(member in people for where, people in self._tables() if where != session)

    def _tables(self) -> Iterator[tuple[str, list[Member]]]:
        """Who played together, in each session that is linked and on each past evening."""
        resolved = self.roster.resolved
        for session, evening in self.evenings.items():
            if link := self.roster.links.get(session):
                yield session, [resolved(m) for p, m in link.members.items() if p in evening.names]
        for past in self.past.values():
            yield past.id, list(map(resolved, past.results))

    def members_of(self, session: SessionId) -> dict[Player, Member]:
        linked = self.roster.links[session].members
        return {p: self.roster.resolved(linked[p]) for p in self.evenings[session].names}

    def labels_in(self, session: SessionId) -> dict[Player, str]:
        """What its players are called now. An old name may have passed to another member."""
        return {player: self.names[member] for player, member in self.members_of(session).items()}

    def played_together(self, one: Member, other: Member) -> bool:
        return any(one in people and other in people for _, people in self._tables())

    @cached_property
    def names(self) -> dict[Member, str]:
        """Every member, retired or not, in the order in which they came."""
        used = {member for _, people in self._tables() for member in people}
        for logged in self.payments.values():
            used.update(map(self.roster.resolved, (logged.event.payer, logged.event.payee)))
        for kept in self.kept:
            used.update(map(self.roster.resolved, kept.balances))
        people = self.roster.people
        used.update(self.roster.resolved(m) for m, person in people.items() if person.by_hand)
        return {member: person.name for member, person in people.items() if member in used}

    @cached_property
    def rulebooks(self) -> dict[str, str]:
        """The latest wording of each of its own games, in the order in which they came."""
        known = [(at, game, text) for game, x in self.kept_books.items() for at, text in x]
        known += [
            (x.started_at, game_key(x.rules), x.rules.rulebook) for x in self.evenings.values()
        ]
        return {game: text for _, game, text in sorted(known) if text}

    @cached_property
    def game_names(self) -> dict[str, str]:
        """The names of its own games, also those of which it has only results."""
        books = self.rulebooks.items()
        names = {game: HouseRules(CUSTOM, rulebook=text).book.name for game, text in books}
        for past in (*self.corrected, *self.past.values()):
            if past.game not in BUILT_IN_GAMES and past.id in self.past:
                names.setdefault(past.game, past.game_name)
        return names

    def has_played(self, game: str) -> bool:
        games = [game_key(each.rules) for each in self.evenings.values()]
        games += [each.game for each in self.past.values()]
        return game in games or game in self.ledger.tabs

    @cached_property
    def counted(self) -> dict[SessionId, Outline]:
        """The sessions that count. One that is reopened stays, so that the tab doesn't jump."""
        return {session: each for session, each in self.evenings.items() if each.first_closed_on}

    @cached_property
    def points_only(self) -> bool:
        """Whether the group has played here, and never for chips."""
        evenings = self.evenings.values()
        return bool(evenings) and all(x.points_only for x in evenings) and not self.ledger.tabs

    @cached_property
    def pay_notes(self) -> dict[Member, PayTo]:
        """Where each member is paid: the latest that the group was told, or else a session."""
        found = {
            self.members_of(session)[player]: pay_to
            for session, evening in self.evenings.items()
            for player, pay_to in evening.pay_notes.items()
        }
        for told in (each.event for each in self.log if isinstance(each.event, g.PayToSet)):
            pay_to = PayTo(told.note, told.iban, told.holder, told.shown)
            found[self.roster.resolved(told.member)] = pay_to
        return found

    @cached_property
    def ledger(self) -> Ledger:
        members = {session: self.members_of(session) for session in self.counted}
        payments = list(self.payments.values())
        return Ledger(self.counted, members, self.roster, payments, self.kept, self.regrouped_on)
