"""Everything that can be done to a stored session or its links."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.exc import IntegrityError
from sqlmodel import Session

from companion.evening import fold
from companion.evening.events import Event, Logged
from companion.evening.state import Evening
from companion.rules.entries import Player
from companion.store import logs, queries
from companion.store.engine import StoreUnavailable, open_engine, transaction
from companion.store.migrate import migrate
from companion.store.queries import LogHead
from companion.store.versions import Versions

SCORE, WATCH, GROUP = "score", "watch", "group"
MOST_LISTED = 30


class WrongLink(Exception):
    """No such link, or it has been replaced, or what it led to has been deleted."""


def check_token(token: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{22,64}", token):
        raise WrongLink
    return token


def token_in(link: str) -> str:
    """The token of a pasted link or path."""
    found = re.search(r"/[sg]/([A-Za-z0-9_-]+)", link)
    return check_token(found[1] if found else link.strip())


@dataclass(frozen=True)
class Access:
    """A link, as one phone holds it."""

    token: str
    role: str
    log_id: str
    group_id: str | None = None
    player: Player | None = None
    known: bool = True  # Whether this phone has opened it before.

    @property
    def can_score(self) -> bool:
        return self.role == SCORE


def locked(db: Session, log_id: str) -> LogHead:
    log = queries.lock_log(db, log_id)
    if log is None:
        raise WrongLink
    return log


def locked_through(db: Session, access: Access) -> LogHead:
    """The link may have been replaced since it was opened, or while waiting for the lock."""
    log = locked(db, access.log_id)
    if not queries.is_live(db, access.token):
        raise WrongLink
    return log


class Evenings:
    def __init__(
        self, database: str | Path, data: Path | None = None, *, create: bool = True
    ) -> None:
        """`data` is the folder for PostgreSQL's backup, should it need a migration."""
        self.engine = open_engine(database)
        migrate(self.engine, data, create=create)
        self.evenings = logs.EveningCache()
        self.versions = Versions(self.engine)

    def find(self, db: Session, token: str, phone: str, *roles: str) -> tuple[Access, LogHead]:
        found = queries.find_link(db, check_token(token), phone)
        if not found or found[1] not in roles:
            raise WrongLink
        log, role, player, known = found
        return Access(token, role, log.id, log.group_id, player, known), log

    def open(self, token: str, phone: str = "") -> tuple[Access, Evening]:
        with transaction(self.engine) as db:
            access, log = self.find(db, token, phone, SCORE, WATCH)
            return access, self.evenings.load(db, log)

    def create(
        self, history: Sequence[Logged[Event]], group_id: str | None = None, key: str | None = None
    ) -> str:
        """Store a new session, whole or not at all. Returns its scoring link's token.

        With the `key` of a session stored before, it returns that one's instead.
        """
        evening = fold.replay(logs.as_stored(history))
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
        self.evenings.keep(log, evening)
        return token

    def append(
        self, access: Access, key: str, decide: Callable[[Evening], Sequence[Event]]
    ) -> tuple[Evening, bool]:
        """Store what `decide` makes of the session as it is now, unless `key` was stored before.

        Returns the session, and whether the key was new. A refusal stores nothing.
        """
        with transaction(self.engine, writes=True) as db:
            log = locked_through(db, access)
            evening = self.evenings.load(db, log)
            if queries.has_key(db, log.id, key):
                return evening, False
            history = fold.stamped(decide(evening), evening.version, access.player)
            if history:
                evening = fold.extended(evening, logs.as_stored(history))
                logs.write(db, log, history, key)
        self.evenings.keep(log, evening)
        return evening, True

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

    def opened_by(self, phone: str) -> list[tuple[str, str, Evening]]:
        """Token, role and session, latest first. A scoring link hides its watching one."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (SCORE, WATCH), MOST_LISTED)
            scored = {log.id for link, log in visited if link.role == SCORE}
            return [
                (link.token, link.role, self.evenings.load(db, log))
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
        self.evenings.forget(log_id)

    def check_health(self) -> None:
        with transaction(self.engine) as db:
            queries.live_links(db, "")
