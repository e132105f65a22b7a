"""Who deals, who sits out, and what the schedule calls for."""

from collections import Counter

import pytest

from companion.evening import events as e
from companion.rules.entries import Foul, Lead, Trick
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import LISTS, Schedule
from tests.evening.memory import InMemory, big

ORDERS = ["series", "moving", "fourfold"]


def play(table, count=1, **keys):
    """Play the rounds that are due, each ending in a foul, and return them."""
    ids = [table.play(foul=Foul(table.due().forehand), **keys) for _ in range(count)]
    return [table.evening.slots[entry_id].entry for entry_id in ids]


def turn(round_):
    return round_.contract, round_.forehand


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize(
    ("between", "length"),
    [(LISTS["eight"], 32), (LISTS["six"], 24), (LISTS["full"], 48), ((), 16), (("train",), 20)],
)
def test_everyone_is_forehand_once_in_every_contract(between, length, order):
    table = InMemory("hungarian", dealer="b", schedule=Schedule(between, order))
    rounds = play(table, length)
    contracts = ["no_hearts", "obers", "no_tricks", *between, "lorum"]
    assert sorted(map(turn, rounds)) == sorted((key, p) for key in contracts for p in "abcd")
    assert (turn(rounds[0]), table.evening.in_play) == (("no_hearts", "c"), None)


@pytest.mark.parametrize(
    ("order", "forehands", "second"),
    [
        ("series", "aaaaaabb", "obers"),
        ("moving", "abcdabbc", "obers"),
        ("fourfold", "abcdabcd", "no_hearts"),
    ],
)
def test_the_three_orders(order, forehands, second):
    rounds = play(InMemory("hungarian", schedule=Schedule(LISTS["six"], order)), 8)
    assert ("".join(r.forehand for r in rounds), rounds[1].contract) == (forehands, second)


@pytest.mark.parametrize("between", [("train", "train"), ("lorum",)])
def test_a_list_holds_optional_contracts_once(between):
    with pytest.raises(Refusal, match="contract_twice"):
        InMemory("hungarian", schedule=Schedule(between))


def test_a_turn_skipped_or_played_early_is_not_asked_for():
    table = InMemory("hungarian")
    table.do(e.Skipped(contract="no_hearts", seat=0))
    play(table, contract="no_tricks")
    assert [r.contract for r in play(table, 2)] == ["obers", "first_last"]
    assert len(table.evening.turns_left) == 28


def test_a_void_puts_its_turn_back():
    table = InMemory("hungarian")
    play(table, 3)
    table.do(e.Voided(id="r2"))
    assert [turn(r) for r in play(table, 2)] == [("obers", "a"), ("first_last", "a")]


def test_undo_after_the_last_round_reopens_play():
    table = InMemory("hungarian", schedule=Schedule(()))
    play(table, 16)
    table.do(e.Voided(id="r16", undo=True))
    assert turn(table.due()) == ("lorum", "d")


@pytest.mark.parametrize(("size", "forehands"), [(3, "abcab"), (4, "abcda")])
def test_the_slovak_deal_moves_on(size, forehands):
    assert "".join(r.forehand for r in play(InMemory(size=size), 5)) == forehands


@pytest.mark.parametrize("game", ["slovak", "hungarian"])
def test_changing_the_first_dealer(game):
    table = InMemory(game)
    table.do(e.DealerChanged(dealer="b"))
    assert table.due().forehand == "c"


@pytest.mark.parametrize("game", ["slovak", "hungarian"])
@pytest.mark.parametrize("size", [5, 6, 7, 8])
def test_sitting_out_goes_round_fairly(game, size):
    table, everyone = InMemory(game, size), "abcdefgh"[:size]
    for _ in range(3):
        rounds = play(table, size)
        assert Counter(p for r in rounds for p in r.seats) == dict.fromkeys(everyone, 4)
        if game == "slovak":
            assert sorted(r.forehand for r in rounds) == list(everyone)


def test_undo_brings_back_who_had_risen():
    table = InMemory(size=5)
    play(table)
    assert table.due().seats == tuple("abce")
    table.do(e.Voided(id="r1", undo=True))
    assert (table.due().seats, table.evening.seating.bench) == (tuple("abcd"), ("e",))


def test_a_leaver_keeps_their_balance_and_three_play_on():
    table = InMemory()
    table.play(**big("b"))
    table.do(e.Reseated(people=tuple("acd")))
    assert table.due().forehand == "c"
    table.play(**big("a"))
    assert table.balances == [20, 60, -40, -40]


def test_a_substitute_takes_over_the_seats_turns_but_not_its_points():
    table = InMemory("hungarian")
    play(table)
    table.do(e.Named(player="e", name="Emil"), e.Reseated(people=tuple("ebcd")))
    assert [turn(r) for r in play(table)] == [("obers", "e")]
    assert table.evening.standing.points == {"a": 8, "b": 0, "c": 0, "d": 0, "e": 8}


def test_swapping_chairs_leaves_everyone_their_own_turns():
    table = InMemory("hungarian", schedule=Schedule(()))
    rounds = play(table, 6)
    table.do(e.Reseated(people=tuple("cadb")))
    assert len(set(map(turn, rounds + play(table, 10)))) == 16


def test_chairs_are_fixed_while_a_round_is_recorded_but_the_bench_is_not():
    table = InMemory(size=5)
    table.tap(tricks=(Trick("a"),))
    assert "being recorded" in table.refusal(e.Reseated(people=tuple("abce")))
    table.do(e.Reseated(people=tuple("abcd")))
    assert (table.evening.seating.bench, table.due().tricks) == ((), (Trick("a"),))


@pytest.mark.parametrize("size", [4, 6])
@pytest.mark.parametrize("order", ORDERS)
def test_restoring_what_was_undone_leaves_the_table_where_it_was(order, size):
    table = InMemory("hungarian", size, schedule=Schedule(order=order))
    play(table, 3)
    *_, second, third = table.evening.order
    before = table.due(), table.evening.seating, table.evening.turns_left
    table.do(e.Voided(id=third, undo=True), e.Voided(id=second, undo=True))
    table.do(e.Restored(id=second), e.Restored(id=third))
    assert (table.due(), table.evening.seating, table.evening.turns_left) == before


def test_a_restored_round_is_not_played_again():
    table = InMemory("hungarian")
    play(table, 2)
    first = table.evening.order[0]
    table.do(e.Voided(id=first))
    table.tap(lead=Lead("b", 2))
    assert turn(table.due()) == ("no_hearts", "a")
    table.do(e.Restored(id=first))
    assert turn(table.due()) == ("no_tricks", "a")


def test_someone_who_played_no_round_takes_no_place():
    table = InMemory("hungarian", 5)
    play(table)
    assert table.evening.final.ranking() == [(1, "b"), (1, "c"), (1, "d"), (4, "a")]
