"""Whether the counts of a tally can all be true at once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from companion.rules.cards import Card, in_deck_order
from companion.rules.entries import Player

# A rulebook made to be hard could search for hours. Past this, the table is taken at its word.
MOST_STEPS = 2_000

Wanted = Sequence[tuple[frozenset[Card], Mapping[Player, int]]]


def holdings(wanted: Wanted, seats: Sequence[Player]) -> Iterator[Counter[Player]]:
    """How many cards each player has, for each way of giving them their count of each set.

    Only the cards in several sets need placing: the others make up whatever remains.
    """
    left = {seat: [counts.get(seat, 0) for _, counts in wanted] for seat in seats}
    every = in_deck_order(frozenset().union(*(cards for cards, _ in wanted)))
    sets_of = (tuple(n for n, (cards, _) in enumerate(wanted) if card in cards) for card in every)
    shared = sorted((sets for sets in sets_of if len(sets) > 1), key=lambda x: (-len(x), x))
    placed: Counter[Player] = Counter()
    steps = count()

    def place(index: int, first_seat: int) -> Iterator[Counter[Player]]:
        if next(steps) > MOST_STEPS:
            yield Counter()
        elif index == len(shared):
            yield placed + Counter({seat: sum(left[seat]) for seat in seats})
        else:
            sets = shared[index]
            for at in range(first_seat, len(seats)):
                own = left[seats[at]]
                if all(own[n] > 0 for n in sets):
                    _move(own, sets, -1)
                    placed[seats[at]] += 1
                    # Cards that count alike are interchangeable, so they are tried in one order.
                    yield from place(
                        index + 1, at if shared[index + 1 : index + 2] == [sets] else 0
                    )
                    placed[seats[at]] -= 1
                    _move(own, sets, 1)

    return place(0, 0)


def _move(counts: list[int], sets: Sequence[int], by: int) -> None:
    for index in sets:
        counts[index] += by


def tricks_for(cards: Mapping[Player, int], size: int) -> Counter[Player]:
    """The fewest tricks that hold so many cards."""
    return Counter({player: -(-held // size) for player, held in cards.items()})
