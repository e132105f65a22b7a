"""A group's page and a payment, for a long history and for a large club."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from html import unescape
from pathlib import Path
from random import Random
from threading import Event, Thread

from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.accounts.money import Rate
from companion.store.groups import Groups
from tools.benchmark import games
from tools.benchmark.browser import Browser, WrongAnswer, hidden_fields
from tools.benchmark.report import Row, Stopwatch
from tools.benchmark.scoring import save
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor

LONG_HISTORY, NIGHTS = 500, 10
CLUBS = (12, 17, 60)  # Their members.
RESTARTS, PAYMENTS = 3, 7
CENT = Rate("EUR", Decimal("0.01"), 2)  # A tab in chips would not be on the page.
MOST_COLD_MS, MOST_MS, MOST_SLOWDOWN = 500, 300, 1.5


def _stored(data: Path, members: int, sessions: int, rounds: int) -> str:
    """A group in which nothing has been paid. Returns its path."""
    random, names = Random(members), [f"Member {number}" for number in range(members)]
    with games.store_in(data) as evenings:
        groups, token, group_id = Groups(evenings), "", None
        for number in range(sessions):
            first = 4 * number % members
            if first < 4:
                random.shuffle(names)
            people = (names * 2)[first : first + 4]
            text = games.record(rounds, closed=True).decode()
            for old, new in zip(games.PLAYERS.values(), people, strict=True):
                text = text.replace(json.dumps(old), json.dumps(new))
            record = json.loads(text)
            chips = random.randrange(1, 999)
            record["rounds"].append({"adjust": {people[0]: chips, people[1]: -chips}, "reason": ""})
            log = events_from(read_record(json.dumps(record).encode())).log
            log[0] = replace(log[0], event=log[0].event.model_copy(update={"rate": CENT}))
            session = evenings.create(log, group_id)
            if not token:
                token = groups.found("The club", evenings.open(session)[0])
                group_id = groups.open(token, "")[0].log_id
    return f"/g/{token}"


def _after_restart(folder: Path) -> Row:
    data, watch = folder / "history", Stopwatch()
    path = _stored(data, 4, LONG_HISTORY, games.USUAL_ROUNDS)
    for _ in range(RESTARTS):
        with lorum(data) as server:
            browser = Browser(server.port)
            with watch.lap():
                browser.get(path).expect(200)
    measure = f"A group of {LONG_HISTORY} sessions, as the first page after a restart"
    return Row(
        measure, f"{watch.ms():.0f} ms", f"at most {MOST_COLD_MS} ms", watch.ms() <= MOST_COLD_MS
    )


def _pay(browser: Browser, path: str, watch: Stopwatch) -> None:
    with watch.lap("page"):
        html = browser.get(path).expect(200).text
    form = re.search(r'<form method="post" action="([^"]+/pay\?[^"]+)"(.*?)</form>', html, re.S)
    if not form:
        raise WrongAnswer("Nothing is due.")
    with watch.lap("payment"):
        browser.post(unescape(form[1]), hidden_fields(form[2])).expect(303)
        after = browser.get(path).expect(200).text
    if form[1] in after:
        raise WrongAnswer("The payment is still due.")


def _club(folder: Path, members: int) -> Iterator[Row]:
    data, watch = folder / f"club-{members}", Stopwatch()
    path = _stored(data, members, NIGHTS * (members // 4), 5)
    other_table = games.stored(data, games.USUAL_ROUNDS)[0]
    with lorum(data) as server:
        browser, scorer, done = Browser(server.port), Visitor(server.port, other_table), Event()

        def keep_score(name: str, most: int) -> None:
            for _ in range(most):
                if done.wait(0.05):
                    return
                save(scorer, watch, name)

        browser.get(path)
        keep_score("alone", 15)
        beside = Thread(target=keep_score, args=("beside", 200))
        beside.start()
        for _ in range(PAYMENTS):
            _pay(browser, path, watch)
            done.wait(0.5)
        done.set()
        beside.join()
    page, payment = watch.ms("page"), watch.ms("payment")
    yield Row(
        f"{members} members: their page, and a payment with the page after it",
        f"{page:.0f} and {payment:.0f} ms",
        f"under {MOST_MS} ms",
        max(page, payment) < MOST_MS,
    )
    alone, slowed = watch.ms("alone"), watch.ms("beside")
    yield Row(
        "… a save at another table meanwhile",
        f"{slowed:.0f} ms against {alone:.0f} alone; at worst {watch.worst('beside'):.0f}",
        f"at most {MOST_SLOWDOWN}×",
        slowed <= MOST_SLOWDOWN * alone,
    )


def measure(folder: Path) -> Iterator[Row]:
    yield _after_restart(folder)
    for members in CLUBS:
        yield from _club(folder, members)
