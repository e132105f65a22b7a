"""The tools still run, at their smallest. No figure is judged, and no peer is installed."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.settings import ASSETS, Settings
from tests.support.servers import Server
from tools import screenshots
from tools.benchmark import claims, club, crowd, games, growth, lengths, taps, tournament, weight

pytestmark = pytest.mark.thorough

SMALLEST = {
    "lengths": (lengths, {"OTHERS": 2, "SESSIONS": 1, "SAVES": 2, "LONG": 40}),
    "growth": (growth, {"USUAL_SESSIONS": 1, "TIMES": 2, "RUNS": 1, "SLOW_RUNS": 1}),
    "crowd": (
        crowd,
        {"TABLES": 1, "SECONDS": 2, "SAVE_EVERY": 2, "SAVES": 1, "ARRIVAL": 0, "LAST_LOOK": 1},
    ),
    "club": (club, {"LONG_HISTORY": 2, "CLUBS": [8], "NIGHTS": 1, "RESTARTS": 1, "PAYMENTS": 1}),
    "taps": (taps, {"ROUNDS": 1, "SLOWDOWN": 1, "LATENCY_MS": 0}),
    "tournament": (tournament, {"PEOPLE": 8, "SITTINGS": 1}),
    "weight": (weight, {}),
    "claims": (claims, {"DEALS": 30, "RUNS": 1}),
}


@pytest.mark.parametrize("name", SMALLEST)
def test_a_part_of_the_benchmark_gives_its_rows(name, tmp_path, monkeypatch):
    part, sizes = SMALLEST[name]
    monkeypatch.setattr(games, "USUAL_ROUNDS", 8)
    for constant, size in sizes.items():
        monkeypatch.setattr(part, constant, size)
    with ThreadPoolExecutor() as apart:  # The tests' browser may have an event loop in this thread.
        rows = apart.submit(lambda: list(part.measure(tmp_path))).result()
    assert rows
    if part is crowd:
        assert rows[0].result.startswith("0 errors, 0 of 1 rounds lost")


def test_the_crowd_asks_for_news_as_the_page_does():
    script = (ASSETS / "static/modules/news.js").read_text("utf-8")
    numbers = dict(re.findall(r"const (\w+) = (\d+);", script))
    assert int(numbers["PACE_MS"]) == 1000 * crowd.PACE
    assert int(numbers["HELD_PATIENCE_MS"]) == 1000 * crowd.NEWS_TIMEOUT


def test_the_readme_gets_a_row_of_different_screens(browser, tmp_path):
    with Server(Settings(tmp_path / "data")) as server:
        page = screenshots.started(browser, server.url)
        assert len(set(screenshots.first_round(page))) == 4
        page.close()
