"""Secret links, and what each lets a phone do."""

import re
from dataclasses import dataclass
from datetime import datetime
from hashlib import sha256

from sqlalchemy import Connection

from companion.rules.entries import Player
from companion.store import queries
from companion.store.queries import LinkRow, LogHead

SCORE, WATCH, GROUP = "score", "watch", "group"
READ = "read"  # A group's read-only link.
OF_SESSION, OF_GROUP = (SCORE, WATCH), (GROUP, READ)
MOST_LISTED = 30


class WrongLink(Exception):
    """No such link, or it has been replaced, or what it led to has been deleted."""


class ReplacedLink(WrongLink):
    """What it led to is still there, at another link."""


class Deleted(WrongLink):
    """What it leads to is hidden, and can be brought back until it is erased."""

    def __init__(self, access: "Access", at: datetime) -> None:
        self.access, self.at = access, at


def id_from(*parts: object) -> str:
    """The id of the one session that an intent may make, however often it is sent."""
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:24]


def check_token(token: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_-]{22,64}", token):
        raise WrongLink
    return token


def token_in(link: str) -> str:
    """The token of a pasted link or path."""
    found = re.search(r"/[sg]/([A-Za-z0-9_-]{22,})", link)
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

    @property
    def can_change(self) -> bool:
        return self.role in (SCORE, GROUP)


def replaced(db: Connection, token: str) -> LinkRow | None:
    """The link, if it has been replaced and what it led to is still there."""
    old = queries.replaced_link(db, token)
    log = queries.find_log(db, old.book_id) if old else None
    return old if log and not log.deleted_at else None


def outbox_of(access: Access) -> str:
    """The name under which phones keep a session's waiting rounds. It outlasts a link."""
    return id_from("outbox", access.log_id)[:12]


def locked(db: Connection, log_id: str) -> LogHead:
    log = queries.lock_log(db, log_id)
    if log is None:
        raise WrongLink
    return log


def locked_through(db: Connection, access: Access) -> LogHead:
    """Lock the log, if its link still works.

    The link may have been replaced since it was opened, or while waiting for the lock.
    """
    log = locked(db, access.log_id)
    if not queries.is_live(db, access.token):
        raise ReplacedLink if replaced(db, access.token) else WrongLink
    return log


def find(db: Connection, token: str, phone: str, *roles: str) -> tuple[Access, LogHead]:
    found = queries.find_link(db, check_token(token), phone)
    if not found or found[1] not in roles:
        old = replaced(db, token)
        raise ReplacedLink if old and old.role in roles else WrongLink
    log, role, player, known = found
    access = Access(token, role, log.id, log.group_id, player, known)
    if log.deleted_at:
        raise Deleted(access, log.deleted_at)
    return access, log


def handed_out(db: Connection, log_id: str, role: str, phone: str) -> str | None:
    """The token for a phone that was due the log's first link, or None if there is no such log.

    A replacement shut somebody out, so it goes only to a phone that has it already.
    """
    links = queries.links_ever(db, log_id, role)
    if not links:
        return None
    token = next(link.token for link in links if not link.revoked)
    if len(links) > 1 and not find(db, token, phone, role)[0].known:
        raise ReplacedLink
    return token


def renew(db: Connection, log: LogHead, role: str, access: Access, phone: str) -> None:
    token = queries.add_link(db, log.id, role)
    if role == access.role:  # Should the answer be lost, this is the phone's only way back in.
        queries.put_visit(db, phone, token, player=access.player)


def group_link_on(db: Connection, phone: str, group_id: str | None) -> str | None:
    """The token of a group's own link, if this phone has opened it."""
    token = queries.live_links(db, group_id).get(GROUP) if group_id else None
    found = queries.find_link(db, token, phone) if token else None
    return token if found and found[3] else None
