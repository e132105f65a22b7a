"""Connections to SQLite or PostgreSQL, and their transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, exc, make_url

from companion.settings import SetupError

WAIT_SECONDS = 5
CONNECTIONS = 8
_NO_SUCH_TABLE = "42P01"

# Parameters stay out of error messages, which reach the log: links are among them.
_OPTIONS: dict[str, Any] = {
    "hide_parameters": True,
    "pool_size": CONNECTIONS,
    "max_overflow": 2,
    "pool_timeout": WAIT_SECONDS,
}


class StoreUnavailable(Exception):
    """The database is full, locked, damaged or away. The transaction may be tried again."""


class DatabaseMoved(StoreUnavailable):
    """Its file is no longer the one that was opened. Only whoever runs the server can mend that."""


def open_engine(database: str | Path) -> Engine:
    return _open_sqlite(database) if isinstance(database, Path) else _open_postgres(database)


def _open_sqlite(path: Path) -> Engine:
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, connect_args={"timeout": WAIT_SECONDS}, **_OPTIONS)
    event.listen(engine, "connect", _prepare_sqlite)
    event.listen(engine, "begin", _begin_sqlite)
    return engine


def _open_postgres(address: str) -> Engine:
    try:
        url = make_url(address)
        if url.get_backend_name() not in ("postgres", "postgresql"):
            raise ValueError
        # Neither side may wait long for one that has vanished. The address can override each.
        query = {
            "connect_timeout": str(WAIT_SECONDS),
            "tcp_user_timeout": "15000",
            "keepalives_idle": "10",
            **url.query,
        }
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=query),
            pool_pre_ping=True,
            # Behind a pooler, the next transaction may get a session that hasn't prepared them.
            connect_args={"prepare_threshold": None},
            isolation_level="REPEATABLE READ",  # A reader sees one moment, as on SQLite.
            **_OPTIONS,
        )
    except (exc.ArgumentError, ValueError):
        raise SetupError("LORUM_DATABASE_URL must look like postgresql://user@host/name.") from None
    except ImportError:
        raise SetupError("PostgreSQL needs the extra: pip install '.[postgres]'") from None
    settings = _local_settings(str(url.query.get("options", "")))
    event.listen(engine, "begin", lambda connection: connection.exec_driver_sql(settings))
    return engine


def _local_settings(own_options: str) -> str:
    """Set the time limits.

    For each transaction: poolers refuse them at the start, and share sessions among clients.
    """
    settings = {
        "lock_timeout": f"'{WAIT_SECONDS}s'",
        "idle_in_transaction_session_timeout": "'60s'",
    }
    chosen = {name: value for name, value in settings.items() if name not in own_options}
    chosen["search_path"] = "DEFAULT"  # pg_dump can leave it empty in a pooler's session.
    return "; ".join(f"SET LOCAL {name} TO {value}" for name, value in chosen.items())


def read_only(path: Path) -> sqlite3.Connection:
    """A connection that creates no database, and doesn't checkpoint one when it closes."""
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", WAIT_SECONDS, uri=True)


def _prepare_sqlite(connection: sqlite3.Connection, _record: Any) -> None:
    connection.isolation_level = None  # `_begin_sqlite` opens the transactions.
    for pragma in ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _begin_sqlite(connection: Connection) -> None:
    options = connection.get_execution_options()
    if options.get("migrates"):
        # SQLite alters a table by dropping it. This can't be set inside a transaction.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    # A writer takes the lock before it reads, or what it read could be stale when it writes.
    begin = "BEGIN IMMEDIATE" if options.get("writes") else "BEGIN"
    connection.connection.execute(begin)  # By the driver, which is several times as quick.


def _prepare_to_write(db: Connection) -> None:
    if db.dialect.name == "sqlite":
        db.execution_options(writes=True)
    else:  # Having waited for a row's lock, a writer must see what its holder wrote.
        db.execution_options(isolation_level="READ COMMITTED")


@contextmanager
def outages() -> Iterator[None]:
    """Turn what may pass, or be mended by whoever runs the server, into `StoreUnavailable`."""
    try:
        yield
    except (exc.IntegrityError, exc.DataError, exc.ProgrammingError) as error:
        if getattr(error.orig, "sqlstate", None) == _NO_SUCH_TABLE:  # Emptied, as for a restore.
            raise StoreUnavailable(first_line(error)) from error
        raise  # Faults of the statement: trying again won't help.
    except (exc.DBAPIError, exc.TimeoutError, sqlite3.Error) as error:
        raise StoreUnavailable(first_line(error)) from error


def first_line(error: Exception) -> str:
    """The error in the database's own words, without the statement."""
    return str(getattr(error, "orig", error)).strip().partition("\n")[0]


@contextmanager
def transaction(engine: Engine, *, writes: bool = False) -> Iterator[Connection]:
    with outages(), engine.connect() as db:
        if writes:
            _prepare_to_write(db)
        db.begin()
        yield db
        if writes:
            db.commit()
