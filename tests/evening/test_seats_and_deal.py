"""The right people sit, deal and lead, and no turn is played twice."""

from collections import Counter
from dataclasses import replace

import pytest

from companion.evening.commands.corrections import (
    CorrectRound,
    InsertRound,
    Restore,
    Void,
    forgotten_round,
)
from companion.evening.commands.people import Join, Leave, SwapResults, SwapSeats
from companion.evening.commands.rulings import CallFoul
from companion.evening.commands.schedule import ChangeDealer, SkipTurn
from companion.evening.commands.undo import Undo
from companion.rules.entries import Foul
from companion.rules.table.schedule import Schedule
from tests.evening.memory import InMemory, big


def play(table, count=1):
    """The rounds that are due, each ending in a foul by its forehand."""
    for _ in range(count):
        table.run(CallFoul(Foul(table.due().forehand)))
    return rounds(table)[-count:]


def rounds(table):
    return [round_ for _, round_, _ in table.evening.rounds()]


def dealers(table):
    return "".join(each.dealer for each in [*rounds(table), table.due()])


@pytest.mark.parametrize("way", ["undo", "void"])
def test_a_round_that_goes_seats_its_own_people_again_though_a_seventh_has_come(way):
    table = InMemory(size=6)
    second = play(table, 2)[1]
    if way == "void":
        table.run(Join("Gábor"))
        table.run(Void(table.evening.last_round_id))
    else:
        table.run(Join("Gábor"))
        for _ in range(2):
            table.run(Undo(table.evening.steps[-1].seq))
    assert (table.due().seats, table.due().dealer) == (second.seats, second.dealer)
    again, third = play(table, 2)
    assert len(set(third.seats) - set(again.seats)) == 1


def test_a_swap_of_chairs_leaves_the_deal_and_the_sitting_out_as_they_were():
    table = InMemory(size=6)
    play(table, 2)
    due = table.due()
    third = next(player for player in due.seats if player not in (due.forehand, due.dealer))
    table.run(SwapSeats(due.forehand, third))
    assert (table.due().dealer, table.due().forehand) == (due.dealer, third)
    assert Counter(p for each in play(table, 6) for p in each.seats) == dict.fromkeys("abcdef", 4)


def test_an_inserted_round_moves_the_later_dealers_on():
    table = InMemory()
    play(table, 2)
    second = table.evening.last_round_id
    table.run(InsertRound(second, replace(forgotten_round(table.evening, second), **big("c"))))
    assert dealers(table) == "dabc"


def test_the_deal_passes_on_when_its_dealer_leaves():
    table = InMemory()
    play(table, 2)
    table.run(Leave("b"))
    assert dealers(table) == "dac"


def test_a_fourth_player_chooses_a_seat():
    table = InMemory(size=3)
    table.run(Join("Dóra", after="a"))
    assert (table.due().seats, table.due().dealer) == (("a", "p1", "b", "c"), "c")


def test_a_new_hungarian_dealer_holds_for_the_series_and_a_skipped_contract_stays_skipped():
    table = InMemory("hungarian", schedule=Schedule(()))
    table.run(SkipTurn())
    table.run(ChangeDealer("b"))
    played = [(each.contract, each.forehand) for each in play(table, 4)]
    assert played == [("obers", "c"), ("no_tricks", "c"), ("lorum", "c"), ("no_hearts", "d")]


def test_results_are_swapped_from_an_earlier_round_on():
    table = InMemory()
    for bidder in "aab":
        table.play(**big(bidder))
    table.run(SwapResults("a", "c", list(table.evening.numbers)[1]))
    assert [each.bidder for each in rounds(table)] == list("acb")
    assert table.due().seats == tuple("cbad")


def test_a_void_round_whose_turn_was_played_again_is_not_restored():
    table = InMemory("hungarian")
    play(table, 2)
    first = table.evening.order[0]
    table.run(Void(first))
    play(table)
    assert table.refuses(Restore(first)) == "turn_played"


def test_a_round_is_not_corrected_into_a_contract_that_its_forehand_has_played():
    table = InMemory("hungarian")
    twin = replace(play(table, 2)[1], contract="no_hearts")
    assert table.refuses(CorrectRound(table.evening.last_round_id, twin)) == "turn_played"


def test_the_dealer_is_not_changed_onto_a_played_turn():
    table = InMemory("hungarian", schedule=Schedule(()))
    play(table, 4)
    assert table.refuses(ChangeDealer("d")) == "turn_played"
