"""Servers in processes of their own, on free loopback ports."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import NamedTuple

import psutil

from tools.benchmark.browser import PATIENCE_SECONDS

# Not the system's temporary folder, which may be in memory, where a durable write costs nothing.
WORKSHOP = Path(__file__).parents[2] / ".benchmark_cache"
LORUM = (sys.executable, "-m", "companion")


class Server(NamedTuple):
    port: int
    process: psutil.Process
    log: Path

    def mebibytes(self) -> float:
        return float(self.process.memory_info().rss / 2**20)

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))


@contextmanager
def serving(command: Sequence[str | Path], log: Path) -> Iterator[Server]:
    """The command must print its address."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("LORUM_")}
    with log.open("wb") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output)
    try:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(rb"http://127\.0\.0\.1:(\d+)\D", log.read_bytes())):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text('utf-8')}")
            time.sleep(0.05)
        yield Server(int(found[1]), psutil.Process(process.pid), log)
    finally:
        process.kill()
        process.wait()


def lorum(data: Path) -> AbstractContextManager[Server]:
    return serving([*LORUM, "serve", "--port", "0", "--data", data], data.with_suffix(".log"))
