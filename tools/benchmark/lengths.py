"""Whether Play and saving slow down in a long session, or beside many other sessions."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path

from companion.store import logs, queries
from companion.store.engine import transaction
from companion.store.links import SCORE, WATCH
from tools.benchmark import games, scoring
from tools.benchmark.report import Row, Stopwatch, in_turn, ratio_row
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor

SHORT, LONG = 30, 300
OTHERS = 10_000
SESSIONS, SAVES = 12, 12  # Of each length, and in each.
STEPS = {"Play page": scoring.load, "Save": scoring.save}


def _store_others(data: Path) -> None:
    """The rows that `Sessions.create` writes, made once and copied in one transaction."""
    log = games.log_of(games.USUAL_ROUNDS, closed=True)
    with games.store_in(data) as sessions, transaction(sessions.engine, writes=True) as db:
        rows: Sequence[queries.StoredEvent] = ()
        for number in range(OTHERS):
            book = queries.add_log(db)
            if rows:
                queries.append(db, book, rows)
            else:
                logs.write(db, book, log)
                rows = queries.events_between(db, book.id, 1, book.version)
            queries.add_link(db, book.id, WATCH)
            queries.put_visit(db, f"phone{number}", queries.add_link(db, book.id, SCORE))


def _play_on(phone: Visitor, watch: Stopwatch, *name: object) -> None:
    for step, take in STEPS.items():
        take(phone, watch, step, *name)


def measure(folder: Path) -> Iterator[Row]:
    _store_others(folder / "full")
    watch = Stopwatch()
    with lorum(folder / "empty") as empty, lorum(folder / "full") as full:
        for _ in range(SESSIONS):
            calls = []
            for (name, server), size in product(
                {"empty": empty, "full": full}.items(), (SHORT, LONG)
            ):
                [path] = games.stored(folder / name, size - SAVES // 2)
                calls.append(partial(_play_on, Visitor(server.port, path), watch, name, size))
            in_turn(calls, SAVES)
    for step in STEPS:
        long, short = (watch.ms(step, "empty", size) for size in (LONG, SHORT))
        yield ratio_row(f"{step} at {LONG} rounds, against {SHORT}", long, short, 1.5)
    for step, size in product(STEPS, (SHORT, LONG)):
        among, alone = (watch.ms(step, name, size) for name in ("full", "empty"))
        yield ratio_row(
            f"{step} at {size} rounds, with {OTHERS:,} other sessions", among, alone, 1.2
        )
