"""Bringing a database up to this release: once, after a backup, and whole or not at all."""

import logging
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock
from sqlalchemy import Connection, Engine, exc, text

from companion.settings import NO_DATABASE, Settings, SetupError
from companion.store.backup import back_up
from companion.store.engine import first_line, open_engine, outages, read_only, transaction
from companion.store.sqlite_file import Watch, check_files

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 0x4C6F72756D


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def migrate(engine: Engine, data: Path | None = None, *, create: bool = True) -> None:
    """Bring the database up to date, after a backup.

    The backup goes beside a SQLite file, and for PostgreSQL into the data folder.
    """
    try:
        if engine.name == "sqlite":
            _migrate_sqlite(engine, Path(str(engine.url.database)), create)
        else:
            _upgrade(engine, data, create)
    except (exc.IntegrityError, exc.DataError, exc.ProgrammingError, OSError) as error:
        raise SetupError(f"Cannot set up the database: {first_line(error)}.") from None


def _migrate_sqlite(engine: Engine, path: Path, create: bool) -> None:
    if not create and not path.exists():
        raise SetupError(NO_DATABASE)
    check_files(path, writes=True)
    # A first look that can't change a byte. If it fails, the real connection will say why.
    with suppress(sqlite3.Error), closing(read_only(path)) as peek:
        for (revision,) in peek.execute("SELECT version_num FROM alembic_version").fetchall():
            is_latest(revision)
    # SQLite's own lock won't do: a change of journal mode doesn't wait for it.
    with FileLock(f"{path}.lock", mode=0o600):
        if not path.exists():
            path.touch(0o600)  # SQLite gives the files beside it the same mode.
        try:
            _upgrade(engine.execution_options(migrates=True), path.parent, create)
            with outages(), engine.raw_connection() as raw:
                raw.cursor().execute("PRAGMA journal_mode=WAL")
        finally:
            engine.dispose()  # That connection checks no foreign keys.
        Watch(engine, path)


def upgrade_copy(path: Path) -> None:
    """Upgrade a SQLite file that will be thrown away, and so needs no backup."""
    engine = open_engine(path)
    try:
        with transaction(engine.execution_options(migrates=True), writes=True) as db:
            if (revision := _revision(db)) and not is_latest(revision):
                _run_migrations(db)
    finally:
        engine.dispose()


def is_latest(revision: str | None) -> bool:
    """Whether the database has this release's revision. A newer one is refused."""
    known = [s.revision for s in ScriptDirectory.from_config(alembic_config()).walk_revisions()]
    if revision and revision not in known:
        raise SetupError(
            f"The database is from a newer release (schema {revision}), and was left untouched. "
            "Upgrade Lórum Companion, or restore an older backup."
        )
    return revision == known[0]


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(connection).get_current_revision()


def _upgrade(engine: Engine, data: Path | None, create: bool) -> None:
    with transaction(engine) as db:  # The usual start writes nothing, and waits for no writer.
        revision = _revision(db)
    if is_latest(revision):
        return
    if not revision and not create:
        raise SetupError(NO_DATABASE)
    with transaction(engine, writes=True) as connection:
        if engine.name == "postgresql":
            # A backup and a migration, ours or another process's, may take long.
            connection.execute(text("SET LOCAL lock_timeout = '30min'"))
            connection.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        revision = _revision(connection)
        if is_latest(revision):
            return
        if revision:
            _back_up_first(engine, data, revision)
        _run_migrations(connection)
        if engine.name == "sqlite" and connection.execute(text("PRAGMA foreign_key_check")).first():
            raise SetupError("The upgrade would break the database's references, and was undone.")


def _run_migrations(connection: Connection) -> None:
    config = alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _back_up_first(engine: Engine, data: Path | None, revision: str) -> None:
    suffix = "sqlite3" if engine.name == "sqlite" else "pgdump"
    name = f"backup-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}-schema-{revision}.{suffix}"
    try:
        target = Settings.from_environment(data).data_folder() / name
        back_up(engine, target)
    except SetupError as error:
        raise SetupError(f"The database needs a backup before its upgrade. {error}") from None
    logging.getLogger(__name__).warning("Upgrading the database. Its backup is %s", target)
