"""Uploaded sheets, kept for a day so that a preview has an address in every process."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import Engine

from companion.store import queries
from companion.store.engine import transaction
from companion.store.erasing import erase_deleted
from companion.store.links import Access, id_from, locked_through

KEPT_FOR = timedelta(days=1)
MOST_KEPT = 10  # For one group.


def keep(engine: Engine, group: Access, name: str, data: bytes) -> str:
    """Keep an upload, and return its id, which is the same for the same file."""
    key, now = id_from(group.log_id, name, data.hex()), datetime.now(UTC)
    with transaction(engine, writes=True) as db:
        log = locked_through(db, group)
        has_dropped = queries.drop_uploads(db, log.id, now - KEPT_FOR, MOST_KEPT - 1)
        queries.put_upload(db, key, log.id, now, name, data)
    if has_dropped:
        erase_deleted(engine)
    return key


def kept(engine: Engine, group: Access, key: str) -> tuple[str, bytes] | None:
    with transaction(engine) as db:
        return queries.upload(db, key, group.log_id) if key.isascii() and key.isalnum() else None
