"""Every statement that the app runs. Each works inside the caller's transaction.

None uses the ORM's session or objects, which cost more than settling a round does.
"""

import re
import secrets
from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from functools import reduce
from typing import Any, NamedTuple

from sqlalchemy import Connection, String, bindparam, cast, func, union_all
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Bundle, aliased
from sqlmodel import SQLModel, and_, col, delete, insert, or_, select, update

from companion.store.tables import EventRow, Link, LogRow, OutlineRow, Upload, Visit


class StoredEvent(NamedTuple):
    """An `EventRow`, without its log."""

    seq: int
    key: str
    at: datetime
    player: str | None
    body: str

    def fingerprint(self) -> str:
        # The key alone could come again, in a form that is resent after a backup is restored.
        return f"{self.key} {self.at.timestamp():.6f}"


@dataclass(slots=True)
class LogHead:
    """A `LogRow`."""

    id: str
    group_id: str | None
    version: int
    head: str
    deleted_at: datetime | None = None


class LinkRow(NamedTuple):
    token: str
    book_id: str
    role: str
    revoked: bool


def _head(columns: Sequence[Any]) -> LogHead:
    return LogHead(*columns)


def _joined(*parts: Any) -> Any:
    texts: list[Any] = [func.coalesce(cast(part, String), "") for part in parts]
    return reduce(lambda text, more: text + "." + more, texts)


_LINK = Bundle[Any]("link", *(getattr(Link, name) for name in LinkRow._fields))
_LOG = Bundle[Any]("head", *(getattr(LogRow, field.name) for field in fields(LogHead)))

# What every page or save runs is built once: building a statement is dearer than running it.
_LIVE = col(Link.revoked).is_(False)
_SHOWN = col(LogRow.deleted_at).is_(None)
_THIS_LINK = and_(Link.token == bindparam("token"), _LIVE)
_THIS_PHONE = and_(col(Visit.token) == Link.token, col(Visit.phone) == bindparam("phone"))
_IN_LOG = col(EventRow.book_id) == bindparam("log")

_FIND_LINK = (
    select(_LOG, Link.role, col(Visit.player), col(Visit.phone).is_not(None))
    .join_from(Link, LogRow)
    .outerjoin(Visit, _THIS_PHONE)
    .where(_THIS_LINK)
)
_ID = re.compile("[0-9a-f]+")
_MEMBER: Any = aliased(LogRow)
_STAMPS = union_all(
    select(
        _joined(
            Link.token, LogRow.version, Link.role, func.coalesce(LogRow.group_id, LogRow.id)
        ).label("text")
    )
    .join_from(Link, LogRow)
    .where(col(Link.token).in_(bindparam("tokens", expanding=True)), _LIVE, _SHOWN),
    select(_joined(LogRow.id, LogRow.version, func.count(_MEMBER.id), func.sum(_MEMBER.version)))
    .outerjoin_from(
        LogRow, _MEMBER, and_(_MEMBER.group_id == LogRow.id, _MEMBER.deleted_at.is_(None))
    )
    .where(col(LogRow.id).in_(bindparam("groups", expanding=True)))
    .group_by(LogRow.id),
).subquery()
# As one row: SQLite's driver lets go of the GIL at each, and queues behind every busy thread.
_ALL_STAMPS = select(func.aggregate_strings(_STAMPS.c.text, " "))
_HEAD = select(_LOG).where(LogRow.id == bindparam("log"))
# It lets a new session refer to a locked group, whose holder may be waiting for this writer.
_LOCK_HEAD = _HEAD.with_for_update(key_share=True)
_UPDATE_HEAD = update(LogRow).where(col(LogRow.id) == bindparam("log"))
_IS_LIVE = select(Link.token).join_from(Link, LogRow).where(_THIS_LINK, _SHOWN)
_EVENTS = (
    select(*(getattr(EventRow, name) for name in StoredEvent._fields))
    .where(_IN_LOG, col(EventRow.seq).between(bindparam("first"), bindparam("last")))
    .order_by(col(EventRow.seq))
)
_SEQ_OF_KEY = select(EventRow.seq).where(_IN_LOG, EventRow.key == bindparam("key"))
_ADD_EVENTS = insert(EventRow)


def find_link(
    db: Connection, token: str, phone: str
) -> tuple[LogHead, str, str | None, bool] | None:
    """Its log and role, whose the phone is, and whether the phone has been here before."""
    row = db.execute(_FIND_LINK, {"token": token, "phone": phone}).first()
    return (_head(row[:-3]), row[-3], row[-2], row[-1]) if row else None


def stamps(db: Connection, keys: Collection[str]) -> dict[str, str]:
    """For each key that still leads somewhere, a text that changes when that does.

    A link's token gives "VERSION.ROLE.ID", with the id of its group, or else its own.
    A group's id gives a text that changes with the group and with each of its sessions.
    """
    ids = [key for key in keys if _ID.fullmatch(key)]  # Only to save looking for all in both.
    found = db.scalar(_ALL_STAMPS, {"tokens": list(keys), "groups": ids}) or ""
    return dict(each.split(".", 1) for each in found.split())


