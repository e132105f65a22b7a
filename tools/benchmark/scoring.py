"""The timed steps of a phone that keeps score. Each answer is checked once the clock stops."""

from tools.benchmark.report import Stopwatch
from tools.benchmark.visitor import Visitor


def save(phone: Visitor, watch: Stopwatch, *name: object, htmx: bool = True) -> None:
    """With htmx the POST answers with the standings. Without, a GET follows it."""
    rounds = phone.play.rounds
    action, fields = phone.play.next_round()
    with watch.lap(*name):
        answer = phone.browser.post(action, fields, htmx)
        if not htmx:
            answer = phone.browser.get(answer.expect(303).headers["Location"])
    phone.show(answer).check(rounds + 1)


def load(phone: Visitor, watch: Stopwatch, *name: object) -> None:
    rounds = phone.play.rounds
    with watch.lap(*name):
        answer = phone.browser.get(phone.path)
    phone.show(answer).check(rounds)
