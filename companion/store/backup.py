"""Copying a database as it is at one moment, while it is in use."""

import os
import shutil
import sqlite3
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, Engine

from companion.settings import SetupError, whole_file
from companion.store.engine import first_line, read_only
from companion.store.sqlite_file import beside, check_files


def back_up(engine: Engine, target: Path) -> None:
    """Copy the database. The file appears whole or not at all, and never in place of another."""
    if engine.name != "sqlite":
        _write(target, "", partial(_dump_postgres, engine.url))
        return
    path = Path(str(engine.url.database))
    with readable(path) as source:
        _write(target, f"{path} ", partial(copy_sqlite, source))


def _write(target: Path, source_name: str, fill: Callable[[Path], None]) -> None:
    try:
        if target.exists():
            raise SetupError(f"{target.name} exists already")
        with whole_file(target) as fresh:
            fill(fresh)
    except OSError as error:
        raise SetupError(f"Cannot back up to {target}: {error.strerror}.") from None
    except (sqlite3.Error, SetupError) as error:
        raise SetupError(f"Cannot back up {source_name}to {target}: {first_line(error)}.") from None


@contextmanager
def readable(path: Path) -> Iterator[Path]:
    """The file itself, or a private copy if it or its folder is read-only.

    Even to read a database, SQLite makes files beside it. Only a running server has them made.
    """
    check_files(path, writes=False)
    if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        yield path
        return
    with TemporaryDirectory(prefix="lorum-") as folder:
        copy = Path(folder, path.name)
        try:
            if beside(path, "-shm").exists() and beside(path, "-wal").exists():
                copy_sqlite(path, copy)
            else:
                _copy_idle(path, copy)
        except (OSError, sqlite3.Error, SetupError) as error:
            raise SetupError(f"Cannot read {path}: {first_line(error)}.") from None
        yield copy


def _copy_idle(path: Path, copy: Path) -> None:
    def state() -> dict[str, int]:
        files = {suffix: beside(path, suffix) for suffix in ("", "-wal", "-journal")}
        return {suffix: file.stat().st_mtime_ns for suffix, file in files.items() if file.exists()}

    before = state()
    for suffix in before:
        shutil.copyfile(beside(path, suffix), beside(copy, suffix))
    if state() != before:
        raise SetupError("it changed while it was being read. Try again")


def copy_sqlite(source: Path, target: Path) -> None:
    with closing(read_only(source)) as live, closing(sqlite3.connect(target)) as copy:
        # `backup` would wait for a lock for ever. A read gives up, or else fixes the moment.
        live.execute("BEGIN")
        live.execute("SELECT count(*) FROM sqlite_master")
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")  # One file, with no log beside it.
        if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
            raise SetupError("the database is damaged")


def _dump_postgres(url: URL, target: Path) -> None:
    from psycopg.conninfo import make_conninfo

    address = {**url.translate_connect_args(username="user", database="dbname"), **url.query}
    # Other users of the machine can read a command line.
    password = {"PGPASSWORD": str(address.pop("password"))} if "password" in address else {}
    command = ["pg_dump", "--no-password", "--format=custom", "--file", str(target), "--dbname"]
    try:
        done = subprocess.run(
            [*command, make_conninfo(**address)],
            env={**os.environ, **password},
            capture_output=True,
            text=True,
            errors="replace",
        )
    except FileNotFoundError:
        raise SetupError("pg_dump is not on PATH. Install PostgreSQL's client programs") from None
    if done.returncode:
        raise SetupError(done.stderr.strip() or "pg_dump failed")
