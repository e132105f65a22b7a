"""Copying a database as it is at one moment, while it is in use."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from sqlalchemy import URL, Engine

from companion.settings import SetupError, whole_file
from companion.store.engine import first_line, read_only


def back_up(engine: Engine, target: Path) -> None:
    """The file appears whole or not at all, and never in place of another."""
    try:
        if target.exists():
            raise SetupError("it exists already")
        with whole_file(target) as partial:
            if engine.name == "sqlite":
                _copy_sqlite(Path(str(engine.url.database)), partial)
            else:
                _dump_postgres(engine.url, partial)
    except (OSError, sqlite3.Error, SetupError) as error:
        cause = getattr(error, "strerror", None) or first_line(error)
        raise SetupError(f"Cannot back up to {target}: {cause}.") from None


def _copy_sqlite(source: Path, target: Path) -> None:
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
