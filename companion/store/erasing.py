"""Leaving nothing of deleted rows in SQLite's files.

`secure_delete` blanks a row itself. Its older copies stay in the write-ahead log, and now and then
in the unused part of a page that it was once moved from.
"""

import sqlite3
from contextlib import suppress
from threading import Timer
from weakref import WeakSet

from sqlalchemy import Engine

from companion.store.engine import WAIT_SECONDS, StoreUnavailable, outages

LARGEST_REBUILT_BYTES = 16 * 2**20  # Saves wait while the file is rebuilt,
PATIENCE_MS = 200  # and while this waits for readers.
RETRY_SECONDS = 2.0

_retrying: WeakSet[Engine] = WeakSet()


def erase_deleted(engine: Engine, *, rebuild: bool = True) -> None:
    """Wipe deleted rows from the file.

    What a long reader such as a backup holds up is done once it has finished.
    """
    if engine.name != "sqlite":
        return
    # With a full disk or a moved file there is nothing to wait for, and the deletion stands.
    with suppress(StoreUnavailable), outages(), engine.raw_connection() as raw:
        database = raw.driver_connection
        assert isinstance(database, sqlite3.Connection)
        size = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        if rebuild and database.execute(size).fetchall()[0][0] <= LARGEST_REBUILT_BYTES:
            with suppress(sqlite3.OperationalError):  # Emptying the log needs no room.
                database.execute("VACUUM")
        if not _empty_log(database) and engine not in _retrying:
            _retrying.add(engine)
            later = Timer(RETRY_SECONDS, _retry, [engine])
            later.daemon = True
            later.start()


def _empty_log(database: sqlite3.Connection) -> bool:
    database.execute(f"PRAGMA busy_timeout={PATIENCE_MS}")
    try:
        ((is_held_up, _, _),) = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        return not is_held_up
    finally:
        database.execute(f"PRAGMA busy_timeout={WAIT_SECONDS * 1000}")


def _retry(engine: Engine) -> None:
    _retrying.discard(engine)
    erase_deleted(engine, rebuild=False)
