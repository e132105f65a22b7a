"""Every outage is one error, stores nothing, and is over without a restart."""

from contextlib import ExitStack, contextmanager

import pytest
from sqlalchemy import event

from companion.evening.events import Entered
from companion.rules.entries import Adjustment
from companion.store import engine, queries
from companion.store.engine import StoreUnavailable, transaction
from tests.store.scoring import replayed, row_counts, send, small, sql, start

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    monkeypatch.setattr(engine, "WAIT_SECONDS", 1)


def many_pages(_evening):
    entry = Adjustment({"p1": 1, "p2": -1}, "x" * 400)
    return [Entered(id=f"a{n}", entry=entry) for n in range(40)]


def assert_recovers(sessions, access, decide=None):
    """The form that failed is not there, and goes through when it is sent again."""
    assert not sessions.open(access.token)[1].order
    saved, new = send(sessions, access, "form", decide or small())
    assert new
    assert saved.order
    assert saved == replayed(sessions, access)


@contextmanager
def sqlite_pragma(sessions, during, after):
    pragma = [during]
    event.listen(sessions.engine, "checkout", lambda raw, *_: raw.execute(f"PRAGMA {pragma[0]}"))
    yield
    pragma[0] = after


@contextmanager
def full_disk(sessions):
    if sessions.engine.name == "sqlite":
        with sqlite_pragma(sessions, "max_page_count=1", "max_page_count=1000000"):
            yield
        return
    # The server's own error, at the worst moment: the commit.
    sql(
        sessions,
        "CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql"
        " AS $$ BEGIN RAISE disk_full; END $$;"
        "CREATE CONSTRAINT TRIGGER no_room AFTER INSERT ON event INITIALLY DEFERRED"
        " FOR EACH ROW EXECUTE FUNCTION no_room()",
    )
    yield
    sql(sessions, "DROP TRIGGER no_room ON event")


def test_a_full_disk(sessions, access):
    before = row_counts(sessions)
    with full_disk(sessions):
        with pytest.raises(StoreUnavailable, match="full"):
            send(sessions, access, "form", many_pages)
        assert not sessions.open(access.token)[1].order
    assert row_counts(sessions) == before
    assert_recovers(sessions, access, many_pages)


def test_a_lock_that_is_held_too_long(sessions, open_sessions, access):
    with transaction(open_sessions().engine, writes=True) as db:
        queries.lock_log(db, access.log_id)
        with pytest.raises(StoreUnavailable, match="lock"):
            send(sessions, access, "form", small())
        assert open_sessions().open(access.token)  # Starting and reading need no lock.
    assert_recovers(sessions, access)


def test_every_connection_in_use(open_sessions, monkeypatch):
    monkeypatch.setitem(engine._OPTIONS, "pool_timeout", 0.01)
    sessions = open_sessions()
    access = start(sessions)
    with pytest.raises(StoreUnavailable), ExitStack() as held:
        for _ in range(100):
            held.enter_context(transaction(sessions.engine))
    assert_recovers(sessions, access)


@on_sqlite
def test_a_file_that_has_become_read_only(sessions, access):
    with sqlite_pragma(sessions, "query_only=ON", "query_only=OFF"):
        with pytest.raises(StoreUnavailable, match="readonly"):
            send(sessions, access, "form", small())
        sessions.remember(access.token, "phone")
    assert_recovers(sessions, access)


@on_sqlite
def test_a_damaged_file(sessions, access, database):
    sessions.engine.dispose()
    whole = database.read_bytes()
    database.write_bytes(whole[:4096] + b"\xff" * (len(whole) - 4096))
    with pytest.raises(StoreUnavailable, match="malformed"):
        sessions.open(access.token)
    sessions.engine.dispose()
    database.write_bytes(whole)
    assert_recovers(sessions, access)


@on_postgres
def test_a_restart_between_calls_goes_unnoticed(sessions, access, postgres):
    postgres.restart()
    assert_recovers(sessions, access)


@on_postgres
@pytest.mark.parametrize("mode", ["fast", "immediate"])
def test_a_shutdown_in_the_middle_of_a_write(sessions, access, postgres, mode):

    def decide(evening):
        postgres.stop(mode)
        return small()(evening)

    for call in (
        lambda: send(sessions, access, "form", decide),
        lambda: sessions.open(access.token),
        lambda: sessions.stamps([access.token]),
        sessions.check_health,
    ):
        with pytest.raises(StoreUnavailable) as caught:
            call()
        assert access.token not in str(caught.value)
    postgres.start()
    assert_recovers(sessions, access)
    assert sessions.stamps([access.token])


@on_postgres
def test_a_server_that_has_become_read_only(sessions, access, postgres):
    alter = f"ALTER DATABASE {sessions.engine.url.database} SET default_transaction_read_only ="
    postgres.execute(f"{alter} on")
    sessions.engine.dispose()
    with pytest.raises(StoreUnavailable, match="read-only"):
        send(sessions, access, "form", small())
    postgres.execute(f"{alter} off")
    postgres.restart()
    assert_recovers(sessions, access)


@on_postgres
def test_a_database_that_has_been_emptied(sessions, access):
    sql(sessions, "ALTER SCHEMA public RENAME TO away")
    for call in (lambda: send(sessions, access, "form", small()), sessions.check_health):
        with pytest.raises(StoreUnavailable, match="does not exist"):
            call()
    sql(sessions, "ALTER SCHEMA away RENAME TO public")
    assert_recovers(sessions, access)
