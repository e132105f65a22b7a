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
from companion.evening.events import Logged, Paid, Stored, new_id, read_back
from companion.evening.topics import Seen
from companion.groups.commands.base import MakeReadLink, ReplaceGroupLink, StoreLinks
from companion.groups.commands.night import StartNight
from companion.groups.commands.rulebooks import KeepRulebookOf, left_behind
from companion.groups.events import GROUP_EVENT, GroupEvent, GroupNamed
from companion.groups.state import Group
from companion.rules.limits import MOST_HISTORY
from companion.rules.refusal import Refusal
from companion.store import logs, outlines, queries
from companion.store.engine import StoreUnavailable, transaction
from companion.store.erasing import erase_deleted
from companion.store.evenings import Evenings, fill
from companion.store.links import (
    GROUP,
    MOST_LISTED,
    READ,
    SCORE,
    Access,
    WrongLink,
    find,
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
        # With its ledger, once a page has needed that. So a payment finds it ready under the lock.
        self._cache: LRUCache[str, tuple[_Fingerprint, Group]] = LRUCache(CACHED_GROUPS)

    def _load(self, db: Connection, log: LogHead, folded: list[LogHead] | None = None) -> Group:
        sessions = queries.logs_in_group(db, log.id, SCORE)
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
        """Load a group. Outlines that an earlier release didn't store are stored on the way."""
        folded: list[LogHead] = []
        with transaction(self.engine) as db:
            log = queries.find_log(db, log_id)
            if log is None:
                raise WrongLink
            group = self._load(db, log, folded)
        with suppress(StoreUnavailable, IntegrityError):  # Reading must work when writing doesn't.
            for start in range(0, len(folded), 50):  # In batches, to hold the lock only briefly.
                with transaction(self.engine, writes=True) as db:
                    for each in folded[start : start + 50]:
                        outlines.store(db, each, group.evenings[each.id])
        return group

    def open(self, token: str, phone: str) -> tuple[Access, Group]:
        with transaction(self.engine) as db:
            access, _ = find(db, token, phone, GROUP, READ)
        return access, self._read(access.log_id)

    def of_session(self, access: Access) -> Group | None:
        with suppress(WrongLink):
            group = self._read(access.group_id) if access.group_id else None
            return group if group and access.log_id in group.evenings else None
        return None

    def settled_of(self, session: Access) -> list[Paid]:
        group = self.of_session(session)
        return group.ledger.settled_here(session.log_id) if group else []

    def has_paid_for(self, session: Access) -> bool:
        group = self.of_session(session)
        return bool(group and group.ledger.has_paid_for(session.log_id))

    def token_of(self, session: Access) -> str | None:
        """The link of a session's group. It is for those who can score."""
        with transaction(self.engine) as db:
            return queries.live_links(db, session.group_id or "").get(GROUP)

    def through(self, session: Access) -> Access:
        """A session's scoring link may change its group, for as long as that link works."""
        return replace(session, log_id=session.group_id or "")

    def store_links(self, session: Access) -> None:
        group = self.of_session(session)
        if group and group.unstored:
            self.run(self.through(session), new_id(), StoreLinks(), Seen())

    def keep_rulebook_of(self, session: Access) -> None:
        """Keep a session's rulebook in its group, before the session is deleted."""
        group = self.of_session(session)
        if group and left_behind(group, session.log_id):
            self.run(self.through(session), new_id(), KeepRulebookOf(session.log_id), Seen())

    def opened_by(self, phone: str) -> list[tuple[str, str, str]]:
        """Token, role and name, latest first. A group's own link hides its read-only one."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (GROUP, READ), MOST_LISTED)
            own = {log.id for link, log in visited if link.role == GROUP}
            return [
                (link.token, link.role, _name(db, log))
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

    def found(self, name: str, session: Access) -> str:
        """A new group with this session in it. Returns its token."""
        with transaction(self.engine, writes=True) as db:
            first = self._ungrouped(db, session)
            log = queries.add_log(db)
            logs.write(db, log, stamped(log, [GroupNamed(name=name)]))
            queries.set_group(db, first, log.id)
            return queries.add_link(db, log.id, GROUP)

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

    def admit(self, link: str, session: Access) -> str:
        """`link` is the group's token, or its link as pasted. Returns the token."""
        with transaction(self.engine, writes=True) as db:
            try:
                group, _ = find(db, token_in(link), "", GROUP)
                log = locked_through(db, group)
            except WrongLink:
                raise Refusal("not_a_group_link") from None
            queries.set_group(db, self._ungrouped(db, session), log.id)
        return group.token

    def join(self, session: Access, name: str, *links: str) -> str:
        """Put a session into the one group that is meant: a new one by name, or one by link."""
        given = set(filter(None, links))
        if len(given) + bool(name) > 1:
            raise Refusal("one_group")
        if given:
            return self.admit(given.pop(), session)
        if not name:
            raise Refusal("group_needs_name")
        return self.found(name, session)

    def release(self, session: Access) -> None:
        """Take a session out. What the tab has settled of its debts stays settled on both sides."""
        if not self.of_session(session):
            return
        with transaction(self.engine, writes=True) as db:
            log, own = locked_through(db, self.through(session)), locked(db, session.log_id)
            if own.group_id != log.id:
                return
            group = self._load(db, log)
            kept = left_behind(group, own.id)
            if settled := _tell_settled(db, own, group):
                kept += [*group.unstored, group.ledger.kept_of(own.id, settled)]
            if kept:
                logs.write(db, log, stamped(log, kept))
            queries.set_group(db, own, None)

    def delete(self, access: Access) -> None:
        """Its sessions stay, and each is told what the tab had settled."""
        with transaction(self.engine, writes=True) as db:
            log = locked_through(db, access)
            group = self._load_locked(db, log)
            for own, _ in queries.logs_in_group(db, log.id, SCORE):
                _tell_settled(db, own, group)
            queries.delete_log(db, log.id)
        with self._lock:
            self._cache.pop(access.log_id, None)
        erase_deleted(self.engine)

    def replace_link(self, access: Access, key: str, phone: str) -> str:
        """Returns the new token."""
        self.run(
            access,
            key,
            ReplaceGroupLink(),
            Seen(),
            lambda db, log: renew(db, log, GROUP, access, phone),
        )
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
        return self._load(db, log)


def stamped(log: LogHead, events: Sequence[_E]) -> list[Logged[_E]]:
    now = datetime.now(UTC)
    return [Logged(event, seq, now) for seq, event in enumerate(events, log.version + 1)]


def _history(db: Connection, log: LogHead) -> list[Logged[GroupEvent]]:
    return list(logs.read(queries.events_between(db, log.id, 1, log.version), GROUP_EVENT))


def _name(db: Connection, log: LogHead) -> str:
    named = logs.read(queries.last_of_kind(db, log.id, "group_named"), GROUP_EVENT)
    return next((each.event.name for each in named if isinstance(each.event, GroupNamed)), "")


def _tell_settled(db: Connection, own: LogHead, group: Group) -> list[Paid]:
    """These events skip the fold, so a session that may be full gets none."""
    settled = group.ledger.settled_here(own.id) if own.version < MOST_HISTORY else []
    if settled:
        logs.write(db, own, stamped(own, settled))
    return settled
