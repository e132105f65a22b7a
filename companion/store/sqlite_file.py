"""The files of a SQLite database: who may use them, and whether they still belong together."""

import os
from pathlib import Path
from threading import Lock
from time import monotonic
from typing import Any

from sqlalchemy import Connection, Engine, event

from companion.settings import SetupError, ownership
from companion.store.engine import DatabaseMoved

READS_TRUST_SECONDS = 0.25

_Identity = tuple[int, int]
_kept_open: dict[_Identity, int] = {}


def beside(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


def check_files(path: Path, *, writes: bool) -> None:
    """Name what SQLite would call "unable to open database file", or would not notice at all."""
    verb, mode = ("write to", os.R_OK | os.W_OK) if writes else ("read", os.R_OK)
    log = beside(path, "-wal")
    for file in (path, log, beside(path, "-shm")):
        if file.is_dir():
            raise SetupError(f"Cannot {verb} {file}: it is a folder.")
        if file.exists() and not os.access(file, mode):
            raise SetupError(f"Cannot {verb} {file}: Permission denied.{ownership(file)}")
    if has_stray_log(path):
        raise SetupError(
            f"{log} holds the latest saves of a database that is no longer at {path}. Put that "
            "database back, or use `lorum restore`, or delete the -wal file to give them up."
        )


def has_stray_log(path: Path) -> bool:
    """Whether a write-ahead log lies there without its database.

    SQLite would throw such a log away, or mix it into a database that it was not made for.
    """
    log = _stat(beside(path, "-wal"))
    return bool(log and log.st_size) and not _keeps_a_log(path)


def _stat(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except OSError:
        return None


def _identity(found: os.stat_result | None) -> _Identity | None:
    return (found.st_dev, found.st_ino) if found else None


def _keeps_a_log(path: Path) -> bool:
    """Whether its header says so. A database in use does, and a backup doesn't."""
    identity = _identity(_stat(path))
    if not identity:
        return False
    if os.name == "nt":
        with path.open("rb") as file:
            return file.read(20)[18:] == b"\2\2"
    # Closing it would let go of every lock that SQLite holds on the file in this process.
    if identity not in _kept_open:
        _kept_open[identity] = os.open(path, os.O_RDONLY)
    return os.pread(_kept_open[identity], 2, 18) == b"\2\2"


class Watch:
    """Stops an engine for as long as its files are not the ones that it opened.

    SQLite would go on saving into a deleted file, while new connections read its replacement.
    """

    def __init__(self, engine: Engine, path: Path) -> None:
        self._path, self._log_path = path, beside(path, "-wal")
        found = path.stat()
        self._file, self._written_at = _identity(found), found.st_mtime_ns
        self._log: _Identity | None = None
        self._connections, self._counting = 0, Lock()
        self._trusted_until = 0.0
        event.listen(engine, "do_connect", self._check)
        event.listen(engine, "connect", self._connected)
        event.listen(engine, "close", self._closed)
        event.listen(engine, "begin", self._begun, insert=True)  # Before the write lock is taken.

    def _connected(self, *_: Any) -> None:
        with self._counting:
            self._connections += 1
            self._log = self._log or _identity(_stat(self._log_path))

    def _closed(self, *_: Any) -> None:
        with self._counting:
            self._connections -= 1
            if not self._connections:  # The last one to close deletes the log.
                self._log = None

    def _begun(self, connection: Connection) -> None:
        if monotonic() >= self._trusted_until or connection.get_execution_options().get("writes"):
            self._check()

    def _check(self, *_: Any) -> None:
        if fault := self._fault():
            self._trusted_until = 0
            raise DatabaseMoved(
                f"{fault} while in use, so nothing is being saved. If it was only moved, move it "
                "back. Otherwise stop the server, run `lorum restore FILE`, and start it again."
            )
        self._trusted_until = monotonic() + READS_TRUST_SECONDS

    def _fault(self) -> str | None:
        found, log = _stat(self._path), self._log
        if not found:
            return f"{self._path} was moved or deleted"
        if _identity(found) != self._file:
            return f"{self._path} was replaced"
        if log and _identity(_stat(self._log_path)) != log:
            return f"{self._log_path} was moved or deleted"
        if log and found.st_mtime_ns != self._written_at:  # Most often by a checkpoint.
            if not _keeps_a_log(self._path):
                return f"{self._path} was written over"
            self._written_at = found.st_mtime_ns
        return None
