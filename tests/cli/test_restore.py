"""`lorum restore`."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.store import restore
from companion.store.evenings import Evenings
from tests.store.scoring import EVERY_OUTCOME, start

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("releases/*/*.sqlite3"))
pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


@pytest.fixture
def backup(tmp_path):
    return Path(shutil.copy(RELEASES[-1] / "lorum.sqlite3", tmp_path / "backup"))


@pytest.fixture
def running(database):
    sessions = Evenings(database)
    yield sessions
    sessions.engine.dispose()


@pytest.fixture
def path(running):
    """Of a session that no backup has. The server is stopped."""
    token = start(running).token
    running.engine.dispose()
    return f"/s/{token}"


def kept_by(result):
    assert result.exit_code == 0, result.stderr
    return Path(result.stdout.partition("kept as ")[2].strip())


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
def test_each_releases_backup_restores_into_a_new_folder(lorum, release, backup, tmp_path):
    shutil.copy(release / "lorum.sqlite3", backup)
    result = lorum("restore", backup, "--data", tmp_path / "new")
    assert (result.exit_code, "kept" in result.stdout) == (0, False)
    sessions = json.loads((release / "expected.json").read_bytes())
    assert f"Sessions: {len(sessions)}." in result.stdout
    for name, session in sessions.items():
        exported = lorum("export", session["links"]["session"], "--data", tmp_path / "new").stdout
        was = json.loads((release / f"{name}.json").read_bytes())
        assert json.loads(exported)["rounds"] == was["rounds"]
    assert backup.read_bytes() == (release / "lorum.sqlite3").read_bytes()


def test_what_it_replaces_is_kept_and_restores_in_turn(lorum, refusal, path, backup):
    kept = kept_by(lorum("restore", backup))
    assert "no session" in refusal("export", path)
    lorum("restore", kept, "--data", backup.parent / "again")
    assert lorum("export", path, "--data", backup.parent / "again").exit_code == 0


def test_saves_that_a_crash_left_in_the_log_are_kept(lorum, running, database, backup, tmp_path):
    token = start(running).token
    crashed = shutil.copytree(database.parent, tmp_path / "crashed")
    kept = kept_by(lorum("restore", backup, "--data", crashed))
    assert list(crashed.glob("replaced-*")) == [kept]
    assert Evenings(kept).open(token)


def test_a_log_without_its_database_is_set_aside(lorum, running, database, backup, tmp_path):
    start(running)
    folder = shutil.copytree(database.parent, tmp_path / "left")
    (folder / database.name).unlink()
    assert kept_by(lorum("restore", backup, "--data", folder)).name.endswith("-wal")
    assert start(Evenings(folder / database.name))


def test_a_damaged_database_is_replaced_and_kept(lorum, database, backup):
    database.write_bytes(b"not a database" * 100)
    assert kept_by(lorum("restore", backup)).read_bytes() == b"not a database" * 100
    assert start(Evenings(database))


def test_it_refuses_beside_an_idle_server(refusal, running, database, backup, monkeypatch):
    monkeypatch.setattr(restore, "WAIT_SECONDS", 0)
    running.check_health()
    assert f"{database} is in use" in refusal("restore", backup)
    assert start(running)


def test_a_bad_file_changes_nothing(refusal, path, database, backup, tmp_path):
    def changed(statement):
        copy = Path(shutil.copy(backup, tmp_path / "changed"))
        with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
            connection.execute(statement)
        return copy.read_bytes()

    whole, before = backup.read_bytes(), database.read_bytes()
    for content, cause in [
        (b"", "not a backup"),
        (EVERY_OUTCOME.read_bytes(), "lorum import"),
        (b"PGDMP\1\16", "pg_restore"),
        (whole[: len(whole) // 2], "malformed"),
        (whole[:-4096] + b"\xff" * 4096, "malformed"),
        (changed("DELETE FROM book"), "damaged"),
        (changed("DROP TABLE event"), "not a database of Lórum"),
        (changed("UPDATE alembic_version SET version_num = '9999'"), "newer release"),
    ]:
        backup.write_bytes(content)
        line = refusal("restore", backup)
        assert line.startswith(f"Error: Cannot restore {backup}: ") and cause in line, line
    assert "No such file" in refusal("restore", tmp_path / "missing")
    assert database.read_bytes() == before
    assert {file.suffix for file in database.parent.iterdir()} <= {".sqlite3", ".lock"}


def test_for_postgres_it_says_what_to_do(refusal, backup):
    assert "pg_restore" in refusal("restore", backup, LORUM_DATABASE_URL="postgresql:///lorum")


def test_the_file_is_private_and_belongs_to_the_folders_owner(lorum, database, backup):
    if os.name != "posix":
        pytest.skip("Windows has no owners of this kind.")
    if os.geteuid() == 0:
        shutil.chown(database.parent, "nobody")
    lorum("restore", backup)
    assert {file.owner() for file in database.parent.iterdir()} == {database.parent.owner()}
    assert database.stat().st_mode & 0o777 == 0o600
