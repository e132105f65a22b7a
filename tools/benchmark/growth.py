"""Time and memory at ten times the usual size. In one process, so that no start-up hides them."""

import gc
import subprocess
import time
import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from flask import Flask

from companion.record.reading import read_record
from companion.record.report import text_report
from companion.settings import Settings
from companion.store.cache import EveningCache
from companion.store.groups import Groups
from companion.store.outlines import Outlines
from companion.web.app import build_app
from tools.benchmark import games
from tools.benchmark.browser import WrongAnswer
from tools.benchmark.report import Row, Stopwatch, in_turn
from tools.benchmark.servers import LORUM

USUAL_SESSIONS = 50  # A year of weekly evenings.
TIMES, MOST = 10, 12
RUNS, SLOW_RUNS = 21, 5

Work = Callable[[], object]


def _peak_kib(work: Work) -> float:
    gc.collect()
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1024
    finally:
        tracemalloc.stop()


def _compare(
    what: str, make: Callable[[int], Work], usual: int, runs: int, here: bool = True
) -> Row:
    """Of work done `here`, in this process, the processor's time and the memory can be had."""
    works = {size: make(size) for size in (TIMES * usual, usual)}
    watch = Stopwatch(time.process_time if here else time.perf_counter)

    def timed(size: int) -> None:
        gc.collect()  # Neither size pays for the other's garbage.
        with watch.lap(size):
            works[size]()

    for work in works.values():
        work()
    in_turn([partial(timed, size) for size in works], runs)
    figures = {("time", "ms"): [watch.ms(size) for size in works]}
    if here:
        figures["memory", "KiB"] = [_peak_kib(work) for work in works.values()]
    result = "; ".join(
        f"{name} {large / small:.1f}× ({large:,.1f} against {small:,.1f} {unit})"
        for (name, unit), (large, small) in figures.items()
    )
    met = all(large / small <= MOST for large, small in figures.values())
    return Row(f"{what}: {TIMES * usual} against {usual}", result, f"at most {MOST}×", met)


def _command(folder: Path, rounds: int) -> Work:
    file = folder / f"{rounds}.json"
    file.write_bytes(games.record(rounds))
    return partial(subprocess.run, [*LORUM, "score", file], check=True, capture_output=True)


def _score(rounds: int) -> Work:
    record = games.record(rounds)
    return lambda: text_report(read_record(record))


def _page(app: Flask, path: str, mark: bytes, count: int, cold: bool) -> Work:
    client = app.test_client()

    def show() -> None:
        if cold:
            evenings = app.extensions["evenings"]
            evenings.cache = EveningCache()
            evenings.outlines = Outlines(evenings.cache.fold)
            app.extensions["groups"] = Groups(evenings)
        answer = client.get(path)
        if answer.status_code != 200 or answer.data.count(mark) < count:
            raise WrongAnswer(f"{answer.status}, with fewer than {count} of {mark!r}")

    return show


def _sheet(folder: Path, cold: bool, rounds: int) -> Work:
    app = build_app(Settings(folder / f"sheet-{rounds}"))
    token = app.extensions["evenings"].create(games.log_of(rounds))
    return _page(app, f"/s/{token}/sheet", b"/rounds/", rounds, cold)


def _group(folder: Path, cold: bool, members: int) -> Work:
    app = build_app(Settings(folder / f"group-{members}"))
    sessions, groups = app.extensions["evenings"], app.extensions["groups"]
    log = games.log_of(games.USUAL_ROUNDS, closed=True)
    token = groups.found("The club", sessions.open(sessions.create(log))[0])
    group_id = groups.open(token, "")[0].log_id
    for _ in range(members - 1):
        sessions.create(log, group_id)
    return _page(app, f"/g/{token}", f"<td>{members}</td>".encode(), len(games.PLAYERS), cold)


def measure(folder: Path) -> Iterator[Row]:
    rounds = games.USUAL_ROUNDS
    command = partial(_command, folder)
    yield _compare("`lorum score`, rounds", command, rounds, SLOW_RUNS, here=False)
    yield _compare("The same without start-up", _score, rounds, RUNS)
    for state, cold in (("warm", False), ("cold", True)):
        sheet = partial(_sheet, folder / state, cold)
        yield _compare(f"Sheet, {state}, rounds", sheet, rounds, RUNS)
    for state, cold in (("warm", False), ("cold", True)):
        group, runs = partial(_group, folder / state, cold), SLOW_RUNS if cold else RUNS
        yield _compare(f"Group standings, {state}, sessions", group, USUAL_SESSIONS, runs)
