"""`lorum backup`, and getting back from one."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from companion.settings import SQLITE_FILE, Settings
from companion.store.evenings import Evenings
from companion.store.restore import restore
from tests.store.scoring import EVERY_OUTCOME, replayed, send, small, start

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def restored(backup, database, request):
    """The steps that `lorum backup --help` gives."""
    if isinstance(database, Path):
        restore(elsewhere := Settings(backup.parent / "restored"), backup)
        return elsewhere.database()
    postgres = request.getfixturevalue("postgres")
    url = postgres.url(postgres.create_database())
    subprocess.run(["pg_restore", "--no-owner", "--dbname", url, backup], check=True)
    return url


def test_a_backup_taken_during_writes_restores_to_one_moment(lorum, database, tmp_path, request):
    live = Evenings(database)
    access = start(live)
    acknowledged, _ = send(live, access, "first", small())
    done = Event()

    def keep_writing():
        for n in range(2_000):
            if done.is_set():
                break
            send(live, access, f"form{n}", small())

    with ThreadPoolExecutor() as pool:
        writer = pool.submit(keep_writing)
        try:
            assert lorum("backup", tmp_path / "copy").exit_code == 0
        finally:
            done.set()
    writer.result()
    assert [path.name for path in tmp_path.glob("copy*")] == ["copy"]

    again = Evenings(restored(tmp_path / "copy", database, request))
    evening = again.open(access.token)[1]
    assert evening == replayed(again, access)  # The book's version is that of its last event.
    assert evening.version >= acknowledged.version
    assert evening.log == live.open(access.token)[1].log[: evening.version]
    assert send(again, access, "after", small())[1]


@on_sqlite
def test_a_backup_overwrites_nothing(lorum, refusal, database):
    path = lorum("import", EVERY_OUTCOME).stdout.split()[-1]
    assert "exists already" in refusal("backup", database)
    assert lorum("export", path).exit_code == 0


@on_sqlite
def test_a_backup_that_fails_leaves_no_file(lorum, refusal, database, tmp_path):
    assert "no database" in refusal("backup", tmp_path / "copy")
    assert not database.exists()
    lorum("import", EVERY_OUTCOME)
    assert "Cannot back up" in refusal("backup", tmp_path / "missing/copy")
    (tmp_path / "bad").mkdir()
    (tmp_path / "bad" / SQLITE_FILE).write_bytes(b"not a database" * 100)
    assert "not a database" in refusal("backup", tmp_path / "copy", "--data", tmp_path / "bad")
    assert not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_the_password_stays_off_the_command_line(lorum, database, tmp_path, monkeypatch):
    (tmp_path / "pg_dump").write_text('#!/bin/sh\necho "$PGPASSWORD: $*" > "$4"')
    (tmp_path / "pg_dump").chmod(0o755)
    url = database.replace("lorum@", "lorum:hush@")
    lorum("backup", tmp_path / "copy", LORUM_DATABASE_URL=url, PATH=str(tmp_path))
    password, arguments = (tmp_path / "copy").read_text().split(":", 1)
    assert password == "hush"
    assert "hush" not in arguments
