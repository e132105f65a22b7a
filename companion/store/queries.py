"""Every statement that the app runs. Each works inside the caller's transaction."""

import secrets
from collections.abc import Collection, Sequence
from datetime import UTC, datetime

from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, and_, col, delete, select, update

from companion.store.tables import Book, EventRow, Link, Visit

_LIVE = col(Link.revoked).is_(False)


def find_link(db: Session, token: str, phone: str) -> tuple[Link, Book, Visit | None] | None:
    found = db.exec(
        select(Link, Book, Visit)
        .join(Book, col(Book.id) == Link.book_id)
        .outerjoin(Visit, and_(col(Visit.token) == Link.token, col(Visit.phone) == phone))
        .where(Link.token == token, _LIVE)
    ).first()
    return found and (found[0], found[1], found[2])


def versions(db: Session, tokens: Collection[str]) -> dict[str, int]:
    query = select(Link.token, Book.version).join(Book).where(col(Link.token).in_(tokens), _LIVE)
    return dict(db.exec(query).all())


def lock_book(db: Session, book_id: str) -> Book | None:
    """Lock a group before its sessions, or two writers could wait for each other."""
    return db.get(Book, book_id, with_for_update=True, populate_existing=True)


def is_live(db: Session, token: str) -> bool:
    return db.exec(select(Link.token).where(Link.token == token, _LIVE)).first() is not None


def hold_group(db: Session, group_id: str) -> None:
    """Keep its sessions as they are until the transaction ends."""
    db.exec(select(Book.id).where(Book.group_id == group_id).with_for_update(read=True)).all()


def events_between(db: Session, book_id: str, first: int, last: int) -> Sequence[EventRow]:
    query = select(EventRow).where(EventRow.book_id == book_id)
    return db.exec(
        query.where(col(EventRow.seq).between(first, last)).order_by(col(EventRow.seq))
    ).all()


def has_key(db: Session, book_id: str, key: str) -> bool:
    query = select(EventRow.seq).where(EventRow.book_id == book_id, EventRow.key == key)
    return db.exec(query).first() is not None


def add_book(db: Session, group_id: str | None = None) -> Book:
    book = Book(id=secrets.token_hex(12), group_id=group_id, version=0, head="")
    db.add(book)
    db.flush()
    return book


def append(db: Session, book: Book, rows: Sequence[EventRow]) -> None:
    db.add_all(rows)
    book.version, book.head = rows[-1].seq, rows[-1].mark()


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


def books_in_group(db: Session, group_id: str, role: str) -> Sequence[tuple[Book, str]]:
    query = select(Book, Link.token).join(Link)
    return db.exec(query.where(Book.group_id == group_id, Link.role == role, _LIVE)).all()


def put_visit(db: Session, phone: str, token: str, **changes: str | None) -> None:
    """In one statement, as a phone may open a link in two tabs at once."""
    values = {"at": datetime.now(UTC), **changes}
    insert = sqlite.insert if db.get_bind().dialect.name == "sqlite" else postgresql.insert
    new = insert(Visit).values(phone=phone, token=token, **values)
    db.exec(new.on_conflict_do_update(index_elements=["phone", "token"], set_=values))


def visited(
    db: Session, phone: str, roles: Sequence[str], most: int
) -> Sequence[tuple[Link, Book]]:
    return db.exec(
        select(Link, Book)
        .join(Book, col(Book.id) == Link.book_id)
        .join(Visit, col(Visit.token) == Link.token)
        .where(Visit.phone == phone, col(Link.role).in_(roles), _LIVE)
        .order_by(col(Visit.at).desc())
        .limit(most)
    ).all()


def delete_book(db: Session, book_id: str) -> None:
    """A group's sessions stay, on their own."""
    tokens = select(Link.token).where(Link.book_id == book_id)
    db.exec(tokens.with_for_update()).all()  # No new visit may slip in behind.
    db.exec(update(Book).where(col(Book.group_id) == book_id).values(group_id=None))
    db.exec(delete(Visit).where(col(Visit.token).in_(tokens)))
    db.exec(delete(Link).where(col(Link.book_id) == book_id))
    db.exec(delete(EventRow).where(col(EventRow.book_id) == book_id))
    db.exec(delete(Book).where(col(Book.id) == book_id))
