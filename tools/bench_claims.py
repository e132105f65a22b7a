"""Time the claim search on 1,000 seeded full deals: python tools/bench_claims.py"""

import random
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice, product

from companion.rules.cards import DECK, SUITS, deck_for, height, suit
from companion.rules.referee.claims import MAX_POSITIONS, Budget, Position, judge_within

DEALS = 1000
SEED = 1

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


def describe(position: Position) -> str:
    contract = "big" if position.wants_tricks else f"small, must_beat={position.must_beat}"
    hands = (" ".join(sorted(hand, key=DECK.index)) for hand in position.hands)
    return f"{contract}: {' | '.join(hands)}"


def main() -> None:
    times: list[float] = []
    searched: dict[Position, int] = {}
    kinds: Counter[str] = Counter()
    for position in islice(deals(random.Random(SEED)), DEALS):
        budget = Budget(MAX_POSITIONS)
        start = time.perf_counter()
        kinds[judge_within(position, budget).kind] += 1
        times.append(1000 * (time.perf_counter() - start))
        searched[position] = budget.spent
    hardest = max(searched, key=searched.__getitem__)
    print(f"{DEALS:,} full deals: " + ", ".join(f"{n} {kind}" for kind, n in kinds.most_common()))
    print(f"median {statistics.median(times):.1f} ms")
    print(f"p95    {statistics.quantiles(times, n=20)[-1]:.1f} ms")
    print(f"worst  {max(times):.1f} ms")
    print(f"most positions searched: {searched[hardest]:,} of a cap of {MAX_POSITIONS:,}")
    print(f"  in {describe(hardest)}")


if __name__ == "__main__":
    main()
