"""Saving a round against adding a bill in ihatemoney, and both servers' memory afterwards."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from tools.benchmark import games, scoring
from tools.benchmark.peer import Project, ihatemoney
from tools.benchmark.report import Row, Stopwatch, in_turn
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor

SIZES = (30, 300)
SAVES = 31  # They run from 15 below each size to 15 above.
TIMES_AS_FAST = 5


def _add_and_list(project: Project, watch: Stopwatch) -> None:
    with watch.lap("peer"):
        project.add_bill()
        answer = project.show_list()
    project.check(answer)


def _at(size: int, data: Path, port: int, project: Project) -> Iterator[Row]:
    before, watch = size - SAVES // 2 - 1, Stopwatch()
    project.fill_to(before)
    calls = [partial(_add_and_list, project, watch)]
    for path, htmx in zip(games.stored(data, 0, 2), (True, False), strict=True):
        phone = Visitor(port, path)
        for _ in range(before):
            scoring.save(phone, Stopwatch(), htmx=htmx)
        calls.append(partial(scoring.save, phone, watch, htmx, htmx=htmx))
    in_turn(calls, SAVES)
    theirs = watch.ms("peer")
    for htmx, how in ((True, "Save and standings"), (False, "The same with no script")):
        ours = watch.ms(htmx)
        yield Row(
            f"{how}, against ihatemoney, at {size}",
            f"{theirs / ours:.1f}× as fast ({ours:.1f} against {theirs:.1f} ms)",
            *((f"at least {TIMES_AS_FAST}×", theirs / ours >= TIMES_AS_FAST) if htmx else ()),
        )


def measure(folder: Path) -> Iterator[Row]:
    with ihatemoney(folder / "peer") as peer, lorum(folder / "lorum") as server:
        project = Project(peer.port)
        for size in SIZES:
            yield from _at(size, folder / "lorum", server.port, project)
        ours, theirs = server.mebibytes(), peer.mebibytes()
        result = f"{ours:.0f} against {theirs:.0f} MiB"
        yield Row("Server memory after that run", result, "below ihatemoney's", ours < theirs)
