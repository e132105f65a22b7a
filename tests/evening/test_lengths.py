"""How long a points game lasts, in what order, and with how many."""

from collections import Counter

import pytest

from companion.evening.commands.house_rules import ChangeRulebook
from companion.evening.commands.missing_answers import WithFacts
from companion.evening.commands.people import Join, Leave
from companion.evening.commands.schedule import AddSeries, ChangeDealer, ChooseContract
from companion.evening.commands.undo import Undo
from companion.rules.table.schedule import Schedule
from companion.wording.rules import house
from companion.wording.speaking import speak_of
from companion.wording.subject import Subject
from tests.evening.memory import InMemory
from tests.evening.test_seats_and_deal import play, rounds

FOUR = ["no_hearts", "obers", "no_tricks", "lorum"]


def table_of(size=4, **schedule):
    return InMemory("hungarian", size, schedule=Schedule((), **schedule))


def play_out(table):
    while table.evening.in_play:
        play(table)
    return [(each.contract, each.forehand) for each in rounds(table)]


@pytest.mark.parametrize("order", ["series", "moving", "fourfold", "chosen"])
@pytest.mark.parametrize(("size", "series", "times"), [(3, None, 1), (4, 8, 2), (3, 6, 2)])
def test_everyone_leads_every_contract_equally_often(order, size, series, times):
    turns = Counter(play_out(table_of(size, order=order, series=series)))
    assert turns == {(key, player): times for key in FOUR for player in "abcd"[:size]}


@pytest.mark.parametrize("order", ["series", "moving", "fourfold", "chosen"])
def test_one_series_is_an_evening_and_another_can_be_added(order):
    table = table_of(order=order, series=1)
    assert len(play_out(table)) == 4
    table.run(AddSeries())
    assert len(set(play_out(table))) == 8


def test_a_short_evening_takes_another_dealer():
    table = table_of(series=1)
    table.run(ChangeDealer("a"))
    assert play_out(table) == [(key, "b") for key in FOUR]


def test_forehand_chooses_among_the_contracts_that_they_have_not_played():
    table = table_of(3, order="chosen")
    for _ in range(3):
        table.run(ChooseContract("lorum"))
        play(table)
    assert (table.due().forehand, table.evening.choices) == ("a", FOUR[:3])
    assert table.refuses(ChooseContract("lorum")) == "turn_played"
    turns = play_out(table)
    assert "".join(player for _, player in turns) == "abc" * 4 and len(set(turns)) == 12


def test_a_game_to_a_limit_goes_on_with_a_warning_until_someone_is_above_it():
    table = table_of(order="moving", limit=50)
    speak_of(Subject(table.evening.names))
    said = []
    while not house.is_over(table.evening):
        said.append(house.limit_warning(table.evening))
        play(table)
    assert table.evening.round_count == 25
    assert (said[16], said[17]) == ("", "Near the limit of 50: Anna 40.")
    assert house.limit_warning(table.evening).startswith("The game is over. Above 50: ")


def test_when_one_of_four_leaves_the_others_keep_their_turns():
    table = table_of()
    play(table, 5)
    table.run(Leave("c"))
    assert sorted(play_out(table)) == sorted((key, player) for key in FOUR for player in "abd")


def test_a_fourth_who_joins_three_gets_a_series_too():
    table = table_of(3)
    play(table, 5)
    table.run(Join("Dóra", after="a"))
    everyone = ("a", "b", "c", "p1")
    assert sorted(play_out(table)) == sorted((key, p) for key in FOUR for p in everyone)


def book(*keys, points=2):
    count = {"key": "kings", "cards": ["*K"], "points": points}
    kings = {"key": "kings", "name": "Kings", "play": "tricks", "counts": [count]}
    return {"contracts": [kings if key == "kings" else {"key": key} for key in keys]}


def test_a_running_game_takes_a_new_contract_and_settles_its_rounds_again():
    table = table_of(series=1)
    play(table)
    table.run(WithFacts(ChangeRulebook(book("no_hearts", "kings"))))
    table.play(tally={"kings": {"b": 4}})
    change = table.run(WithFacts(ChangeRulebook(book("no_hearts", "kings", points=3))))
    assert (change.before.final.points["b"], change.after.final.points["b"]) == (8, 12)
    assert table.refuses(ChangeRulebook(book("no_hearts"))) == "contract_played"
    assert not table.reimported().remarks
    for _ in range(3):
        table.run(Undo(table.evening.steps[-1].seq))
    assert (table.evening.game, table.due().contract) == ("hungarian", "obers")
