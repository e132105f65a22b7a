"""The sheet's cells, marks and series, and who stands on the podium."""

import pytest

from companion.wording import say
from companion.wording.speaking import speak_of
from companion.wording.subject import Subject
from tests.support.client import counts, regular
from tests.web.debts import due

EIGHT = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia", "Magdaléna", "Mária", "Magda", "Emil"]
ANNAS_BIG = {"contract": "big", "bidder": "p1", "made": "True"}
TWO_CONTRACTS = [counts("hearts", 1, 3, 2, 2), counts("obers", 4, 0, 0, 0)]


def test_a_cell_has_one_number_and_totals_are_a_tap_away(table):
    table.save(regular((3, 0, 5, 0), "p2", "p4"), regular((0, 2, 6, 0), "p4", "p2"), ANNAS_BIG)
    sheet = table.get("/sheet")
    assert sheet.texts("tbody tr") == [
        "1 Regular −3 −8 −5 −4 20",
        "2 Regular +40 −6 −6 −8",
        "3 Big +60 −20 −20 −20",
    ]
    marked = {kind: sheet.texts(f"tbody .{kind}") for kind in ("won", "bid")}
    assert marked == {"won": ["+40"], "bid": ["+60"]}
    running = sheet.follow("Running totals")
    assert running.texts("tbody tr")[1] == "2 Regular +37 −14 −11 −12"
    assert running.root.all("#page")[0].attrs["data-refresh"].endswith("?totals=1")
    assert running.follow("By round").texts("tbody tr") == sheet.texts("tbody tr")
    assert sheet.follow("+97").heading == "Statement: Anna"


def test_a_series_gets_its_subtotal_when_it_is_over(hungarian):
    hungarian.save(*TWO_CONTRACTS)
    sheet = hungarian.get("/sheet")
    assert sheet.texts(".series") == []
    hungarian.close()
    assert hungarian.get("/sheet").texts(".series") == ["Series 1 9 3 2 2"]


def test_a_contract_played_through_has_its_own_subtotal(client):
    table = client.start(game="hungarian", order="fourfold")
    table.save(*[TWO_CONTRACTS[0]] * 4, TWO_CONTRACTS[1])
    assert table.get("/sheet").texts("tbody tr")[4] == "No hearts 4 12 8 8"
    assert len(table.get("/sheet").texts(".series")) == 1


def test_a_round_out_of_order_counts_in_its_own_series(hungarian):
    hungarian.save(TWO_CONTRACTS[0])
    hungarian.do("/schedule", "next=no_hearts:1")
    hungarian.save(counts("hearts", 8, 0, 0, 0), TWO_CONTRACTS[1])
    hungarian.close()
    assert hungarian.get("/sheet").texts(".series") == ["Series 2 8 0 0 0", "Series 1 9 3 2 2"]


@pytest.mark.parametrize(
    ("names", "heads"),
    [
        (EIGHT, ["Zsu.", "Gyö.", "Ľub.", "Žof.", "Magdal.", "Már.", "Magda", "Emil"]),
        (["Anna K", "Anna B", "Ann Lee"], ["Anna K", "Anna B", "Ann L."]),
        (["Zoe\N{COMBINING DIAERESIS}lle"], ["Zoe\N{COMBINING DIAERESIS}l."]),
    ],
)
def test_short_heads_differ_and_keep_their_accents(names, heads):
    speak_of(Subject(dict(zip(names, names, strict=True))))
    assert list(say.heads(names, 3).values()) == heads


def test_a_closed_evening_has_a_podium_and_a_tie_shares_a_place(table):
    table.save(ANNAS_BIG)
    summary = table.get("/summary")
    assert (summary.texts(".grand"), summary.texts(".step")) == (["Ahead so far: Anna"], [])
    assert "Share a picture" not in summary.texts("#top")[0]
    table.close()
    steps = table.get("/summary").texts(".step")
    assert steps == ["1 Anna +60", "2 Béla −20", "2 Cyril −20", "2 Dóra −20"]


def test_the_fewest_points_stand_highest(hungarian):
    hungarian.save(TWO_CONTRACTS[0])
    hungarian.close()
    assert hungarian.get("/summary").texts(".step b") == ["1", "2", "2", "3"]


def test_a_tie_too_wide_for_the_podium_is_listed(client):
    table = client.start(EIGHT[:5], game="hungarian")
    table.save(counts("hearts", 2, 2, 2, 2))
    table.save({f"obers-{player}": 1 for player in table.evening.seating.chairs})
    table.close()
    summary = table.get("/summary")
    assert (summary.texts(".step"), len(summary.texts(".ranking .first"))) == ([], 5)


def test_a_member_is_told_what_they_won_and_who_still_owes_them(client):
    table = client.start(chip_value="0,05")
    table.save(ANNAS_BIG)
    table.close()
    table.get("/summary").press("Mark as paid")
    group = table.do("/group", name="Fridays")
    anna = group.follow("Anna")
    assert "+60 chips · €3.00" in anna.text
    assert due(anna) == ["Cyril → Anna €1.00", "Dóra → Anna €1.00"]


def test_a_series_of_one_round_needs_no_subtotal(client):
    table = client.start(game="hungarian", order="fourfold", series=1)
    table.save(*TWO_CONTRACTS)
    assert len(table.get("/sheet").texts("tbody tr")) == 2
