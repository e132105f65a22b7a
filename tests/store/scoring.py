"""Sessions to store, and what other processes do to them."""

import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from threading import Barrier

from sqlalchemy import text

from companion.evening import fold
from companion.evening.commands.base import Command
from companion.evening.events import EVENT, Entered, new_id
from companion.evening.topics import Seen
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.store import logs, migrate, queries
from companion.store.deleting import Deleting
from companion.store.engine import StoreUnavailable, transaction
from companion.store.evenings import Evenings
from companion.store.groups import Groups

EXAMPLES = Path(__file__).parents[1] / "examples"
EVERY_OUTCOME = EXAMPLES / "slovak-every-outcome.json"


def log_of(record: bytes):
    return events_from(read_record(record)).log


def start(sessions, group_id=None):
    """The scoring link of a new session with no rounds."""
    record = json.loads(EVERY_OUTCOME.read_bytes()) | {"rounds": []}
    return sessions.open(sessions.create(log_of(json.dumps(record).encode()), group_id))[0]


def erase(sessions, access):
    Deleting(sessions, Groups(sessions)).erase(access.token)


def small(made=True, entry_id=None):
    """Decides on the round that is due, so a stale view of the table gives the wrong forehand."""

    def decide(evening):
        due = evening.due_round()
        entry = replace(due, contract="small", bidder=due.forehand, tally={"made": made})
        return [Entered(id=entry_id or new_id(), entry=entry)]

    return decide


class Deciding(Command):
    def __init__(self, decide):
        self._decide = decide

    def decide(self, evening):
        return self._decide(evening)


def send(sessions, access, key, decide):
    """The session afterwards, and whether the key was new."""
    outcome = sessions.run(access, key, Deciding(decide), Seen())
    return outcome.after, not outcome.resent


def replayed(sessions, access):
    """The session from its rows alone."""
    with transaction(sessions.engine) as db:
        rows = queries.events_between(db, access.log_id, 1, 10**9)
        return fold.replay(logs.read(rows, EVENT))


def sql(sessions, statement):
    with transaction(sessions.engine, writes=True) as db:
        result = db.execute(text(statement))
        return result.all() if result.returns_rows else None


def row_counts(sessions):
    tables = ("book", "event", "link", "visit")
    return [sql(sessions, f"SELECT count(*) FROM {table}")[0][0] for table in tables]


def together(*calls):
    """Run each in a thread, all at once. Gives their results, or their exceptions."""
    barrier = Barrier(len(calls))

    def run(call):
        barrier.wait(60)
        return call()

    with ThreadPoolExecutor(len(calls)) as pool:
        futures = [pool.submit(run, call) for call in calls]
    return [future.exception() or future.result() for future in futures]


# In other processes


def open_store(database, data, migrations):
    usual, migrate.MIGRATIONS = migrate.MIGRATIONS, migrations
    try:
        Evenings(database, data).engine.dispose()
    finally:
        migrate.MIGRATIONS = usual


def save_rounds(database, token, writers):
    """A thread for each list of keys. Gives the keys called new, and the session as last seen."""
    sessions = Evenings(database)
    access, _ = sessions.open(token)

    def save(key):
        for _ in range(10):  # As a phone does when it is told that the database is busy.
            with suppress(StoreUnavailable):
                return send(sessions, access, key, small(entry_id=key))[1]
        raise AssertionError(f"{key} was never saved")

    with ThreadPoolExecutor(len(writers)) as pool:
        new = [key for keys in pool.map(lambda ks: list(filter(save, ks)), writers) for key in keys]
    seen = sessions.open(token)[1]
    sessions.engine.dispose()
    return new, seen.order
