"""Stored groups, and which sessions belong to them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache
from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from companion.evening import fold
from companion.evening.admission import admit_log
from companion.evening.event_json import read_back
from companion.evening.events import Logged, PayNoteSet, Stored, new_id
from companion.evening.reports.bills import unit_of
from companion.evening.topics import Seen
from companion.groups.commands.base import (
    GroupCommand,
    MakeReadLink,
    ReplaceGroupLink,
    StoreImplied,
)
from companion.groups.commands.members import TieSeats
from companion.groups.commands.night import StartNight
from companion.groups.commands.rulebooks import KeepRulebookOf
from companion.groups.events import GROUP_EVENT, DebtsMoved, GroupEvent, GroupNamed
from companion.groups.state import Group
from companion.groups.tabs import denomination_of
from companion.rules.accounts.payments import Payment
from companion.rules.refusal import Refusal
from companion.store import logs, outlines, queries
from companion.store.engine import StoreUnavailable, transaction
from companion.store.evenings import Evenings, fill
from companion.store.links import (
    GROUP,
    MOST_LISTED,
    READ,
    SCORE,
    Access,
    WrongLink,
    find,
    group_link_on,
    handed_out,
    locked,
    locked_through,
    renew,
    token_in,
)
from companion.store.queries import LogHead
from companion.store.running import Runner

CACHED_GROUPS = 20
_E = TypeVar("_E", bound=Stored)
# A group's head, and each session's head and token.
_Fingerprint = tuple[str, tuple[tuple[str, str], ...]]


class Groups(Runner[Group]):
    def __init__(self, evenings: Evenings) -> None:
        self.engine, self._outlines, self._lock = evenings.engine, evenings.outlines, Lock()
        # With its tabs, once a page has needed them. So a payment finds them ready under the lock.
        self._cache: LRUCache[str, tuple[_Fingerprint, Group]] = LRUCache(CACHED_GROUPS)

    def load(self, db: Connection, log: LogHead, folded: list[LogHead] | None = None) -> Group:
        sessions = [x for x in queries.logs_in_group(db, log.id, SCORE) if not x[0].deleted_at]
        fingerprint = log.head, tuple((each.head, token) for each, token in sessions)
        with self._lock:
            held, group = self._cache.get(log.id, (None, None))
        if group and held == fingerprint:
            return group
        history = group.log if group and held and held[0] == log.head else _history(db, log)
        evenings = self._outlines.of(db, [each for each, _ in sessions], folded)
        group = Group.replay(history, evenings, {each.id: token for each, token in sessions})
        with self._lock:
            self._cache[log.id] = fingerprint, group
        return group

    def _keep(self, log: LogHead, state: Group) -> None:
        with self._lock:
            held, earlier = self._cache.get(log.id, (None, None))
            if held and earlier and earlier.tokens is state.tokens:
                self._cache[log.id] = (log.head, held[1]), state

    def _read(self, log_id: str) -> Group:
        """Load a group, and store what it implies: new seats' ties, and missing outlines."""
        folded: list[LogHead] = []
        with transaction(self.engine) as db:
            log = queries.find_log(db, log_id)
            if log is None:
                raise WrongLink
            group = self.load(db, log, folded)
        with suppress(StoreUnavailable, IntegrityError):  # Reading must work when writing doesn't.
            for start in range(0, len(folded), 50):  # In batches, to hold the lock only briefly.
                with transaction(self.engine, writes=True) as db:
                    for each in folded[start : start + 50]:
                        outlines.store(db, each, group.evenings[each.id])
            if group.unstored:
                with transaction(self.engine, writes=True) as db:
                    group = self.carry_out(db, log := locked(db, log_id), StoreImplied())
                self._keep(log, group)
        return group

    def carry_out(self, db: Connection, log: LogHead, command: GroupCommand) -> Group:
        """Run a command within a transaction that has locked the group."""
        after, history = command.carry_out(self._load_locked(db, log), Seen())
        if history:
            logs.write(db, log, history)
        return after

    def forget(self, log_id: str) -> None:
        with self._lock:
            self._cache.pop(log_id, None)

    def open(self, token: str, phone: str) -> tuple[Access, Group]:
        with transaction(self.engine) as db:
            access, _ = find(db, token, phone, GROUP, READ)
        return access, self._read(access.log_id)

    def of_session(self, access: Access) -> Group | None:
        with suppress(WrongLink):
            group = self._read(access.group_id) if access.group_id else None
            return group if group and access.log_id in group.evenings else None
        return None

    def link_on(self, phone: str, session: Access) -> str | None:
        """The link of a session's group, if this phone has it already."""
        with transaction(self.engine) as db:
            return group_link_on(db, phone, session.group_id)

    def is_deleted(self, group_id: str) -> bool:
        with transaction(self.engine) as db:
            log = queries.find_log(db, group_id)
        return not log or bool(log.deleted_at)

    def through(self, session: Access) -> Access:
        """A session's scoring link may change its group, for as long as that link works."""
        return replace(session, log_id=session.group_id or "")

    def opened_by(self, phone: str) -> list[tuple[str, str, str]]:
        """Token, role and name, latest first. A group's own link hides its read-only one."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (GROUP, READ), MOST_LISTED)
            own = {log.id for link, log in visited if link.role == GROUP}
            return [
                (link.token, link.role, name_of(db, log))
                for link, log in visited
                if link.role == GROUP or log.id not in own
            ]

    def create(self, events: Sequence[GroupEvent], key: str | None = None, phone: str = "") -> str:
        """A new group with no session. `key`, from `id_from`, makes it once. Returns its token."""
        with transaction(self.engine, writes=True) as db:
            log = queries.add_log_once(db, None, key) if key else queries.add_log(db)
            if log is None:
                token = handed_out(db, key or "", GROUP, phone)
                if token is None:  # Deleted in this very moment.
                    raise WrongLink
                return token
            logs.write(db, log, stamped(log, events))
            return queries.add_link(db, log.id, GROUP)

    def found(self, name: str, session: Access, phone: str = "") -> str:
        """A new group with this session in it. Returns its token, which the phone then has."""
        with transaction(self.engine, writes=True) as db:
            first = self._ungrouped(db, session)
            log = queries.add_log(db)
            logs.write(db, log, stamped(log, [GroupNamed(name=name)]))
            queries.set_group(db, first, log.id)
            self.carry_out(db, log, StoreImplied())
            token = queries.add_link(db, log.id, GROUP)
            if phone:
                queries.put_visit(db, phone, token)
            return token

    def start_night(self, access: Access, command: StartNight) -> None:
        """Store every table's session or none, and once for each draw."""
        histories = {session: fold.stamped([start]) for session, start in command.tables.items()}
        for history in histories.values():
            admit_log(read_back(history))

        def start_tables(db: Connection, log: LogHead) -> None:
            for session, history in histories.items():
                if table := queries.add_log_once(db, log.id, session):
                    fill(db, table, history)

        self.run(access, command.night, command, Seen(), start_tables)
        self._read(access.log_id)

    def at_link(self, link: str) -> tuple[Access, Group]:
        """The group at its own token, path or pasted link."""
        try:
            access, group = self.open(token_in(link), "")
        except WrongLink:
            access = None
        if not access or access.role != GROUP:
            raise Refusal("not_a_group_link")
        return access, group

    def admit(self, group: Access, session: Access, ties: TieSeats | None = None) -> None:
        """Put a session into a group. Seats that `ties` leaves out go by their names."""
        with transaction(self.engine, writes=True) as db:
            log = locked_through(db, group)
            own = self._ungrouped(db, session)
            self.carry_out(db, log, ties or StoreImplied())
            queries.set_group(db, own, log.id)
            self.carry_out(db, log, StoreImplied())

    def release(self, session: Access) -> None:
        """Take a session out. What the tab has paid of its bills goes with it."""
        if not self.of_session(session):
            return
        with transaction(self.engine, writes=True) as db:
            log, own = locked_through(db, self.through(session)), locked(db, session.log_id)
            if own.group_id == log.id:
                group = self.carry_out(db, log, KeepRulebookOf(own.id))
                if moved := hand_over(db, own, group):
                    logs.write(db, log, stamped(log, [moved]))
                queries.set_group(db, own, None)

    def shut_out(self, access: Access, key: str, phone: str) -> str:
        """Replace the group's link and all its scoring links. Returns the token for this phone."""

        def renew_all(db: Connection, log: LogHead) -> None:
            renew(db, log, GROUP, access, phone)
            for own, old in queries.logs_in_group(db, log.id, SCORE):
                found = queries.find_link(db, old, phone)
                new = queries.add_link(db, own.id, SCORE)
                if found and found[3]:
                    queries.put_visit(db, phone, new, player=found[2])

        self.run(access, key, ReplaceGroupLink(), Seen(), renew_all)
        with transaction(self.engine) as db:
            return handed_out(db, access.log_id, GROUP, phone) or access.token

    def make_read_link(self, access: Access, key: str, anew: bool) -> None:
        """Two phones that each ask for the first one get the same."""

        def make(db: Connection, log: LogHead) -> None:
            if anew or READ not in queries.live_links(db, log.id):
                queries.add_link(db, log.id, READ)

        self.run(access, key, MakeReadLink(), Seen(), make)

    def _ungrouped(self, db: Connection, session: Access) -> LogHead:
        log = locked_through(db, session)
        if log.group_id:
            raise Refusal("in_a_group")
        return log

    def _load_locked(self, db: Connection, log: LogHead) -> Group:
        queries.hold_group(db, log.id)
        return self.load(db, log)


