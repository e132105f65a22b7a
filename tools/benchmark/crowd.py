"""A hall of tables whose phones wait for news, redraw and save as their scripts do."""

import asyncio
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import quantiles
from time import monotonic

from tools.benchmark import games
from tools.benchmark.browser import Answer, WrongAnswer
from tools.benchmark.report import Row
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor
from tools.benchmark.wire import Wire

TABLES, PHONES = 250, 4
SECONDS, SAVE_EVERY = 120, 30
SAVES = SECONDS // SAVE_EVERY
ARRIVAL = 10  # Seconds before, in which the phones open their pages.
LAST_LOOK = 3  # Seconds more, in which the last round reaches the other phones.
PACE, NEWS_TIMEOUT, HTMX_TIMEOUT = 0.75, 26, 8
IDLE_TABLES = 5  # More, at which nobody saves.
MOST_IDLE_REQUESTS = 6  # In a minute.
NEWS, REDRAW, SAVE, SEEN = "news", "redraw", "save", "from Save to another phone's screen"
MOST_MS = {SAVE: 100, SEEN: 200}  # For the 95th percentile.


@dataclass
class Hall:
    began: float = field(default_factory=monotonic)
    ms: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    errors: Counter[str] = field(default_factory=Counter)
    idle_requests: int = 0  # Of the idle phone that made most.
    saved_at: dict[tuple[str, int], float] = field(default_factory=dict)

    async def until(self, second: float) -> None:
        await asyncio.sleep(self.began + second - monotonic())

    def note(self, kind: str, since: float) -> None:
        self.ms[kind].append(1000 * (monotonic() - since))


class Guest:
    def __init__(self, hall: Hall, phone: Visitor) -> None:
        self.hall, self.phone, self.wire = hall, phone, Wire(phone.browser)
        self.held = phone.play.version
        self.queue, self.requests, self.is_scorer = asyncio.Lock(), 0, False

    async def _send(
        self, kind: str, path: str, fields: Mapping[str, str] | None = None
    ) -> Answer | None:
        began, seconds = monotonic(), NEWS_TIMEOUT if kind == NEWS else HTMX_TIMEOUT
        self.requests += 1
        try:
            answer = await self.wire.send(path, seconds, fields, htmx=True, waits=kind == NEWS)
        except (OSError, EOFError) as error:
            self.hall.errors[f"{kind}: {type(error).__name__}"] += 1
            return None
        self.hall.note(kind, began)
        if answer.status not in (200, 204):
            self.hall.errors[f"{kind}: {answer.status}"] += 1
        return answer if answer.status == 200 else None

    def _draw(self, answer: Answer, rounds: int | None = None) -> None:
        play = self.phone.show(answer)
        self.held = play.version
        try:
            play.check(rounds or play.rounds)
        except WrongAnswer:
            self.hall.errors["wrong standings"] += 1

    async def follow(self, second: float) -> None:
        await self.hall.until(second)
        while True:
            asked_at = monotonic() - self.hall.began
            if await self._send(NEWS, f"{self.phone.path}/version?held={self.held}"):
                await self._redraw()
            else:
                await self.hall.until(asked_at + PACE)

    async def _redraw(self) -> None:
        before = self.held
        async with self.queue:
            if self.is_scorer:  # Its own save has drawn the page.
                return
            if answer := await self._send(REDRAW, self.phone.play.refresh):
                self._draw(answer)
        if self.held > before:
            self.hall.note(SEEN, self.hall.saved_at[self.phone.path, self.phone.play.rounds])

    async def score(self, second: float) -> None:
        self.is_scorer = True
        for number in range(SAVES):
            await self.hall.until(second + number * SAVE_EVERY)
            async with self.queue:
                rounds = self.phone.play.rounds + 1
                self.hall.saved_at[self.phone.path, rounds] = monotonic()
                if answer := await self._send(SAVE, *self.phone.play.next_round()):
                    self._draw(answer, rounds)


async def _play(phones: list[Visitor], idle_phones: list[Visitor]) -> Hall:
    hall, random = Hall(), Random(1)
    guests, idle = ([Guest(hall, phone) for phone in each] for each in (phones, idle_phones))
    following = [asyncio.create_task(x.follow(random.uniform(0, ARRIVAL))) for x in guests + idle]
    await asyncio.gather(
        *(guest.score(ARRIVAL + random.uniform(0, SAVE_EVERY)) for guest in guests[::PHONES]),
        hall.until(ARRIVAL + SECONDS + LAST_LOOK),
    )
    for task, guest in zip(following, guests + idle, strict=True):
        task.cancel()
        guest.wire.close()
    hall.idle_requests = max(guest.requests for guest in idle)
    return hall


def _seated(port: int, path: str) -> Visitor:
    phone = Visitor(port, path)
    phone.browser.hang_up()
    return phone


def allow_a_socket_each() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < soft < (needed := 3 * TABLES * PHONES):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))


def _spread(kind: str, times: list[float]) -> Row:
    cuts = quantiles(times, n=20)
    row = Row(f"… {kind} ({len(times):,})", f"p50 {cuts[9]:,.1f}, p95 {cuts[18]:,.1f} ms")
    if most := MOST_MS.get(kind):
        return row._replace(target=f"p95 at most {most:,} ms", met=cuts[18] <= most)
    return row


def measure(folder: Path) -> Iterator[Row]:
    data, last = folder / "lorum", games.USUAL_ROUNDS + SAVES
    paths = games.stored(data, games.USUAL_ROUNDS, TABLES)
    idle_paths = games.stored(data, 0, IDLE_TABLES)
    with lorum(data) as server:
        allow_a_socket_each()
        phones = [_seated(server.port, path) for path in paths for _ in range(PHONES)]
        idle = [_seated(server.port, path) for path in idle_paths]
        cpu, logged = server.cpu_seconds(), server.log.read_bytes()
        hall = asyncio.run(_play(phones, idle))
        load = (server.cpu_seconds() - cpu) / (monotonic() - hall.began)
        memory = server.mebibytes()
        hall.errors.update(server.log.read_bytes().removeprefix(logged).decode().splitlines())
    with games.store_in(data) as sessions:  # The server has been killed, and its cache with it.
        kept = [len(sessions.open(path.removeprefix("/s/"))[1].numbers) for path in paths]
    for error, count in hall.errors.most_common(10):
        print(f"{count} × {error}", file=sys.stderr)
    lost = sum(abs(last - rounds) for rounds in kept)
    behind = sum(phone.play.rounds != last for phone in phones)
    yield Row(
        f"{TABLES} tables of {PHONES} phones for {SECONDS} s",
        f"{hall.errors.total()} errors, {lost} of {TABLES * SAVES:,} rounds lost, "
        f"{behind} phones left behind",
        "no error, no lost round",
        not (hall.errors or lost or behind),
    )
    for kind in (REDRAW, SAVE, SEEN):
        if len(times := hall.ms[kind]) > 1:
            yield _spread(kind, times)
    a_minute = 60 * hall.idle_requests / (SECONDS + LAST_LOOK)
    yield Row(
        "… requests from an idle phone in a minute",
        f"{a_minute:.1f}",
        f"at most {MOST_IDLE_REQUESTS}",
        a_minute <= MOST_IDLE_REQUESTS,
    )
    yield Row("… the server", f"{load:.0%} of a core, {memory:.0f} MiB at the end")
