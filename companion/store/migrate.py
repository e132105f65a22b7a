"""Bringing a database up to this release."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Engine, text

from companion.store.engine import transaction

MIGRATIONS = Path(__file__).parent / "migrations"
_POSTGRES_LOCK = 0x4C6F72756D


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with transaction(engine, writes=True) as session:
        connection = config.attributes["connection"] = session.connection()
        if engine.name == "postgresql":
            connection.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _POSTGRES_LOCK})
        command.upgrade(config, "head")
    if engine.name == "sqlite":
        with engine.raw_connection() as raw:
            raw.cursor().execute("PRAGMA journal_mode=WAL")