def find_log(db: Connection, log_id: str) -> LogHead | None:
    row = db.execute(_HEAD, {"log": log_id}).first()
    return _head(row) if row else None


def lock_log(db: Connection, log_id: str) -> LogHead | None:
    """Lock a log. Lock a group before its sessions, or two writers could wait for each other."""
    row = db.execute(_LOCK_HEAD, {"log": log_id}).first()
    return _head(row) if row else None


def is_live(db: Connection, token: str) -> bool:
    return db.scalar(_IS_LIVE, {"token": token}) is not None


def hold_group(db: Connection, group_id: str) -> None:
    """Keep its sessions as they are until the transaction ends."""
    held = select(LogRow.id).where(LogRow.group_id == group_id).with_for_update(read=True)
    db.execute(held).all()


def events_between(db: Connection, log_id: str, first: int, last: int) -> Sequence[StoredEvent]:
    found = db.execute(_EVENTS, {"log": log_id, "first": first, "last": last})
    return list(map(StoredEvent._make, found.all()))


def last_of_kind(db: Connection, log_id: str, kind: str) -> Sequence[StoredEvent]:
    """The last event of a kind whose stored text begins with it, as a group's do."""
    is_one = col(EventRow.body).startswith(f'{{"kind":"{kind}"', autoescape=True)
    query = select(*(getattr(EventRow, name) for name in StoredEvent._fields)).where(
        _IN_LOG, is_one
    )
    found = db.execute(query.order_by(col(EventRow.seq).desc()).limit(1), {"log": log_id})
    return list(map(StoredEvent._make, found.all()))


def seq_of_key(db: Connection, log_id: str, key: str) -> int | None:
    seq: int | None = db.scalar(_SEQ_OF_KEY, {"log": log_id, "key": key})
    return seq


