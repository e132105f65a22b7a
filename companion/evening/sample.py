"""A sample evening to look through: seeded deals, played and settled by the real rules."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from random import Random

from companion.evening.events import Closed, Entered, Event, Logged, Started
from companion.evening.fold import replay
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import BIG, REGULAR, SMALL
from companion.rules.entries import Round
from companion.rules.examples import NAMES
from companion.rules.house import SLOVAK, HouseRules
from companion.rules.simulate import play_at_random

_BIDS = {3: SMALL, 8: BIG, 11: SMALL}
_ROUNDS = 14


@cache
def sample_evening() -> Evening:
    random, rules, seats = Random(7), HouseRules(SLOVAK), tuple(NAMES)
    events: list[Event] = [
        Started(game=SLOVAK, players=NAMES, rules=rules.spelt_out(), people=seats, dealer="p4")
    ]
    for index in range(_ROUNDS):
        round_ = Round(contract=REGULAR, forehand=seats[index % len(seats)], seats=seats)
        if index in _BIDS:
            round_ = replace(round_, contract=_BIDS[index], bidder=random.choice(seats))
        events.append(
            Entered(id=f"r{index}", entry=play_at_random(RoundContext(round_, rules), random))
        )
    events.append(Closed())
    began = datetime(2026, 3, 6, 19, tzinfo=UTC)
    return replay(
        Logged(event, seq, began + timedelta(minutes=6 * seq))
        for seq, event in enumerate(events, 1)
    )
