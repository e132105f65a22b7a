"""The draw of a club night."""

from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.groups import table_draw
from companion.groups.table_draw import draw, fingerprint_of, table_sizes
from companion.rules.refusal import Refusal
from tests.support.records import quick

SEEDS = st.integers(0, 2**32)


def people(count):
    return [f"m{number}" for number in range(count)]


def history(came, random):
    return [random.sample([*came, "absent"], 4) for _ in range(random.randrange(40))]


def meetings(earlier):
    counted = Counter(pair for table in earlier for pair in permutations(table, 2))
    return lambda tables: sum(counted[pair] for each in tables for pair in combinations(each, 2))


def every_seating(came, sizes):
    if not sizes:
        yield []
        return
    for table in combinations(came, sizes[0]):
        for rest in every_seating([each for each in came if each not in table], sizes[1:]):
            yield [table, *rest]


@pytest.mark.parametrize(
    ("count", "sizes"),
    [
        (4, [4]),
        (5, [5]),
        (6, [3, 3]),
        (7, [4, 3]),
        (9, [4, 5]),
        (10, [4, 3, 3]),
        (11, [4, 4, 3]),
        (14, [4, 4, 3, 3]),
        (60, [4] * 15),
    ],
)
def test_tables_are_as_near_to_four_as_can_be(count, sizes):
    assert table_sizes(count) == sizes


def test_any_number_from_three_to_sixty_gets_tables():
    for count in range(3, 61):
        sizes = table_sizes(count)
        assert (sum(sizes), 3 <= min(sizes) <= max(sizes) <= 8) == (count, True)
        assert sum(size != 4 for size in sizes) <= count % 4
    for count in (0, 2, 61):
        with pytest.raises(Refusal, match="turnout"):
            table_sizes(count)


@quick(15)
@given(st.integers(4, 60), SEEDS)
def test_everyone_gets_one_seat(count, seed):
    came, random = people(count), Random(seed)
    tables = draw(came, history(came, random), random)
    assert sorted(person for table in tables for person in table) == sorted(came)
    assert sorted(map(len, tables)) == sorted(table_sizes(count))


@quick(20)
@given(st.integers(4, 12), SEEDS)
def test_up_to_twelve_no_other_seating_has_fewer_meetings(count, seed):
    came, random = people(count), Random(seed)
    earlier = history(came, random)
    cost = meetings(earlier)
    least = min(map(cost, every_seating(came, table_sizes(count))))
    assert cost(draw(came, earlier, random)) == least


@pytest.mark.parametrize("seed", range(4))
def test_the_search_for_a_large_club_finds_the_best_of_a_small_one(monkeypatch, seed):
    came, random = people(9 + seed), Random(seed)
    earlier = history(came, random)
    cost, best = meetings(earlier), draw(came, earlier, random)
    monkeypatch.setattr(table_draw, "MOST_TRIED_IN_FULL", 0)
    assert cost(draw(came, earlier, random)) == cost(best)


def test_sixty_people_play_six_nights_and_no_two_meet_twice():
    earlier, random = [], Random(1)
    for _ in range(6):
        tables = draw(people(60), earlier, random)
        assert meetings(earlier)(tables) == 0
        earlier += tables


@pytest.mark.parametrize("count", [8, 17])
def test_drawing_again_gives_other_tables(count):
    came, shown = people(count), []
    earlier = history(came, Random(5))
    for _ in range(4):
        shown.append(fingerprint_of(draw(came, earlier, Random(0), shown)))
    assert len(set(shown)) == 4


def test_one_table_drawn_again_gets_other_seats():
    came = people(4)
    drawn = [draw(came, [], Random(seed), [fingerprint_of([came])]) for seed in range(30)]
    assert {table[0] for (table,) in drawn} == set(came)
