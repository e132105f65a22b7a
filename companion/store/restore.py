"""Putting a backup in the place of the SQLite database, which is kept."""

import os
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from companion.settings import SQLITE_FILE, Settings, SetupError, whole_file
from companion.store.backup import copy_sqlite, readable
from companion.store.engine import first_line, read_only
from companion.store.links import GROUP, SCORE
from companion.store.migrate import is_latest
from companion.store.sqlite_file import beside, check_files, has_stray_log

WAIT_SECONDS = 1
_FOR_POSTGRES = (
    "To restore PostgreSQL, create an empty database, run `pg_restore --no-owner --dbname URL "
    "FILE`, and start the server with that URL as LORUM_DATABASE_URL."
)
_COUNT = "SELECT count(DISTINCT book_id) FROM link WHERE role = ?"


class RestoredCounts(NamedTuple):
    sessions: int
    groups: int
    kept: Path | None


def restore(settings: Settings, backup: Path) -> RestoredCounts:
    """Put a backup in the database's place.

    A backup of an older release stays as it is, for the server to upgrade when it starts.
    """
    if settings.database_url:
        raise SetupError(f"`lorum restore` is for SQLite. {_FOR_POSTGRES}")
    try:
        _check_kind(backup)
        path = settings.data_folder() / SQLITE_FILE
        lock = beside(path, ".lock")  # A server that is starting waits for it.
        with FileLock(lock, mode=0o600), whole_file(path) as fresh:
            with readable(backup) as source:
                copy_sqlite(source, fresh)
            sessions, groups = _checked(fresh)
            _refuse_if_in_use(path)
            if hasattr(os, "geteuid") and os.geteuid() == 0:  # Or the service couldn't open them.
                folder = path.parent.stat()
                for file in (fresh, lock):
                    os.chown(file, folder.st_uid, folder.st_gid, follow_symlinks=False)
            return RestoredCounts(sessions, groups, _set_aside(path))
    except (OSError, sqlite3.Error, SetupError) as error:
        cause = getattr(error, "strerror", None) or first_line(error)
        raise SetupError(f"Cannot restore {backup}: {cause.rstrip('.')}.") from None


def _check_kind(backup: Path) -> None:
    with backup.open("rb") as file:
        start = file.read(16)
    if start.startswith(b"PGDMP"):
        raise SetupError(f"it is a backup of PostgreSQL. {_FOR_POSTGRES}")
    if start != b"SQLite format 3\0":
        raise SetupError("it is not a backup. A record or a sheet goes to `lorum import`")


def _checked(copy: Path) -> tuple[int, int]:
    """How many sessions and groups it has, if it is sound."""
    with closing(read_only(copy)) as database:
        tables = {name for (name,) in database.execute("SELECT name FROM sqlite_master")}
        is_ours = tables >= {"alembic_version", "book", "event", "link", "visit"}
        revision = is_ours and database.execute("SELECT * FROM alembic_version").fetchone()
        if not revision:
            raise SetupError("it is not a database of Lórum Companion")
        is_latest(revision[0])
        if (
            database.execute("PRAGMA integrity_check").fetchall() != [("ok",)]
            or database.execute("PRAGMA foreign_key_check").fetchall()
        ):
            raise SetupError("the database is damaged")
        sessions, groups = (database.execute(_COUNT, [r]).fetchone()[0] for r in (SCORE, GROUP))
        return sessions, groups


def _refuse_if_in_use(path: Path) -> None:
    """Refuse if a server has the database open.

    Closing this connection also moves the log into the file, so that one file is kept.
    """
    if not path.exists() or has_stray_log(path):
        return
    check_files(path, writes=True)
    try:
        with closing(sqlite3.connect(path, WAIT_SECONDS)) as database:
            database.execute("PRAGMA locking_mode=EXCLUSIVE")  # Even an idle reader bars that.
            database.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:  # One too damaged to open is what a restore is for.
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise SetupError(f"{path} is in use. Stop the server first") from None


def _set_aside(path: Path) -> Path | None:
    kept = path.with_name(f"replaced-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.sqlite3")
    beside(path, "-shm").unlink(missing_ok=True)  # An index, which SQLite makes again.
    found = [suffix for suffix in ("", "-wal", "-journal") if beside(path, suffix).exists()]
    for suffix in found:
        beside(path, suffix).rename(beside(kept, suffix))
    return beside(kept, found[0]) if found else None
