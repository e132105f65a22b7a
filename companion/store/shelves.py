"""The rulebooks that a phone has written, so that none is lost before it is played."""

from datetime import UTC, datetime

from sqlalchemy import Connection, Engine, delete, insert, select
from sqlmodel import col

from companion.store.engine import transaction
from companion.store.tables import Written

MOST_KEPT = 10


def _of(db: Connection, phone: str) -> list[Written]:
    query = select(Written).where(col(Written.phone) == phone).order_by(col(Written.at))
    return [Written(**row._asdict()) for row in db.execute(query)]


def put(db: Connection, phone: str, books: list[Written]) -> None:
    """Add books to a phone's shelf. One takes the place of another with its key."""
    by_key = {each.key: each for each in (*_of(db, phone), *books)}
    latest = sorted(by_key.values(), key=lambda each: each.at.replace(tzinfo=UTC))[-MOST_KEPT:]
    db.execute(delete(Written).where(col(Written.phone) == phone))
    for each in latest:
        db.execute(insert(Written).values(each.model_dump() | {"phone": phone}))


def copy(db: Connection, phone: str, to: str) -> None:
    put(db, to, _of(db, phone))


def keep(engine: Engine, phone: str, key: str, rulebook: str) -> None:
    with transaction(engine, writes=True) as db:
        put(db, phone, [Written(phone=phone, key=key, at=datetime.now(UTC), body=rulebook)])


def kept_by(engine: Engine, phone: str) -> list[str]:
    with transaction(engine) as db:
        return [each.body for each in _of(db, phone)]
