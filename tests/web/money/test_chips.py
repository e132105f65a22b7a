"""Buying chips: offered, shown, and counted once."""

import pytest

from tests.support.client import ANNAS_BIG


@pytest.fixture
def broke(client):
    """All but Anna have just run out."""
    table = client.start(stack=20)
    table.save(ANNAS_BIG)
    return table


def test_a_player_who_has_run_out_is_offered_chips_on_play(broke):
    assert broke.get().texts(".tile small") == ["holds 80", *["holds 0"] * 3]
    assert "buy" not in broke.watched().get().text
    assert broke.get().follow("Buy chips").press().texts(".tile small")[1] == "holds 20"


def test_a_purchase_has_its_line_among_the_rounds_and_in_the_statement(broke):
    broke.do("/chips", player="p2", chips=50)
    broke.save(ANNAS_BIG)
    broke.do("/chips", player="p2", chips=-10)
    rows = broke.get("/sheet").texts("tbody tr")
    assert rows[1::2] == ["Béla buys: 50 chips", "Béla hands back: 10 chips"]
    assert "Béla buys: 50 chips After round 1" in broke.get("/people/p2").text
    broke.do("", "Undo")
    assert "hands back" not in broke.get("/sheet").text + broke.get("/people/p2").text


def test_no_chips_are_no_purchase(broke):
    assert "can't be 0" in broke.get("/chips").press(chips=0).said


def test_back_and_save_or_a_second_phone_buys_once(broke):
    theirs = broke.on_another_phone().get("/chips?who=p2")
    broke.do("/chips?who=p2")
    assert theirs.press().status == 409
    assert broke.get("/chips?who=p2").press().status == 409
    assert broke.evening.bought == {"p2": 20}
    broke.do("/chips?who=p3")
    assert broke.evening.bought == {"p2": 20, "p3": 20}


def test_chips_bought_from_a_friend_leave_the_friend_and_change_no_score(broke):
    page = broke.do("/chips", player="p2", seller="p1", chips=30)
    assert page.texts(".tile small") == ["holds 50", "holds 30", "holds 0", "holds 0"]
    assert "Béla buys from Anna: 30 chips" in broke.get("/people/p1").text
    assert broke.chips == [60, -20, -20, -20, 0]
    assert "than 50" in broke.get("/chips").press(player="p3", seller="p1", chips=51).said
    assert "themselves" in broke.get("/chips").press(player="p1", seller="p1", chips=1).said


def test_a_mistyped_stack_is_corrected_and_that_is_undone(broke):
    page = broke.get("/house-rules").follow("Starting stack").press(stack=200)
    assert page.texts(".tile small") == ["holds 260", *["holds 180"] * 3]
    assert page.press("Undo").texts(".tile small")[0] == "holds 80"
