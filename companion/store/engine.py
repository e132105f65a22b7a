"""Connections to SQLite or PostgreSQL, and their transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, event, exc, make_url
from sqlmodel import Session, create_engine

from companion.settings import SetupError

WAIT_SECONDS = 5


class StoreUnavailable(Exception):
    """The database is full, locked or away. The transaction may be tried again."""


def open_engine(database: str | Path) -> Engine:
    # Parameters stay out of error messages, which reach the log: links are among them.
    if isinstance(database, Path):
        engine = create_engine(
            URL.create("sqlite", database=str(database)),
            hide_parameters=True,
            connect_args={"timeout": WAIT_SECONDS},
        )
        event.listen(engine, "connect", _prepare_sqlite)
        event.listen(engine, "begin", _begin_sqlite)
        return engine
    try:
        url = make_url(database)
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise ValueError
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            hide_parameters=True,
            pool_pre_ping=True,
            connect_args={
                "connect_timeout": WAIT_SECONDS,
                "options": f"-c lock_timeout={WAIT_SECONDS}s",
            },
        )
    except (exc.ArgumentError, ValueError):
        raise SetupError("LORUM_DATABASE_URL must look like postgresql://user@host/name.") from None
    except ImportError:
        raise SetupError("PostgreSQL needs the extra: pip install '.[postgres]'") from None


def _prepare_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # `_begin_sqlite` opens the transactions.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes the lock before it reads, or what it read could be stale when it writes.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")


@contextmanager
def transaction(engine: Engine, *, writes: bool = False) -> Iterator[Session]:
    try:
        bind = engine.execution_options(writes=True) if writes else engine
        with Session(bind, expire_on_commit=False) as session:
            yield session
            if writes:
                session.commit()
    except (exc.OperationalError, exc.InterfaceError, exc.TimeoutError) as error:
        raise StoreUnavailable(str(getattr(error, "orig", error)).splitlines()[0]) from error