def stamped(log: LogHead, events: Sequence[_E]) -> list[Logged[_E]]:
    now = datetime.now(UTC)
    return [Logged(event, seq, now) for seq, event in enumerate(events, log.version + 1)]


def _history(db: Connection, log: LogHead) -> list[Logged[GroupEvent]]:
    return list(logs.read(queries.events_between(db, log.id, 1, log.version), GROUP_EVENT))


def name_of(db: Connection, log: LogHead) -> str:
    named = logs.read(queries.last_of_kind(db, log.id, "group_named"), GROUP_EVENT)
    return next((each.event.name for each in named if isinstance(each.event, GroupNamed)), "")


def hand_over(db: Connection, own: LogHead, group: Group) -> DebtsMoved | None:
    """Write into a session what only its group knew: bills paid on the tab, and accounts cleared.

    Returns what takes those payments off the tab.
    """
    evening, members = group.evenings[own.id], group.members_of(own.id)
    settled = group.settled_on_tab(own.id)
    cleared = [
        PayNoteSet(player=player, note="")
        for player, pay_to in evening.pay_notes.items()
        if pay_to and pay_to != group.pay_notes.get(members[player])
    ]
    if told := [*settled, *cleared]:
        logs.write(db, own, stamped(own, told))
    if not settled:
        return None
    unit, account = unit_of(evening), denomination_of(evening)
    changes = (
        Payment(members[x.payer], members[x.payee], unit.to_coins(x.amount)) for x in settled
    )
    return DebtsMoved(
        id=new_id(), why="left", account=account, digits=unit.digits, changes=tuple(changes)
    )
