"""A phone on the Play screen."""

import re
from dataclasses import dataclass
from html import unescape

from tools.benchmark import games
from tools.benchmark.browser import Answer, Browser, WrongAnswer, hidden_fields


def _found(pattern: str, html: str) -> str:
    found = re.search(pattern, html, re.DOTALL)
    if not found:
        raise WrongAnswer(f"Nothing like {pattern} in {html[:2000]}")
    return found[1]


@dataclass(frozen=True)
class PlayScreen:
    """What the screen shows."""

    html: str

    @property
    def version(self) -> int:
        return int(_found(r'data-version="(\d+)"', self.html))

    @property
    def refresh(self) -> str:
        return unescape(_found(r'data-refresh="([^"]+)"', self.html))

    @property
    def rounds(self) -> int:
        return int(_found(r"<h1[^>]*>\s*Round (\d+)", self.html)) - 1

    @property
    def balances(self) -> list[int]:
        tiles = _found(r'id="standings"(.*?)id="latest"', self.html)
        return [int(each.replace("−", "-")) for each in re.findall(r">([+−]?\d+)</b>", tiles)]

    def entry_form(self) -> tuple[str, dict[str, str]]:
        """Its address and its hidden fields."""
        form = _found(r'(<form id="entry".*?</form>)', self.html)
        return unescape(_found(r'action="([^"]+)"', form)), hidden_fields(form)

    def next_round(self) -> tuple[str, dict[str, str]]:
        action, fields = self.entry_form()
        return action, fields | games.form_of_round(self.rounds)

    def check(self, rounds: int) -> None:
        if (self.rounds, self.balances) != (rounds, games.balances_after(rounds)):
            raise WrongAnswer(f"Round {self.rounds} with {self.balances}, not round {rounds}")


class Visitor:
    def __init__(self, port: int, path: str) -> None:
        self.browser, self.path = Browser(port), path
        self.show(self.browser.get(path))

    def show(self, answer: Answer) -> PlayScreen:
        self.play = PlayScreen(answer.expect(200).text)
        return self.play
