"""Tournaments: later sittings, the board's rules, and the tables' codes."""

from itertools import combinations

import pytest

from tests.support.client import ANNAS_BIG, NAMES, Client, Table, counts
from tests.web.clubs import Club, rows, tables_at
from tests.web.groups.test_club_night import seats


@pytest.fixture
def club(client):
    return Club(client, NAMES)


def begin(club, names=NAMES, **fields):
    form = club.get(f"/night?game={fields.pop('game', 'slovak')}").form("Draw")
    came = [club.ids[name] for name in names]
    return form.fill({"sittings": 2, **fields}, came=came).send().press("Start all")


def names(table):
    return list(table.evening.names.values())


def play(tables, result=ANNAS_BIG):
    for table in tables:
        table.save(result)
        table.close()


def board(club):
    return club.get("/tournament")


def now_seated(club):
    return tables_at(club.get("/tables"))


def ranked(club):
    return [(row.split()[0], row.split()[1]) for row in rows(board(club))]


def test_the_next_sitting_takes_one_tap_and_seats_the_leaders_together(club):
    tables = tables_at(begin(club))
    assert "Seat sitting" not in board(club).text
    play(tables)
    form, other = (board(club).form("Seat sitting 2") for _ in range(2))
    form.send(), form.send(), other.send()
    assert len(club.open()[1].evenings) == 4
    assert {names(each)[0] for each in tables} < set(names(now_seated(club)[0]))


def test_meeting_anew_repeats_as_few_pairs_as_can_be(club):
    play(first := tables_at(begin(club)))
    board(club).press("Seat it so")
    met = [
        {frozenset(x) for t in each for x in combinations(names(t), 2)}
        for each in (first, now_seated(club))
    ]
    assert len(met[0] & met[1]) == 4


def test_no_sitting_is_seated_while_a_table_plays(club):
    play(tables := tables_at(begin(club)))
    form = board(club).form("Seat sitting 2")
    tables[0].do("/summary", "Reopen")
    assert "still playing" in form.send().said


def test_two_are_swapped_before_it_starts(club):
    form = club.get("/night").form("Draw")
    drawn = form.fill(came=form.choices["came"]).send()
    (a, *rest), (b, *others) = seats(drawn)
    swap = drawn.form("Swap")
    swap.values.update({"one": a, "other": b})
    assert seats(swap.send().press("Start all")) == [[b, *rest], [a, *others]]


def test_who_missed_a_sitting_comes_last_and_a_tie_goes_by_the_last_sitting(club):
    (first,) = tables_at(begin(club, NAMES[:4]))
    play([first])
    winner, leaver, *stayers = names(first)
    came = [club.ids[name] for name in (winner, *stayers, "Emil")]
    board(club).follow("Someone came late").press("Draw", came=came).press("Start all")
    (second,) = now_seated(club)
    assert "Provisional" in board(club).text and "*" in rows(board(club))[0]
    seat = {name: player for player, name in second.evening.names.items()}
    second.save(*(ANNAS_BIG | {"bidder": seat[name]} for name in (stayers[0], "Emil")))
    second.close()
    # Both leaders have +20. Emil has +40, and missed the first sitting.
    assert ranked(club) == [
        ("1", stayers[0]),
        ("2", winner),
        ("3", stayers[1]),
        ("4", "Emil"),
        ("5", leaver),
    ]
    assert ["missed a sitting" in row for row in rows(board(club))] == [False] * 3 + [True] * 2
    assert board(club).texts(".grand") == [f"{stayers[0]} wins"]
    assert {row.split()[2] for row in rows(club.get())} == {"1"}


def test_a_points_game_is_ranked_against_each_tables_average(club):
    four, three = tables_at(begin(club, NAMES[:7], game="hungarian", sittings=1))
    play([four], counts("hearts", 0, 2, 2, 4))
    play([three], counts("hearts", 0, 4, 4))
    assert rows(board(club))[:2] == [
        f"1 {names(three)[0]} −2.67 −2.67",
        f"2 {names(four)[0]} −2 −2",
    ]
    assert [place for place, _ in ranked(club)] == ["1", "2", "3", "3", "5", "5", "7"]


def test_a_tables_code_leads_to_that_table_in_every_sitting(club):
    play(tables := tables_at(begin(club)))
    board(club).press("Seat sitting 2")
    stranger = Client(club.client.app)
    assert [stranger.get(f"{x.path}/now").path for x in tables] == [
        x.path for x in now_seated(club)
    ]
    assert tables[0].watched().get("/now").status == 403
    tables[0].do("/more", "player=p1")
    seen = tables[0].get("/summary").follow("your next seat")
    assert seen.texts("#sitting .message")[0].startswith(f"{names(tables[0])[0]}: table 1, seat")
    assert now_seated(club)[1].token not in seen.response.text
    club.get("/replace-link").press("Shut")
    assert stranger.get(f"{tables[0].path}/now").status == 404


@pytest.mark.parametrize(("stake", "debts"), [("", 0), ("EUR 0.05", 3)])
def test_it_makes_debts_only_if_a_chip_has_a_value(club, stake, debts):
    play(tables := tables_at(begin(club, NAMES[:4], stake=stake)))
    assert len(tables[0].get("/summary").texts(".debt")) == debts
    assert len(club.get("/debts.csv").response.text.splitlines()) == 1 + debts


def test_a_table_is_told_when_its_rounds_are_played(club):
    table = Table(club.client, tables_at(begin(club, rounds=2))[0].path)
    assert table.save(ANNAS_BIG).heading == "Round 2 of 2"
    assert "The rounds of this sitting are played." in table.save(ANNAS_BIG).text
