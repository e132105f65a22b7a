"""Timing, and the table of results."""

import os
import platform
import re
import sqlite3
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil

from companion.store.engine import CONNECTIONS


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""
    met: bool | None = None  # None for a figure that has no target.


class Stopwatch:
    def __init__(self, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._laps: defaultdict[object, list[float]] = defaultdict(list)

    @contextmanager
    def lap(self, *name: object) -> Iterator[None]:
        began = self._clock()
        yield
        self._laps[name].append(1000 * (self._clock() - began))

    def ms(self, *name: object) -> float:
        return median(self._laps[name])

    def worst(self, *name: object) -> float:
        return max(self._laps[name])


def in_turn(calls: Sequence[Callable[[], None]], times: int) -> None:
    """Each goes first equally often, so that a busy moment or a warm processor favours none."""
    for turn in range(times):
        first = turn % len(calls)
        for call in (*calls[first:], *calls[:first]):
            call()


def ratio_row(measure: str, larger: float, usual: float, most: float, unit: str = "ms") -> Row:
    result = f"{larger / usual:.2f}× ({larger:,.1f} against {usual:,.1f} {unit})"
    return Row(measure, result, f"at most {most}×", larger / usual <= most)


def table(rows: Iterable[Row]) -> str:
    verdicts = {True: "met", False: "**missed**", None: ""}
    lines = [f"| {r.measure} | {r.result} | {r.target} | {verdicts[r.met]} |" for r in rows]
    return "\n".join(["| Measure | Result | Target | Verdict |", "|---|---|---|---|", *lines])


def hardware() -> str:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.+)", info.read_text()) if info.exists() else None
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GiB, {platform.system()}; "
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, "
        f"uvicorn {version('uvicorn')} with {CONNECTIONS} threads."
    )
