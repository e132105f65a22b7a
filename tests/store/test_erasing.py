"""What is deleted can't be read from SQLite's files, while they are still in use."""

from contextlib import closing
from random import Random
from unittest.mock import Mock

import pytest

from companion.evening.events import Entered
from companion.rules.entries import Adjustment
from companion.store import erasing, uploads
from companion.store.engine import read_only
from companion.store.groups import Groups
from tests.store.scoring import erase, send, sql, start

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def on_disk(database, text):
    return any(text.encode() in file.read_bytes() for file in database.parent.iterdir())


def test_a_session(sessions, access, database):
    assert on_disk(database, "Cyril")
    erase(sessions, access)
    assert not on_disk(database, "Cyril")
    assert not on_disk(database, access.token)
    assert sql(sessions, "PRAGMA busy_timeout") == [(5_000,)]


def test_a_group_and_its_old_uploads(sessions, access, database, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_KEPT", 1)
    groups = Groups(sessions)
    club = groups.open(groups.found("The Thursday Club", access), "")[0]
    uploads.keep(sessions.engine, club, "first.csv", b"Zdenka")
    assert on_disk(database, "Zdenka")
    uploads.keep(sessions.engine, club, "second.csv", b"Xaver")
    assert not on_disk(database, "Zdenka")
    assert on_disk(database, "Thursday")
    erase(sessions, club)
    assert not on_disk(database, "Thursday")
    assert not on_disk(database, "Xaver")


def test_what_a_backup_holds_up_is_erased_after_it(sessions, access, database, monkeypatch):
    monkeypatch.setattr(erasing, "Timer", timer := Mock())
    with closing(read_only(database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM event").fetchall()
        erase(sessions, access)
    assert on_disk(database, "Cyril")
    _, retry, arguments = timer.call_args.args
    retry(*arguments)
    assert not on_disk(database, "Cyril")
    assert timer.return_value.start.call_count == 1


@pytest.mark.thorough
def test_rows_that_sqlite_has_moved_between_pages(sessions, database):
    random, tables = Random(1), [start(sessions) for _ in range(40)]
    for step in range(1_200):
        number = random.randrange(len(tables))
        entry = Adjustment({"p1": 1, "p2": -1}, f"<table {number}>" + "x" * random.randrange(200))
        events = [Entered(id=f"a{step}", entry=entry)]
        send(sessions, tables[number], f"form{step}", lambda _, events=events: events)
    for number, access in enumerate(tables):
        assert on_disk(database, f"<table {number}>")
        erase(sessions, access)
        assert not on_disk(database, f"<table {number}>")
