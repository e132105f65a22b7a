"""Stored groups, and which sessions belong to them."""

from datetime import UTC, datetime

from sqlmodel import Session

from companion.evening.events import Logged
from companion.evening.topics import Seen
from companion.groups.commands import ReplaceGroupLink
from companion.groups.events import GROUP_EVENT, GroupNamed
from companion.groups.state import Group
from companion.rules.refusal import Refusal
from companion.store import logs, queries
from companion.store.engine import transaction
from companion.store.evenings import Evenings
from companion.store.links import (
    GROUP,
    MOST_LISTED,
    SCORE,
    Access,
    WrongLink,
    find,
    handed_out,
    locked_through,
    renew,
    token_in,
)
from companion.store.queries import LogHead
from companion.store.running import Runner


class Groups(Runner[Group]):
    def __init__(self, evenings: Evenings) -> None:
        self.engine, self._cache = evenings.engine, evenings.cache

    def _load(self, db: Session, log: LogHead, with_sessions: bool = True) -> Group:
        """Its sessions are outlines, with no sheet or history, keyed by their scoring tokens."""
        members = queries.logs_in_group(db, log.id, SCORE) if with_sessions else ()
        evenings = {token: self._cache.outline(db, each) for each, token in members}
        history = logs.read(queries.events_between(db, log.id, 1, log.version), GROUP_EVENT)
        return Group.replay(history, evenings)

    def open(self, token: str, phone: str) -> tuple[Access, Group]:
        with transaction(self.engine) as db:
            access, log = find(db, token, phone, GROUP)
            return access, self._load(db, log)

    def of_session(self, access: Access) -> tuple[str, Group] | None:
        """The token of a session's group, and its state without the sessions."""
        with transaction(self.engine) as db:
            log = queries.find_log(db, access.group_id) if access.group_id else None
            if log is None:
                return None
            return queries.live_links(db, log.id)[GROUP], self._load(db, log, False)

    def opened_by(self, phone: str) -> list[tuple[str, str]]:
        """Tokens and names."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (GROUP,), MOST_LISTED)
            return [(link.token, self._load(db, log, False).name) for link, log in visited]

    def found(self, name: str, session: Access) -> str:
        """A new group with this session in it. Returns its token."""
        with transaction(self.engine, writes=True) as db:
            first = self._ungrouped(db, session)
            log = queries.add_log(db)
            logs.write(db, log, [Logged(GroupNamed(name=name), 1, datetime.now(UTC))])
            queries.set_group(db, first, log.id)
            return queries.add_link(db, log.id, GROUP)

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
        with transaction(self.engine, writes=True) as db:
            queries.set_group(db, locked_through(db, session), None)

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

    def _ungrouped(self, db: Session, session: Access) -> LogHead:
        log = locked_through(db, session)
        if log.group_id:
            raise Refusal("in_a_group")
        return log

    def _load_locked(self, db: Session, log: LogHead) -> Group:
        queries.hold_group(db, log.id)
        return self._load(db, log)
