"""Stored sessions: opening, starting, listing and deleting them."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from companion.evening import fold
from companion.evening.events import Event, Logged, read_back
from companion.evening.outline import Outline
from companion.evening.state import Evening
from companion.rules.entries import Player
from companion.store import logs, queries
from companion.store.cache import EveningCache
from companion.store.engine import StoreUnavailable, open_engine, transaction
from companion.store.links import (
    MOST_LISTED,
    SCORE,
    WATCH,
    Access,
    WrongLink,
    find,
    locked,
)
from companion.store.migrate import migrate
from companion.store.queries import LogHead
from companion.store.running import Runner
from companion.store.versions import Versions


class Evenings(Runner[Evening]):
    def __init__(
        self, database: str | Path, data: Path | None = None, *, create: bool = True
    ) -> None:
        """`data` is the folder for PostgreSQL's backup, should it need a migration."""
        self.engine = open_engine(database)
        migrate(self.engine, data, create=create)
        self.cache = EveningCache()
        self.versions = Versions(self.engine)

    def open(self, token: str, phone: str = "") -> tuple[Access, Evening]:
        with transaction(self.engine) as db:
            access, log = find(db, token, phone, SCORE, WATCH)
            return access, self.cache.load(db, log)

    def create(
        self, history: Sequence[Logged[Event]], group_id: str | None = None, key: str | None = None
    ) -> str:
        """Store a new session, whole or not at all. Returns its scoring link's token.

        With the `key` of a session stored before, it returns that one's instead.
        """
        evening = fold.replay(read_back(history))
        with transaction(self.engine, writes=True) as db:
            if group_id:
                locked(db, group_id)
            log = queries.add_log_once(db, group_id, key) if key else queries.add_log(db, group_id)
            if log is None:
                token, *replacements = queries.links_ever(db, key or "", SCORE)
                if replacements:  # An old form must not fetch the link that shut its sender out.
                    raise WrongLink
                return token
            logs.write(db, log, history)
            queries.add_link(db, log.id, WATCH)
            token = queries.add_link(db, log.id, SCORE)
        self.cache.keep(log, evening)
        return token

    def _load_locked(self, db: Session, log: LogHead) -> Evening:
        return self.cache.load(db, log)

    def _keep(self, log: LogHead, state: Evening) -> None:
        self.cache.keep(log, state)

    def remember(self, token: str, phone: str) -> None:
        """List the link on this phone's home page. Reading must work when writing doesn't."""
        with (
            suppress(StoreUnavailable, IntegrityError),
            transaction(self.engine, writes=True) as db,
        ):
            queries.put_visit(db, phone, token)

    def identify(self, token: str, phone: str, player: Player | None) -> None:
        try:
            with transaction(self.engine, writes=True) as db:
                queries.put_visit(db, phone, token, player=player)
        except IntegrityError:  # Deleted meanwhile.
            raise WrongLink from None

    def opened_by(self, phone: str) -> list[tuple[str, str, Outline]]:
        """Token, role and session, latest first. A scoring link hides its watching one."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (SCORE, WATCH), MOST_LISTED)
            scored = {log.id for link, log in visited if link.role == SCORE}
            return [
                (link.token, link.role, self.cache.outline(db, log))
                for link, log in visited
                if link.role == SCORE or log.id not in scored
            ]

    def links(self, log_id: str) -> dict[str, str]:
        with transaction(self.engine) as db:
            return queries.live_links(db, log_id)

    def replace_link(self, log_id: str, role: str) -> str:
        with transaction(self.engine, writes=True) as db:
            return queries.add_link(db, locked(db, log_id).id, role)

    def delete(self, log_id: str) -> None:
        with transaction(self.engine, writes=True) as db:
            queries.delete_log(db, locked(db, log_id).id)
        self.cache.forget(log_id)

    def check_health(self) -> None:
        with transaction(self.engine) as db:
            queries.live_links(db, "")
