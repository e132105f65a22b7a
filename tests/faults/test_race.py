"""Eight phones on three server processes, all saving rounds in one session."""

from collections import Counter
from contextlib import ExitStack
from functools import partial
from itertools import pairwise
from threading import Barrier

import pytest

from tests.faults.stored import new_session, session_at
from tests.store.scoring import together
from tests.support.servers import PATIENCE_SECONDS, Server
from tools.benchmark.browser import Browser
from tools.benchmark.visitor import Visitor

WRITERS, ROUNDS_EACH, PROCESSES = 8, 1, 3


def save_rounds(writer, ports, path, start):
    """Its rounds are known by Anna's hearts. Gives how often another phone was first."""
    phone, beaten = Visitor(ports[writer % PROCESSES], path), 0
    elsewhere = Browser(ports[(writer + 1) % PROCESSES], phone.browser.cookies)
    hearts = {"hearts-p1": writer + 1, "hearts-p2": 7 - writer, "hearts-p3": 0, "hearts-p4": 0}
    mine = {**hearts, "leaf_ober": "p3", "acorn_ober": "p4"}
    start.wait(PATIENCE_SECONDS)
    for _ in range(ROUNDS_EACH):
        while True:
            action, fields = phone.play.next_round()
            # To two processes at once, as when a proxy or a phone gives up and sends again.
            sends = (
                partial(b.post, action, fields | mine, True) for b in (phone.browser, elsewhere)
            )
            statuses = [answer.status for answer in together(*sends)]
            assert statuses in ([200, 200], [409, 409])
            phone.show(phone.browser.get(path, htmx=True))
            if statuses == [200, 200]:
                break
            beaten += 1
            assert beaten <= (WRITERS - 1) * ROUNDS_EACH
    return beaten


@pytest.mark.thorough
def test_no_round_is_lost_or_doubled(settings, store):
    path, start = new_session(store), Barrier(WRITERS)
    with ExitStack() as running:
        ports = [running.enter_context(Server(settings)).port for _ in range(PROCESSES)]
        beaten = together(*(partial(save_rounds, n, ports, path, start) for n in range(WRITERS)))
        shown = [Visitor(port, path).play for port in ports]
    assert not [each for each in beaten if isinstance(each, BaseException)]
    assert sum(beaten) >= WRITERS - 1  # They did race.
    evening = session_at(store, path)
    rounds = [round_ for _, round_, _ in evening.rounds()]
    by_writer = Counter(round_.tally["hearts"]["p1"] - 1 for round_ in rounds)
    assert by_writer == dict.fromkeys(range(WRITERS), ROUNDS_EACH)
    assert all(later.dealer == earlier.forehand for earlier, later in pairwise(rounds))
    for play in shown:
        assert (play.rounds, play.balances) == (len(rounds), list(evening.final.balances.values()))
