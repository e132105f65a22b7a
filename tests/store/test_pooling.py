"""A pooler refuses options at the start, and gives each transaction whichever session is free."""

import pytest

from companion.store.engine import transaction
from companion.store.evenings import Evenings
from tests.store.scoring import send, small, sql

pytestmark = pytest.mark.parametrize("database", ["postgresql"], indirect=True)


def timeouts(sessions, writes):
    with transaction(sessions.engine, writes=writes) as db:
        names = ("lock_timeout", "idle_in_transaction_session_timeout")
        return [db.exec_driver_sql(f"SHOW {name}").scalar() for name in names]


def test_nothing_outlasts_a_transaction(sessions, access):
    for number in range(8):  # psycopg would prepare a statement at its sixth use.
        send(sessions, access, f"form{number}", small())
    with sessions.engine.raw_connection() as raw:
        for leftovers in (
            "SELECT name FROM pg_settings WHERE source IN ('client', 'session')"
            " AND name <> 'transaction_isolation'",
            "SELECT statement FROM pg_prepared_statements",
            "SELECT objid FROM pg_locks WHERE locktype = 'advisory'",
        ):
            assert raw.cursor().execute(leftovers).fetchall() == []


@pytest.mark.parametrize("writes", [False, True])
def test_the_timeouts_hold_unless_the_address_has_its_own(sessions, database, writes):
    assert timeouts(sessions, writes) == ["5s", "1min"]
    own = Evenings(f"{database}&options=-clock_timeout%3D9s")
    assert timeouts(own, writes) == ["9s", "1min"]
    own.engine.dispose()


def test_a_session_that_pg_dump_has_used_still_finds_the_tables(sessions, access):
    sql(sessions, "SELECT set_config('search_path', '', false)")
    assert send(sessions, access, "form", small())[1]
