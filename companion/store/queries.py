"""Every statement that the app runs. Each works inside the caller's transaction."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields
from datetime import UTC, datetime
from typing import Any, NamedTuple

from sqlalchemy import String, bindparam, cast, func
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import Bundle
from sqlmodel import Session, SQLModel, and_, col, delete, insert, select, update

from companion.store.tables import Book, EventRow, Link, Visit


class Row(NamedTuple):
    """An `EventRow` without the ORM, whose objects cost more than settling the round does."""

    seq: int
    key: str
    at: datetime
    player: str | None
    body: str

    def mark(self) -> str:
        # The key alone could come again, in a form that is resent after a backup is restored.
        return f"{self.key} {self.at.timestamp():.6f}"


@dataclass(slots=True)
class LogHead:
    """A `Book` without the ORM, for the same reason."""

    id: str
    group_id: str | None
    version: int
    head: str


def _head(columns: Sequence[Any]) -> LogHead:
    return LogHead(*columns)


_LOG = Bundle[Any]("log", *(getattr(Book, field.name) for field in fields(LogHead)))

# What every page, save or poll runs is built once: building a statement is dearer than running it.
_LIVE = col(Link.revoked).is_(False)
_THIS_LINK = and_(Link.token == bindparam("token"), _LIVE)
_THIS_PHONE = and_(col(Visit.token) == Link.token, col(Visit.phone) == bindparam("phone"))
_IN_BOOK = col(EventRow.book_id) == bindparam("book")

_FIND_LINK = (
    select(_LOG, Link.role, col(Visit.player), col(Visit.phone).is_not(None))
    .join_from(Link, Book)
    .outerjoin(Visit, _THIS_PHONE)
    .where(_THIS_LINK)
)
# As one row: SQLite's driver lets go of the GIL at each, and queues behind every busy thread.
_VERSIONS = (
    select(func.aggregate_strings(col(Link.token) + ":" + cast(col(Book.version), String), " "))
    .join_from(Link, Book)
    .where(col(Link.token).in_(bindparam("tokens", expanding=True)), _LIVE)
)
_BOOK = select(_LOG).where(Book.id == bindparam("book"))
_LOCK_BOOK = _BOOK.with_for_update()
_UPDATE_BOOK = update(Book).where(col(Book.id) == bindparam("book"))
_IS_LIVE = select(Link.token).where(_THIS_LINK)
_EVENTS = (
    select(*(getattr(EventRow, name) for name in Row._fields))
    .where(_IN_BOOK, col(EventRow.seq).between(bindparam("first"), bindparam("last")))
    .order_by(col(EventRow.seq))
)
_HAS_KEY = select(EventRow.seq).where(_IN_BOOK, EventRow.key == bindparam("key"))
_ADD_EVENTS = insert(EventRow)


def find_link(db: Session, token: str, phone: str) -> tuple[LogHead, str, str | None, bool] | None:
    """Its book and role, whose the phone is, and whether the phone has been here before."""
    row = db.connection().execute(_FIND_LINK, {"token": token, "phone": phone}).first()
    return (_head(row[:-3]), row[-3], row[-2], row[-1]) if row else None


def versions(db: Session, tokens: Collection[str]) -> dict[str, int]:
    found = db.connection().scalar(_VERSIONS, {"tokens": list(tokens)}) or ""
    pairs = (each.split(":") for each in found.split())
    return {token: int(version) for token, version in pairs}


def find_book(db: Session, book_id: str) -> LogHead | None:
    row = db.connection().execute(_BOOK, {"book": book_id}).first()
    return _head(row) if row else None


def lock_book(db: Session, book_id: str) -> LogHead | None:
    """Lock a group before its sessions, or two writers could wait for each other."""
    row = db.connection().execute(_LOCK_BOOK, {"book": book_id}).first()
    return _head(row) if row else None


def is_live(db: Session, token: str) -> bool:
    return db.connection().scalar(_IS_LIVE, {"token": token}) is not None


def hold_group(db: Session, group_id: str) -> None:
    """Keep its sessions as they are until the transaction ends."""
    db.exec(select(Book.id).where(Book.group_id == group_id).with_for_update(read=True)).all()


def events_between(db: Session, book_id: str, first: int, last: int) -> Sequence[Row]:
    found = db.connection().execute(_EVENTS, {"book": book_id, "first": first, "last": last})
    return list(map(Row._make, found.all()))


def has_key(db: Session, book_id: str, key: str) -> bool:
    return db.connection().scalar(_HAS_KEY, {"book": book_id, "key": key}) is not None


def _upsert(db: Session, table: type[SQLModel]) -> sqlite.Insert | postgresql.Insert:
    return (sqlite if db.get_bind().dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def add_book(db: Session, group_id: str | None = None) -> LogHead:
    book = LogHead(secrets.token_hex(12), group_id, 0, "")
    db.exec(insert(Book).values(asdict(book)))
    return book


def add_book_once(db: Session, group_id: str | None, book_id: str) -> LogHead | None:
    """None if there is a book with this id already."""
    book = LogHead(book_id, group_id, 0, "")
    new = _upsert(db, Book).values(asdict(book)).on_conflict_do_nothing().returning(col(Book.id))
    return book if db.connection().scalar(new) else None


def set_group(db: Session, book: LogHead, group_id: str | None) -> None:
    db.connection().execute(_UPDATE_BOOK, {"book": book.id, "group_id": group_id})


def append(db: Session, book: LogHead, rows: Sequence[Row]) -> None:
    db.connection().execute(_ADD_EVENTS, [{"book_id": book.id, **row._asdict()} for row in rows])
    book.version, book.head = rows[-1].seq, rows[-1].mark()
    db.connection().execute(
        _UPDATE_BOOK, {"book": book.id, "version": book.version, "head": book.head}
    )


def add_link(db: Session, book_id: str, role: str) -> str:
    """A new link for this role, in place of any earlier one."""
    earlier = update(Link).where(col(Link.book_id) == book_id, col(Link.role) == role)
    db.exec(earlier.values(revoked=True))
    link = Link(token=secrets.token_urlsafe(18), book_id=book_id, role=role)
    db.add(link)
    db.flush()
    return link.token


def live_links(db: Session, book_id: str) -> dict[str, str]:
    """Tokens by role."""
    return dict(db.exec(select(Link.role, Link.token).where(Link.book_id == book_id, _LIVE)).all())


def links_ever(db: Session, book_id: str, role: str) -> Sequence[str]:
    return db.exec(select(Link.token).where(Link.book_id == book_id, Link.role == role)).all()


def books_in_group(db: Session, group_id: str, role: str) -> list[tuple[LogHead, str]]:
    query = select(_LOG, Link.token).join_from(Book, Link)
    found = db.exec(query.where(Book.group_id == group_id, Link.role == role, _LIVE))
    return [(_head(book), token) for book, token in found]


def put_visit(db: Session, phone: str, token: str, **changes: str | None) -> None:
    """In one statement, as a phone may open a link in two tabs at once."""
    values = {"at": datetime.now(UTC), **changes}
    new = _upsert(db, Visit).values(phone=phone, token=token, **values)
    db.exec(new.on_conflict_do_update(index_elements=["phone", "token"], set_=values))


def visited(db: Session, phone: str, roles: Sequence[str], most: int) -> list[tuple[Link, LogHead]]:
    found = db.exec(
        select(Link, _LOG)
        .join(Book, col(Book.id) == Link.book_id)
        .join(Visit, col(Visit.token) == Link.token)
        .where(Visit.phone == phone, col(Link.role).in_(roles), _LIVE)
        .order_by(col(Visit.at).desc())
        .limit(most)
    )
    return [(link, _head(book)) for link, book in found]


def delete_book(db: Session, book_id: str) -> None:
    """A group's sessions stay, on their own."""
    tokens = select(Link.token).where(Link.book_id == book_id)
    db.exec(tokens.with_for_update()).all()  # No new visit may slip in behind.
    db.exec(update(Book).where(col(Book.group_id) == book_id).values(group_id=None))
    db.exec(delete(Visit).where(col(Visit.token).in_(tokens)))
    db.exec(delete(Link).where(col(Link.book_id) == book_id))
    db.exec(delete(EventRow).where(col(EventRow.book_id) == book_id))
    db.exec(delete(Book).where(col(Book.id) == book_id))
