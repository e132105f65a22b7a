"""The backups that `lorum serve` makes by itself: one for each day on which something changed."""

import logging
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Engine

from companion.settings import SetupError
from companion.store import queries
from companion.store.backup import back_up
from companion.store.engine import StoreUnavailable, transaction
from companion.store.sqlite_file import beside

FOLDER = "backups"
MOST_KEPT = 14


class DailyBackups:
    def __init__(self, engine: Engine, database: Path) -> None:
        self._engine, self._database, self._folder = engine, database, database.parent / FOLDER
        self._backed_up: object = None  # The state of the files at the last backup.
        self._complaint = ""

    def back_up_if_due(self) -> None:
        target = self._folder / f"lorum-{datetime.now(UTC).astimezone():%Y-%m-%d}.sqlite3"
        try:
            state = self._state()
            if not target.exists() and state != self._backed_up and self._has_data():
                self._folder.mkdir(mode=0o700, exist_ok=True)
                back_up(self._engine, target)
                self._backed_up = state
                self._prune(target)
        except (OSError, SetupError, StoreUnavailable) as error:
            if (complaint := f"The backup {target.name} failed: {error}") != self._complaint:
                logging.getLogger(__name__).error(complaint)
                self._complaint = complaint

    def _state(self) -> object:
        files = (beside(self._database, suffix) for suffix in ("", "-wal"))
        return [(x.stat().st_mtime_ns, x.stat().st_size) for x in files if x.exists()]

    def _has_data(self) -> bool:
        with transaction(self._engine) as db:
            return queries.has_logs(db)

    def _prune(self, latest: Path) -> None:
        older = sorted(set(self._folder.glob("lorum-????-??-??.sqlite3")) - {latest})
        # A server that was stopped half-way has left a part of one.
        parts = (x for x in self._folder.glob("lorum-*.partial*") if latest.name not in x.name)
        for path in [*older[: 1 - MOST_KEPT], *parts]:
            path.unlink(missing_ok=True)
