"""Drawing tables and seats, so that those who have met least sit together."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import accumulate, combinations, pairwise
from random import Random

from companion.rules.cards import SEAT_COUNTS
from companion.rules.limits import MOST_AT_NIGHT, MOST_AT_TABLE
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS

MOST_TRIED_IN_FULL = 12  # They can sit at three tables in 5,775 ways.
MOST_SWAPS_WEIGHED = 150_000

Tables = list[list[str]]
_Split = list[list[int]]  # People by their place in the list of those who came.
_Met = list[list[int]]  # How often each has sat with each.


def check_turnout(count: int) -> None:
    least = min(SEAT_COUNTS)
    if not least <= count <= MOST_AT_NIGHT:
        raise Refusal("turnout", least=least, most=MOST_AT_NIGHT, total=count)


def table_sizes(count: int) -> list[int]:
    """As near to fours as can be. Of two ways that are as near, the one where fewer sit out."""
    check_turnout(count)
    ways = (
        [(count + index) // tables for index in range(tables)]
        for tables in range(count // min(SEAT_COUNTS), 0, -1)
    )
    allowed = (sizes for sizes in ways if max(sizes) <= MOST_AT_TABLE)
    best = min(allowed, key=lambda sizes: sum(abs(size - CHAIRS) for size in sizes))
    return sorted(best, key=lambda size: size != CHAIRS)


def in_order(ranked: Sequence[str], random: Random) -> Tables:
    """The first at the first table, and so on down, with their seats drawn by lot."""
    ends = pairwise(accumulate(table_sizes(len(ranked)), initial=0))
    return [random.sample(ranked[first:last], last - first) for first, last in ends]


def fingerprint_of(tables: Iterable[Iterable[str]]) -> str:
    """Equal for two draws that put the same people together."""
    return sha256(ascii(sorted(map(sorted, tables))).encode()).hexdigest()[:8]


def draw(
    came: Sequence[str],
    earlier: Iterable[Collection[str]],
    random: Random,
    turned_down: Collection[str] = (),
) -> Tables:
    """Each table in order of play. `earlier` tables are avoided, and so are draws `turned_down`.

    It has the fewest earlier meetings, summed over all who share a table: for up to twelve people
    of all draws, and for more of those that a bounded search finds.
    """
    sizes, people = table_sizes(len(came)), random.sample(came, len(came))
    met = _meetings(people, earlier)
    if len(people) <= MOST_TRIED_IN_FULL:
        found = list(_every_split(list(range(len(people))), sizes))
        random.shuffle(found)
    else:
        found = list(_improved_splits(met, sizes, random))
    found.sort(key=lambda split: sum(met[a][b] for each in split for a, b in combinations(each, 2)))

    def named(split: _Split) -> Tables:
        return [[people[index] for index in table] for table in split]

    best = next(
        (each for each in found if fingerprint_of(named(each)) not in turned_down), found[0]
    )
    tables = [random.sample(table, len(table)) for table in named(best)]
    return sorted(tables, key=lambda table: len(table) != CHAIRS)


def _meetings(people: Sequence[str], earlier: Iterable[Collection[str]]) -> _Met:
    sat_at: dict[str, set[int]] = {person: set() for person in people}
    for number, table in enumerate(earlier):
        for person in sat_at.keys() & table:
            sat_at[person].add(number)
    return [[0 if a == b else len(sat_at[a] & sat_at[b]) for b in people] for a in people]


def _every_split(people: list[int], sizes: list[int]) -> Iterator[_Split]:
    if not people:
        yield []
    for size in set(sizes):
        left = sizes.copy()
        left.remove(size)
        for others in combinations(people[1:], size - 1):
            rest = [person for person in people[1:] if person not in others]
            yield from ([[people[0], *others], *split] for split in _every_split(rest, left))


def _improved_splits(met: _Met, sizes: list[int], random: Random) -> Iterator[_Split]:
    """Random splits, each after swapping people for as long as that helps."""
    count = len(met)
    sweeps = MOST_SWAPS_WEIGHED // (count * (count - 1) // 2)
    while sweeps:
        order = random.sample(range(count), count)
        split = [order[first:last] for first, last in pairwise(accumulate(sizes, initial=0))]
        while sweeps:
            sweeps -= 1
            if not _swap(met, split):
                break
        yield split


def _swap(met: _Met, split: _Split) -> bool:
    """Weigh each swap between two tables once, and make those that help. Whether any did."""

    def meetings_with(table: list[int]) -> list[int]:
        return list(map(sum, zip(*(met[person] for person in table), strict=True)))

    at, helped = list(map(meetings_with, split)), False
    for one, other in combinations(range(len(split)), 2):
        for i in range(len(split[one])):
            for j, b in enumerate(split[other]):
                a = split[one][i]
                if at[one][b] + at[other][a] - 2 * met[a][b] < at[one][a] + at[other][b]:
                    split[one][i], split[other][j], helped = b, a, True
                    at[one], at[other] = meetings_with(split[one]), meetings_with(split[other])
    return helped
