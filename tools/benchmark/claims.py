"""The claim search before the first card, where it is largest."""

import gc
import random
import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from statistics import quantiles

from companion.rules.cards import SUITS, deck_for, height, suit
from companion.rules.referee.claims import MAX_POSITIONS, Budget, Position, judge_within
from tools.benchmark.report import Row

DEALS, RUNS = 1000, 5
SEED = 1
MOST_MS = 1000

# Smalls found by swapping cards for as long as the search grew, by whether there is a duty to
# beat: the hands, the bidder's first, and the leader.
HARDEST = {
    False: (
        "H8 HU L8 L9 A8 AU B7 BU | H7 HX HO HA A7 AK B9 BK"
        "| L7 LU LO LK A9 AO BX BA | H9 HK LX LA AX AA B8 BO",
        3,
    ),
    True: (
        "H7 H9 HX L7 L9 LU A8 BX | H8 HK LK A9 AU AA B7 BU"
        "| HU HO HA LO LA A7 AK BA | L8 LX AX AO B8 B9 BO BK",
        1,
    ),
}

# (wants_tricks, must_beat): big, and small with and without the duty to beat.
CONTRACTS = ((True, False), (False, True), (False, False))

# How many ranks of luck go into the bidder's cards: from a near-perfect hand to any hand at all.
LUCK = (2, 3, 4, 6, 100)


def deals(rng: random.Random) -> Iterator[Position]:
    for seats, (wants_tricks, must_beat), luck in cycle(product((3, 4), CONTRACTS, LUCK)):
        leaning = {name: rng.uniform(0, 3) for name in SUITS}  # for long suits and voids
        merit = {
            card: height(card) + leaning[suit(card)] + rng.uniform(0, luck)
            for card in deck_for(seats)
        }
        cards = sorted(merit, key=merit.__getitem__, reverse=wants_tricks)
        size = len(cards) // seats
        rest = rng.sample(cards[size:], len(cards) - size)
        hands = [cards[:size], *(rest[seat :: seats - 1] for seat in range(seats - 1))]
        yield Position(tuple(map(frozenset, hands)), 0, 0, (), wants_tricks, must_beat)


def _judged(position: Position) -> tuple[float, int]:
    """Milliseconds, and positions searched."""
    budget, began = Budget(MAX_POSITIONS), time.perf_counter()
    judge_within(position, budget)
    return 1000 * (time.perf_counter() - began), budget.spent


def measure(_folder: Path) -> Iterator[Row]:
    gc.collect()  # Else one claim pays for sweeping up after the other parts.
    for must_beat, (hands, leader) in HARDEST.items():
        held = tuple(frozenset(hand.split()) for hand in hands.split("|"))
        runs = sorted(_judged(Position(held, 0, leader, (), False, must_beat)) for _ in range(RUNS))
        ms, searched = runs[RUNS // 2]
        yield Row(
            f"The hardest claim found, {'with' if must_beat else 'without'} the duty to beat",
            f"{ms:,.0f} ms, for {searched:,} positions of a cap of {MAX_POSITIONS:,}",
            f"at most {MOST_MS:,} ms",
            ms <= MOST_MS,
        )
    times = [_judged(position)[0] for position in islice(deals(random.Random(SEED)), DEALS)]
    cuts = quantiles(times, n=20)
    yield Row(
        f"Claims in {DEALS:,} full deals",
        f"p50 {cuts[9]:.1f}, p95 {cuts[18]:.1f}, at worst {max(times):,.0f} ms",
        f"at most {MOST_MS:,} ms",
        max(times) <= MOST_MS,
    )
