"""`kill -9` while phones save, start sessions and import them.

For the long run: `KILLS=100 pytest --thorough -s tests/faults/test_kills.py`.
"""

import os
import sqlite3
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random
from threading import Event

import pytest

from tests.faults.stored import new_session, rounds_at
from tests.store.scoring import sql
from tests.support.servers import PATIENCE_SECONDS
from tools.benchmark import games
from tools.benchmark.browser import Browser, hidden_fields
from tools.benchmark.visitor import Visitor

KILLS = int(os.environ.get("KILLS", "3"))
MOST_WRITES = 500  # By one phone, between two kills.
IMPORTED_ROUNDS = 60


class Scorer:
    def __init__(self, port, path):
        self.phone = Visitor(port, path)
        self.browser = self.phone.browser
        self.form = self.phone.play.next_round()

    def write(self):
        """A form that got no answer is sent again as it was, as a phone does."""
        rounds = self.phone.play.rounds
        self.phone.show(self.browser.post(*self.form, htmx=True)).check(rounds + 1)
        self.form = self.phone.play.next_round()


class Starter:
    rounds = 0

    def __init__(self, port):
        self.browser, self.paths = Browser(port), []
        self.token = {"csrf_token": hidden_fields(self.browser.get("/new").text)["csrf_token"]}

    def send(self):
        names = {f"name-{n}": name for n, name in enumerate(games.PLAYERS.values(), 1)}
        return self.browser.post("/new", self.token | names | {"game": "slovak", "another": 1})

    def write(self):
        self.paths.append(self.send().expect(303).headers["Location"])


class Importer(Starter):
    rounds = IMPORTED_ROUNDS

    def send(self):
        # Each differs, or it would be imported only once.
        record = games.record(self.rounds)[:-1] + b', "meta": {"n": %d}}' % time.time_ns()
        return self.browser.upload("/import", self.token, "record", record)


def write_until_cut_off(writer, under_way):
    try:
        writer.browser.hang_up()
        writer.write()
    finally:
        under_way.set()
    with suppress(OSError, HTTPException):
        for _ in range(MOST_WRITES):
            writer.write()


def is_being_written(store):
    if store.engine.name != "sqlite":
        writers = "pg_stat_activity WHERE backend_xid IS NOT NULL AND datname = current_database()"
        return bool(sql(store, f"SELECT 1 FROM {writers}"))
    with closing(sqlite3.connect(store.engine.url.database, timeout=0)) as probe:
        try:
            probe.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return True
    return False


def kill_amid_writes(server, store, writers, delay):
    events = [Event() for _ in writers]
    with ThreadPoolExecutor(len(writers)) as pool:
        futures = list(map(pool.submit, [write_until_cut_off] * len(writers), writers, events))
        try:
            assert all(event.wait(PATIENCE_SECONDS) for event in events)
            time.sleep(delay)
            while not is_being_written(store):
                assert not all(each.done() for each in futures), [f.result() for f in futures]
                time.sleep(0.001)
        finally:
            server.kill()
    for future in futures:
        future.result()


def assert_none_is_half_written(store, in_play):
    books = sql(
        store,
        "SELECT id, version, (SELECT count(*) FROM event WHERE book_id = book.id),"
        " (SELECT count(*) FROM link WHERE book_id = book.id) FROM book",
    )
    for book_id, version, events, links in books:
        assert (events, links) == (version, 2)
        assert book_id in in_play or events - 1 in (0, IMPORTED_ROUNDS)


@pytest.mark.thorough
def test_what_was_acknowledged_is_there_once_and_nothing_by_half(server, store):
    scorers = [Scorer(server.port, new_session(store)) for _ in range(3)]
    in_play = {book_id for (book_id,) in sql(store, "SELECT id FROM book")}
    makers = [Starter(server.port), Importer(server.port)]
    random, seen = Random(1), Counter()
    for _ in range(KILLS):
        kill_amid_writes(server, store, scorers + makers, random.uniform(0, 0.15))
        server.start()
        assert_none_is_half_written(store, in_play)
        for scorer in scorers:
            unanswered = rounds_at(store, scorer.phone.path) - scorer.phone.play.rounds
            assert unanswered in (0, 1)
            seen["rounds stored but not acknowledged"] += unanswered
    for scorer in scorers:
        scorer.write()
        assert rounds_at(store, scorer.phone.path) == scorer.phone.play.rounds > KILLS
        seen["rounds"] += scorer.phone.play.rounds
    for maker in makers:
        assert {rounds_at(store, path) for path in maker.paths} == {maker.rounds}
        seen[f"sessions of {maker.rounds} rounds"] = len(maker.paths)
    if store.engine.name == "sqlite":
        assert sql(store, "PRAGMA integrity_check") == [("ok",)]
    print(f"{KILLS} kills on {store.engine.name}: {dict(seen)}")
