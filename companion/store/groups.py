"""Everything that can be done to a stored group."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from sqlmodel import Session

from companion.evening.events import Logged
from companion.groups.events import GROUP_EVENT, GroupEvent, GroupNamed
from companion.groups.state import Group
from companion.rules.refusal import Refusal
from companion.store import logs, queries
from companion.store.engine import transaction
from companion.store.evenings import GROUP, MOST_LISTED, SCORE, Access, Evenings, locked_through
from companion.store.queries import LogHead


class Groups:
    def __init__(self, sessions: Evenings) -> None:
        self._sessions = sessions
        self._engine = sessions.engine

    def _load(self, db: Session, book: LogHead, with_sessions: bool = True) -> Group:
        """Its sessions are outlines, with no sheet or history, keyed by their scoring tokens."""
        members = queries.books_in_group(db, book.id, SCORE) if with_sessions else ()
        evenings = {token: self._sessions.evenings.outline(db, each) for each, token in members}
        log = logs.read(queries.events_between(db, book.id, 1, book.version), GROUP_EVENT)
        return Group.replay(log, evenings)

    def open(self, token: str, phone: str) -> tuple[Access, Group]:
        with transaction(self._engine) as db:
            access, book = self._sessions.find(db, token, phone, GROUP)
            return access, self._load(db, book)

    def of_session(self, access: Access, with_sessions: bool = False) -> tuple[str, Group] | None:
        """The token and state of a session's group."""
        with transaction(self._engine) as db:
            book = queries.find_book(db, access.group_id) if access.group_id else None
            if book is None:
                return None
            return queries.live_links(db, book.id)[GROUP], self._load(db, book, with_sessions)

    def opened_by(self, phone: str) -> list[tuple[str, str]]:
        """Tokens and names."""
        with transaction(self._engine) as db:
            visited = queries.visited(db, phone, (GROUP,), MOST_LISTED)
            return [(link.token, self._load(db, book, False).name) for link, book in visited]

    def found(self, name: str, session: Access) -> str:
        """A new group with this session in it. Returns its token."""
        with transaction(self._engine, writes=True) as db:
            first = self._ungrouped(db, session)
            book = queries.add_book(db)
            logs.write(db, book, [Logged(GroupNamed(name=name), 1, datetime.now(UTC))])
            queries.set_group(db, first, book.id)
            return queries.add_link(db, book.id, GROUP)

    def admit(self, token: str, session: Access) -> None:
        with transaction(self._engine, writes=True) as db:
            group, _ = self._sessions.find(db, token, "", GROUP)
            book = locked_through(db, group)
            queries.set_group(db, self._ungrouped(db, session), book.id)

    def release(self, session: Access) -> None:
        with transaction(self._engine, writes=True) as db:
            queries.set_group(db, locked_through(db, session), None)

    def _ungrouped(self, db: Session, session: Access) -> LogHead:
        book = locked_through(db, session)
        if book.group_id:
            raise Refusal("in_a_group")
        return book

    def append(
        self, access: Access, key: str, decide: Callable[[Group], Sequence[GroupEvent]]
    ) -> None:
        with transaction(self._engine, writes=True) as db:
            book = locked_through(db, access)
            if queries.has_key(db, book.id, key):
                return
            queries.hold_group(db, book.id)
            events = enumerate(decide(self._load(db, book)), book.version + 1)
            now = datetime.now(UTC)
            if log := [Logged(event, seq, now) for seq, event in events]:
                logs.write(db, book, log, key)
