"""Whether a rulebook at the stated limits saves as fast as a built-in game."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

from companion.evening import fold
from companion.evening.commands.starting import Start
from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import own_rules
from companion.rules.judge import follow_plays
from companion.rules.limits import MOST_CONTRACTS, MOST_COUNTS
from companion.rules.simulate import play_at_random
from companion.rules.table.schedule import Schedule
from tools.benchmark import games, scoring
from tools.benchmark.browser import WrongAnswer
from tools.benchmark.report import Row, Stopwatch, in_turn, ratio_row
from tools.benchmark.servers import lorum
from tools.benchmark.visitor import Visitor

SESSIONS = 6
_SEATS = tuple(games.PLAYERS)
_CARDS = (["H*"], ["*O"], ["*K", "H*"], ["L*", "*O"], ["*A", "*K"], ["A*", "*A"], ["B*", "*U"])
_COUNTS = [*({"cards": cards} for cards in _CARDS), {"trick": "every"}][-MOST_COUNTS:]
_CONTRACT = {
    "play": "tricks",
    "counts": [
        {"key": f"count_{n}", "points": n, "may_double": True, **what}
        for n, what in enumerate(_COUNTS, 1)
    ],
    "all": {"taker": -8, "others": 8},
    "must_beat": True,
    "first_trick": ["*O"],
    "no_lead": {"cards": ["H*"], "until": "broken"},
    "must_discard": ["*K"],
}
RULES = own_rules(
    {
        "contracts": [
            {"key": f"c{n}", "name": f"Game {n}", **_CONTRACT} for n in range(MOST_CONTRACTS)
        ]
    }
)


class _Table:
    """A phone that enters the tallies of rounds played at random."""

    def __init__(self, phone: Visitor, seed: int) -> None:
        self.phone, self.random = phone, Random(seed)
        self.standing = ledger.opening(_SEATS, RULES)

    def save(self, watch: Stopwatch) -> None:
        dealt = Round(contract=f"c{self.phone.play.rounds}", forehand="p1", seats=_SEATS)
        played = play_at_random(RoundContext(dealt, RULES), self.random)
        tally = follow_plays(RoundContext(played, RULES)).tally()
        self.standing = ledger.settle(self.standing, replace(dealt, tally=tally)).after
        action, fields = self.phone.play.entry_form()
        for key, counts in tally.items():
            fields |= {f"own_{key}-{player}": str(counts.get(player, 0)) for player in _SEATS}
        with watch.lap("own"):
            answer = self.phone.browser.post(action, fields, True)
        if self.phone.show(answer).balances != list(self.standing.points.values()):
            raise WrongAnswer(f"{self.phone.play.balances}, not {self.standing.points}")


def measure(folder: Path) -> Iterator[Row]:
    watch = Stopwatch()
    start = Start(list(games.PLAYERS.values()), RULES, 4, Schedule(), points_only=True).decide()
    with lorum(folder) as server:
        for seed in range(SESSIONS):
            with games.store_in(folder) as sessions:
                own = Visitor(server.port, f"/s/{sessions.create(fold.stamped([start]))}")
            usual = Visitor(server.port, games.stored(folder, 0)[0])
            calls = [
                partial(_Table(own, seed).save, watch),
                partial(scoring.save, usual, watch, "usual"),
            ]
            in_turn(calls, MOST_CONTRACTS)
    measured = f"Save with {MOST_CONTRACTS} contracts of {MOST_COUNTS} counts, against Slovak"
    yield ratio_row(measured, watch.ms("own"), watch.ms("usual"), 1.5)