def _upsert(db: Connection, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    return (sqlite if db.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def add_log(db: Connection, group_id: str | None = None) -> LogHead:
    log = LogHead(secrets.token_hex(12), group_id, 0, "")
    db.execute(insert(LogRow).values(asdict(log)))
    return log


def add_log_once(db: Connection, group_id: str | None, log_id: str) -> LogHead | None:
    """Add a log. None if there is one with this id already."""
    log = LogHead(log_id, group_id, 0, "")
    new = _upsert(db, LogRow).values(asdict(log)).on_conflict_do_nothing().returning(col(LogRow.id))
    return log if db.scalar(new) else None


def set_group(db: Connection, log: LogHead, group_id: str | None) -> None:
    db.execute(_UPDATE_HEAD, {"log": log.id, "group_id": group_id})


def set_deleted(db: Connection, log_id: str, at: datetime | None) -> None:
    db.execute(_UPDATE_HEAD, {"log": log_id, "deleted_at": at})


def deleted_before(db: Connection, moment: datetime) -> Sequence[str]:
    return db.scalars(select(LogRow.id).where(col(LogRow.deleted_at) < moment)).all()


def append(db: Connection, log: LogHead, rows: Sequence[StoredEvent]) -> None:
    db.execute(_ADD_EVENTS, [{"book_id": log.id, **row._asdict()} for row in rows])
    log.version, log.head = rows[-1].seq, rows[-1].fingerprint()
    db.execute(_UPDATE_HEAD, {"log": log.id, "version": log.version, "head": log.head})


def add_link(db: Connection, log_id: str, role: str) -> str:
    """A new link for this role, in place of any earlier one."""
    earlier = update(Link).where(col(Link.book_id) == log_id, col(Link.role) == role)
    db.execute(earlier.values(revoked=True))
    link = LinkRow(secrets.token_urlsafe(18), log_id, role, revoked=False)
    db.execute(insert(Link).values(link._asdict()))
    return link.token


def live_links(db: Connection, log_id: str) -> dict[str, str]:
    """Tokens by role."""
    found = db.execute(select(Link.role, Link.token).where(Link.book_id == log_id, _LIVE))
    return dict(found.all())


def links_ever(db: Connection, log_id: str, role: str) -> Sequence[LinkRow]:
    found = db.execute(select(_LINK).where(Link.book_id == log_id, Link.role == role))
    return list(map(LinkRow._make, found))


def replaced_link(db: Connection, token: str) -> LinkRow | None:
    row = db.execute(select(_LINK).where(Link.token == token, ~_LIVE)).first()
    return LinkRow._make(row) if row else None


def logs_in_group(db: Connection, group_id: str, role: str) -> list[tuple[LogHead, str]]:
    """Its sessions with their tokens, also those that are deleted."""
    query = select(_LOG, Link.token).join_from(LogRow, Link)
    query = query.where(LogRow.group_id == group_id, Link.role == role, _LIVE).order_by(LogRow.id)
    return [(_head(row[:-1]), row[-1]) for row in db.execute(query).all()]


def has_logs(db: Connection) -> bool:
    return db.scalar(select(LogRow.id).limit(1)) is not None


def every_log(db: Connection) -> list[tuple[LinkRow, LogHead]]:
    """Each with the link that can change it, the one that was begun last first."""
    first = and_(col(EventRow.book_id) == LogRow.id, col(EventRow.seq) == 1)
    query = select(_LINK, _LOG).join_from(Link, LogRow).join(EventRow, first)
    query = query.where(col(Link.role).in_(("score", "group")), _LIVE)
    return _links_and_logs(db.execute(query.order_by(col(EventRow.at).desc())))


def _links_and_logs(rows: Iterable[Any]) -> list[tuple[LinkRow, LogHead]]:
    split = len(LinkRow._fields)
    return [(LinkRow._make(row[:split]), _head(row[split:])) for row in rows]


def outlines(db: Connection, log_ids: Sequence[str]) -> dict[str, tuple[str, str]]:
    """The head and the body of each that is stored."""
    query = select(OutlineRow.book_id, OutlineRow.head, OutlineRow.body)
    found = db.execute(query.where(col(OutlineRow.book_id).in_(log_ids)))
    return {log_id: (head, body) for log_id, head, body in found.all()}


def put_outline(db: Connection, log: LogHead, body: str) -> None:
    values = {"head": log.head, "body": body}
    new = _upsert(db, OutlineRow).values(book_id=log.id, **values)
    db.execute(new.on_conflict_do_update(index_elements=["book_id"], set_=values))


def put_visit(db: Connection, phone: str, token: str, **changes: str | None) -> None:
    """Note a visit, in one statement, as a phone may open a link in two tabs at once."""
    values = {"at": datetime.now(UTC), **changes}
    new = _upsert(db, Visit).values(phone=phone, token=token, **values)
    db.execute(new.on_conflict_do_update(index_elements=["phone", "token"], set_=values))


def visitors(db: Connection, log_id: str) -> Sequence[tuple[str, str, str | None]]:
    """Phone, role and player, for each visit to a link that still works."""
    query = select(Visit.phone, Link.role, col(Visit.player)).join_from(Visit, Link)
    return db.execute(query.where(Link.book_id == log_id, _LIVE)).all()


def copy_visits(db: Connection, phone: str, to: str) -> int:
    """Give another phone the links that this one has opened, and say how many work."""
    own = select(Visit.token, Visit.at, col(Visit.player)).join_from(Visit, Link)
    rows = db.execute(own.where(Visit.phone == phone, _LIVE)).all()
    if rows:
        values = [{"phone": to, **row._asdict()} for row in rows]
        db.execute(_upsert(db, Visit).on_conflict_do_nothing(), values)
    return len(rows)


def visited(
    db: Connection, phone: str, roles: Sequence[str], most: int, deleted: bool = False
) -> list[tuple[LinkRow, LogHead]]:
    found = db.execute(
        select(_LINK, _LOG)
        .join_from(Link, LogRow, col(LogRow.id) == Link.book_id)
        .join(Visit, col(Visit.token) == Link.token)
        .where(Visit.phone == phone, col(Link.role).in_(roles), _LIVE)
        .where(~_SHOWN if deleted else _SHOWN)
        .order_by(col(Visit.at).desc())
        .limit(most)
    )
    return _links_and_logs(found)


def delete_log(db: Connection, log_id: str) -> None:
    """Delete a log with its events and links. A group's sessions stay, on their own."""
    tokens = select(Link.token).where(Link.book_id == log_id)
    db.execute(tokens.with_for_update()).all()  # No new visit may slip in behind.
    hold_group(db, log_id)  # Nor a session that is played again.
    db.execute(update(LogRow).where(col(LogRow.group_id) == log_id).values(group_id=None))
    db.execute(delete(Visit).where(col(Visit.token).in_(tokens)))
    db.execute(delete(Link).where(col(Link.book_id) == log_id))
    db.execute(delete(OutlineRow).where(col(OutlineRow.book_id) == log_id))
    db.execute(delete(Upload).where(col(Upload.book_id) == log_id))
    db.execute(delete(EventRow).where(col(EventRow.book_id) == log_id))
    db.execute(delete(LogRow).where(col(LogRow.id) == log_id))


def put_upload(db: Connection, key: str, log_id: str, at: datetime, name: str, body: bytes) -> None:
    """Keep an upload. The same file again has the same key, and is only kept for longer."""
    new = _upsert(db, Upload).values(id=key, book_id=log_id, at=at, name=name, body=body)
    db.execute(new.on_conflict_do_update(index_elements=["id"], set_={"at": at}))


def upload(db: Connection, key: str, log_id: str) -> tuple[str, bytes] | None:
    query = select(Upload.name, Upload.body).where(Upload.id == key, Upload.book_id == log_id)
    row = db.execute(query).first()
    return (row.name, row.body) if row else None


def drop_uploads(db: Connection, log_id: str, before: datetime, most: int) -> bool:
    """Drop old uploads, and all but the latest `most` of this group's. True if any went."""
    own = select(Upload.id).where(Upload.book_id == log_id).order_by(col(Upload.at).desc())
    is_spare = or_(col(Upload.at) < before, col(Upload.id).in_(own.offset(most)))
    return db.execute(delete(Upload).where(is_spare)).rowcount > 0
