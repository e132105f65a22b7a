"""A group: its own events, with the outlines of its sessions."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import Any, Self

from companion.evening.events import Logged, Paid, PaymentUndone
from companion.evening.reports.outline import Outline
from companion.groups import events as g
from companion.groups import upgrading
from companion.groups.debts import Tab
from companion.groups.events import Denomination, GroupEvent, Member, PastEvening, SessionId
from companion.groups.roster import Roster
from companion.groups.seats import seat_key, ties_for
from companion.groups.tabs import Entry, denomination_of, settled_on_tab, tabs_of
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.payments import largest_first
from companion.rules.entries import Player
from companion.rules.games import game_key
from companion.rules.house import BUILT_IN_GAMES, CUSTOM, HouseRules
from companion.rules.limits import MOST_MEMBERS


@dataclass
class Group:
    """A snapshot is never changed once built, so threads may share it."""

    evenings: Mapping[SessionId, Outline]  # By their date of play.
    tokens: Mapping[SessionId, str]  # Of their scoring links. Only the group's own link shows them.
    log: Sequence[Logged[GroupEvent]]
    name: str = ""
    roster: Roster = field(default_factory=Roster)
    entries: dict[str, Entry] = field(default_factory=dict)  # On its tabs, by id.
    past: dict[str, PastEvening] = field(default_factory=dict)
    corrected: list[PastEvening] = field(default_factory=list)  # As they were before.
    batches: dict[str, g.PastAdded] = field(default_factory=dict)  # While any evening is left.
    kept_books: dict[str, list[tuple[datetime, str]]] = field(default_factory=dict)  # By game.
    seasons: dict[str, g.SeasonSet] = field(default_factory=dict)
    sittings: dict[str, list[g.NightStarted]] = field(default_factory=dict)  # By tournament.
    awaits_upgrade: bool = False
    # Events that are in force, and that the store writes as soon as it can: new seats' ties.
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
        for event in group._implied():
            group.unstored.append(event)
            group._apply(Logged(event, 0, datetime.now(UTC)))
        return group

    def _implied(self) -> Iterator[GroupEvent]:
        for session, evening in self.evenings.items() if self.awaits_upgrade else ():
            elsewhere = partial(self.plays_elsewhere, session)
            yield from upgrading.guessed_ties(self.roster, session, evening.names, elsewhere)
        for session, evening in self.evenings.items():
            yield from ties_for(self.roster, session, evening)
        if self.awaits_upgrade:
            for account, tab in self._tabs().items():
                yield from upgrading.carried_over(account, tab)
            yield g.Upgraded(done=True)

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
                self.entries[event.payment] = Logged(event, logged.seq, logged.at)
            case g.DebtsMoved():
                self.entries[event.id] = Logged(event, logged.seq, logged.at)
            case g.TabPaid():
                payer, payee = map(self.roster.named_in_older_event, (event.payer, event.payee))
                by_id = event.model_dump(exclude={"kind"}) | {"payer": payer, "payee": payee}
                self._apply(replace(logged, event=g.DebtPaid.model_validate(by_id)))
            case PaymentUndone():
                self.entries.pop(event.payment, None)
            case g.BalancesKept():
                changes = tuple(largest_first(event.balances))
                unit: dict[str, Any] = {"account": event.account, "digits": event.digits}
                moved = g.DebtsMoved(id=f"kept{logged.seq}", why="left", changes=changes, **unit)
                self._apply(replace(logged, event=moved))
            case g.SeasonSet():
                self.seasons[event.id] = event
            case g.SeasonRemoved():
                self.seasons.pop(event.id, None)
            case g.NightStarted():
                self.sittings.setdefault(event.tournament or event.night, []).append(event)
            case g.Upgraded():
                self.awaits_upgrade = not event.done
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
        """Give what older logs marked on a session's summary to whoever that player really is."""
        resolved = self.roster.resolved
        moved = {resolved(m): new.members[p] for p, m in old.members.items() if m != new.members[p]}
        for payment, logged in self.entries.items() if moved else ():
            if isinstance(paid := logged.event, g.DebtPaid) and paid.session == new.session:
                people = {"payer": paid.payer, "payee": paid.payee}
                people = {role: moved.get(resolved(m), m) for role, m in people.items()}
                self.entries[payment] = replace(logged, event=paid.model_copy(update=people))

    def plays_elsewhere(self, session: SessionId, member: Member) -> bool:
        return any(member in people for where, people in self._tables() if where != session)

    def _tables(self) -> Iterator[tuple[str, list[Member]]]:
        """Who played together, in each session that is linked and on each past evening."""
        resolved = self.roster.resolved
        for session, evening in self.evenings.items():
            if link := self.roster.links.get(session):
                seats = (seat_key(evening, player) for player in evening.names)
                yield session, [resolved(link.members[x]) for x in seats if x in link.members]
        for past in self.past.values():
            yield past.id, list(map(resolved, past.results))

    def members_of(self, session: SessionId) -> dict[Player, Member]:
        linked, evening = self.roster.links[session].members, self.evenings[session]
        return {p: self.roster.resolved(linked[seat_key(evening, p)]) for p in evening.names}

    def labels_in(self, session: SessionId) -> dict[Player, str]:
        """What its players are called now. An old name may have passed to another member."""
        return {player: self.names[member] for player, member in self.members_of(session).items()}

    def played_together(self, one: Member, other: Member) -> bool:
        return any(one in people and other in people for _, people in self._tables())

    @cached_property
    def names(self) -> dict[Member, str]:
        """Every member, retired or not, in the order in which they came."""
        used = {member for _, people in self._tables() for member in people}
        for event in (logged.event for logged in self.entries.values()):
            pairs = [(event.payer, event.payee)] if isinstance(event, g.DebtPaid) else event.changes
            used.update(self.roster.resolved(str(who)) for pair in pairs for who in pair[:2])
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
        return game in games or game in self.tabs

    @cached_property
    def counted(self) -> dict[SessionId, Outline]:
        """The sessions that have been closed, and hold a result. One that is reopened stays."""
        return {
            session: each
            for session, each in self.evenings.items()
            if each.first_closed_on
            and (each.round_count or each.payments or any(each.as_if_closed.totals.values()))
        }

    @cached_property
    def points_only(self) -> bool:
        """Whether the group has played here, and never for chips."""
        evenings = self.evenings.values()
        return bool(evenings) and all(x.points_only for x in evenings) and not self.tabs

    @cached_property
    def pay_notes(self) -> dict[Member, PayTo]:
        """Where each member is paid: the latest that the group was told, or else a session."""
        found = {
            self.members_of(session)[player]: pay_to
            for session, evening in self.evenings.items()
            for player, pay_to in evening.pay_notes.items()
            if pay_to
        }
        for logged in self.log:
            if isinstance(told := logged.event, g.PayToSet):
                pay_to = PayTo(told.note, told.iban, told.holder, told.shown, logged.at, told.giver)
                found[self.roster.resolved(told.member)] = pay_to
        return found

    @cached_property
    def tabs(self) -> dict[Denomination, Tab]:
        return self._tabs()

    def _tabs(self) -> dict[Denomination, Tab]:
        return tabs_of(self.counted, self.members_of, self.entries.values(), self.roster.resolved)

    def tab_of(self, session: SessionId) -> Tab | None:
        """The tab that holds a session's bills, once it has any."""
        evening = self.counted.get(session)
        return self.tabs[denomination_of(evening)] if evening and evening.makes_debts else None

    def settled_on_tab(self, session: SessionId) -> list[Paid]:
        tab = self.tab_of(session)
        return settled_on_tab(tab, session, self.evenings[session]) if tab else []

    @property
    def room(self) -> int:
        """How many more members it can take. Those who have retired take no room."""
        return MOST_MEMBERS - sum(not self.roster.people[each].retired for each in self.names)
