"""Upgrades, tried with a later release that is made up here."""

import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect
from sqlmodel import SQLModel

from companion.settings import SetupError
from companion.store import migrate
from companion.store.engine import open_engine
from companion.store.evenings import Evenings
from tests.store.scoring import open_store, send, small, sql

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database", ["postgresql"], indirect=True)

HEAD = ScriptDirectory.from_config(migrate.alembic_config()).get_current_head()
LATER = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "later", "{head}"

def upgrade():
    op.create_table("later", sa.Column("id", sa.Integer()))
    op.execute("INSERT INTO later VALUES (1)")
    with op.batch_alter_table("book") as book:  # On SQLite this rebuilds a table that others cite.
        book.alter_column("head", nullable=True)
    {last_step}
"""


@pytest.fixture
def later_release(tmp_path, monkeypatch):
    def install(last_step="pass"):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions/later.py").write_text(LATER.format(head=HEAD, last_step=last_step))
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)
        return folder

    return install


def backups(settings):
    return sorted(settings.data.glob("backup-*"))


def assert_not_upgraded(sessions):
    assert sql(sessions, "SELECT * FROM alembic_version") == [(HEAD,)]
    assert "later" not in inspect(sessions.engine).get_table_names()


def test_the_tables_and_the_migrations_agree(sessions):
    with sessions.engine.connect() as connection:
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert compare_metadata(context, SQLModel.metadata) == []


@on_sqlite
def test_a_generated_migration_runs(sessions, later_release, open_sessions):
    later_release()
    config = migrate.alembic_config()
    with open_sessions().engine.begin() as config.attributes["connection"]:
        script = command.revision(config, "Back to the tables", autogenerate=True)
    assert "import sqlmodel" in Path(script.path).read_text()
    test_the_tables_and_the_migrations_agree(open_sessions())


@on_sqlite
def test_sqlite_is_durable_and_checks_references(sessions):
    pragmas = ("journal_mode", "synchronous", "foreign_keys")
    assert [sql(sessions, f"PRAGMA {name}")[0][0] for name in pragmas] == ["wal", 2, 1]


def test_processes_that_start_together_migrate_once(
    settings, database, open_sessions, later_release, in_four_processes
):
    in_four_processes(open_store, [(database, settings.data, migrate.MIGRATIONS)] * 4)
    assert not backups(settings)  # There was nothing to lose.
    in_four_processes(open_store, [(database, settings.data, later_release())] * 4)
    assert sql(open_sessions(), "SELECT * FROM later") == [(1,)]
    assert len(backups(settings)) == 1


def test_an_upgrade_keeps_the_sessions_and_a_backup_for_the_old_release(
    settings, database, sessions, access, open_sessions, later_release, monkeypatch
):
    saved, _ = send(sessions, access, "form", small())
    later_release()
    assert open_sessions().open(access.token)[1] == saved
    (backup,) = backups(settings)

    monkeypatch.undo()
    if isinstance(database, Path):
        restored = Evenings(backup)
    else:
        sql(sessions, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
        subprocess.run(["pg_restore", "--dbname", database, backup], check=True)
        restored = open_sessions()
    assert_not_upgraded(restored)
    assert restored.open(access.token)[1] == saved


def test_an_upgrade_that_fails_changes_nothing(sessions, access, open_sessions, later_release):
    later_release("op.execute('INSERT INTO book (id) VALUES (1)')")
    with pytest.raises(SetupError, match="Cannot set up the database"):
        open_sessions()
    assert_not_upgraded(sessions)
    assert send(sessions, access, "form", small())[1]


def test_an_upgrade_may_not_orphan_rows(sessions, access, open_sessions, later_release):
    later_release("op.execute('DELETE FROM book')")
    with pytest.raises(SetupError):
        open_sessions()
    assert_not_upgraded(sessions)


@on_postgres
@pytest.mark.parametrize("script", [None, "echo 'server version mismatch' >&2; exit 1"])
def test_no_upgrade_without_a_backup(
    settings, sessions, open_sessions, later_release, tmp_path, monkeypatch, script
):
    later_release()
    if script:
        (tmp_path / "pg_dump").write_text(f"#!/bin/sh\n{script}")
        (tmp_path / "pg_dump").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(SetupError, match="needs a backup.*" + ("mismatch" if script else "PATH")):
        open_sessions()
    assert_not_upgraded(sessions)
    assert not backups(settings)


def test_a_newer_database_is_refused(settings, sessions, open_sessions):
    sql(sessions, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(SetupError, match="newer release"):
        open_sessions()
    assert sql(sessions, "SELECT * FROM alembic_version") == [("9999",)]
    assert not backups(settings)


@on_sqlite
@pytest.mark.parametrize("left", ["closed", "crashed", "as a backup"])
def test_a_newer_sqlite_file_keeps_every_byte(sessions, database, tmp_path, left):
    sql(sessions, "UPDATE alembic_version SET version_num = '9999'")
    if left != "crashed":
        sessions.engine.dispose()
    if left == "as a backup":
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA journal_mode=DELETE")
    folder = shutil.copytree(database.parent, tmp_path / "newer")
    files = [folder / database.name, *folder.glob("*-wal")]
    assert len(files) == 1 + (left == "crashed")
    before = [file.read_bytes() for file in files]
    with pytest.raises(SetupError, match="newer release"):
        Evenings(files[0])
    assert [file.read_bytes() for file in files] == before


@on_postgres
def test_an_address_may_bring_options_of_its_own(database, postgres):
    postgres.execute("CREATE SCHEMA club", database)
    sessions = Evenings(f"{database}&options=-csearch_path%3Dclub")
    assert sql(sessions, "SELECT count(*) FROM club.book") == [(0,)]
    assert sql(sessions, "SHOW lock_timeout") == [("5s",)]
    assert not inspect(open_engine(database)).get_table_names()
