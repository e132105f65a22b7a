"""Seating a large tournament, and how soon a save is on its board."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from threading import Thread
from time import perf_counter, sleep

from tools.benchmark.browser import Browser, WrongAnswer, hidden_fields
from tools.benchmark.report import Row, Stopwatch
from tools.benchmark.scoring import save
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor

PEOPLE, SITTINGS = 60, 3
MOST_SEATING_MS, MOST_BOARD_MS = 1000, 300


def _found(pattern: str, html: str) -> list[str]:
    if not (found := re.findall(pattern, html, re.S)):
        raise WrongAnswer(f"Nothing like {pattern} in {html[:2000]}")
    return [unescape(each) for each in found]


def _post(browser: Browser, path: str, fields: dict[str, str]) -> str:
    return browser.post(path, fields).expect(303).headers["Location"]


def _until_on_board(wall: Browser, board: str, phone: Visitor) -> float:
    """From Save until a waiting board has its new page."""
    before, shown = wall.get(board).text, list[tuple[float, str]]()
    news, state = (_found(f'data-{key}="([^"]+)"', before)[0] for key in ("news", "state"))

    def follow() -> None:
        wall.wait_for(f"{news}?held={state}").expect(200)
        text = wall.get(board).expect(200).text
        shown.append((perf_counter(), text))

    (waiting := Thread(target=follow)).start()
    sleep(0.1)
    began = perf_counter()
    save(phone, Stopwatch())
    waiting.join()
    if not shown or shown[0][1].count("Round 2 of") != before.count("Round 2 of") + 1:
        raise WrongAnswer("The board lacks the round.")
    return 1000 * (shown[0][0] - began)


def measure(folder: Path) -> Iterator[Row]:
    watch, waits = Stopwatch(), []
    with lorum(folder / "lorum") as server:
        browser = Browser(server.port)
        token = {"csrf_token": hidden_fields(browser.get("/new-group").text)["csrf_token"]}
        group = _post(browser, "/new-group", token | {"name": "Cup"})
        guests = {"guests": ",".join(f"Player {n}" for n in range(PEOPLE)), "sittings": "9"}
        drawn = _post(browser, f"{group}/night", token | guests)
        page = browser.get(drawn).text
        seats = {
            x: _found(f'name="{x}" value="([^"]*)"', page)
            for x in hidden_fields(page)
            if "table-" in x
        }
        browser.post(f"{group}/night", {**hidden_fields(page), **seats, "confirm": "1"}).expect(303)
        for _ in range(SITTINGS):
            for path in _found(r'href="(/s/[^"/]+)"', browser.get(f"{group}/tables").text):
                waits.append(
                    _until_on_board(browser, f"{group}/tournament", Visitor(server.port, path))
                )
                _post(browser, f"{path}/close", token)
            board = browser.get(f"{group}/tournament").text
            onward = _found(r'action="([^"]+/tournament/next[^"]+)"', board)[0]
            with watch.lap():
                browser.get(_post(browser, onward, token | {"seating": "anew", "at-once": "1"}))
    worst, waits = watch.worst(), sorted(waits)
    yield Row(
        f"Seating {PEOPLE} people anew, with the board after it",
        f"{watch.ms():.0f} ms, at worst {worst:.0f}",
        f"under {MOST_SEATING_MS:,} ms",
        worst < MOST_SEATING_MS,
    )
    yield Row(
        f"… from Save at one of their tables to the board ({len(waits)})",
        f"{waits[len(waits) // 2]:.0f} ms, at worst {waits[-1]:.0f}",
        f"at most {MOST_BOARD_MS} ms",
        waits[-1] <= MOST_BOARD_MS,
    )
