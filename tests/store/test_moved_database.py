"""A database that is moved, replaced or deleted while in use takes no more saves."""

import os
import shutil
from unittest.mock import Mock

import pytest

from companion.settings import SetupError
from companion.store import sqlite_file
from companion.store.backup import back_up
from companion.store.engine import DatabaseMoved
from companion.store.sqlite_file import beside
from tests.store.scoring import erase, send, small, sql

pytestmark = [
    pytest.mark.parametrize("database", ["sqlite"], indirect=True),
    pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move a database in use."),
]


def empty_the_folder_and_put_it_in(database, backup):
    for file in database.parent.iterdir():
        file.unlink()
    shutil.copy(backup, database)


MISHAPS = {
    "deleted": (lambda database, _: database.unlink(), "sqlite3 was moved or deleted"),
    "folder moved": (lambda db, backup: db.parent.rename(f"{backup}s"), "was moved or deleted"),
    "emptied and filled": (empty_the_folder_and_put_it_in, "was replaced"),
    "moved over": (lambda database, backup: backup.replace(database), "was replaced"),
    "copied over": (lambda database, backup: shutil.copy(backup, database), "was written over"),
    "log deleted": (lambda database, _: beside(database, "-wal").unlink(), "-wal was moved"),
}


@pytest.fixture
def backup(sessions, access, tmp_path):
    back_up(sessions.engine, tmp_path / "backup")
    send(sessions, access, "since the backup", small())
    return tmp_path / "backup"


@pytest.mark.parametrize(("mishap", "cause"), MISHAPS.values(), ids=MISHAPS)
def test_nothing_is_saved_or_shown(sessions, access, database, backup, mishap, cause):
    mishap(database, backup)
    left = sorted(database.parent.glob("*"))
    # Holding the one connection, so that another must be made.
    with sessions.engine.connect(), pytest.raises(DatabaseMoved, match=cause):
        sessions.open(access.token)
    for call in (
        lambda: sessions.run(access, "form", Mock(), Mock()),
        lambda: sessions.open(access.token),
        lambda: sessions.stamps([access.token]),
        sessions.check_health,
    ):
        with pytest.raises(DatabaseMoved, match=cause):
            call()
    assert sorted(database.parent.glob("*")) == left


def test_every_save_checks_and_reads_only_now_and_then(sessions, access, database, monkeypatch):
    clock = [sqlite_file.monotonic() + 1]
    monkeypatch.setattr(sqlite_file, "monotonic", lambda: clock[0])
    sessions.check_health()
    away = database.rename(database.with_name("away"))
    sessions.check_health()
    with pytest.raises(DatabaseMoved):
        send(sessions, access, "form", small())

    away.rename(database)
    assert send(sessions, access, "form", small())[1]
    database.unlink()
    clock[0] += sqlite_file.READS_TRUST_SECONDS
    with pytest.raises(DatabaseMoved):
        sessions.check_health()


def test_sqlites_own_housekeeping_is_no_mishap(sessions, open_sessions, access):
    other = open_sessions()
    erase(other, other.open(other.copy(access, 1, "copy", {}))[0])  # Which rebuilds the file.
    assert send(sessions, access, "first", small())[1]
    for each in (other, sessions):
        each.engine.dispose()  # The last deletes the log.
    assert send(sessions, access, "second", small())[1]
    assert sql(sessions, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("mishap", ["deleted", "moved over"])
def test_a_log_that_is_left_behind_stops_the_next_start(
    sessions, open_sessions, database, backup, mishap
):
    MISHAPS[mishap][0](database, backup)
    sessions.engine.dispose()
    saves = beside(database, "-wal").read_bytes()
    with pytest.raises(SetupError, match="-wal holds the latest saves"):
        open_sessions()
    assert beside(database, "-wal").read_bytes() == saves
