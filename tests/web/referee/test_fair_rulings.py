"""No offender is paid without a ruling, and no foul outlives its cause."""

import pytest

from tests.support.client import NOBODY_CLEAN
from tests.web.referee.test_quick_check import REVOKE as CHECKED
from tests.web.referee.test_quick_check import answered
from tests.web.referee.test_referee import REVOKE, bid, hands

FOULED = [6, -20, 6, 6, 2]
# Béla has thrown a leaf on Anna's bell, and holds the King of bells.
HANDS = hands("B7 H7 H8 H9 HX HU HO", "BK L8 L9 LX LU LO LK", "HK HA LA A7 A8 A9 AX")


def claimed(table):
    bid(table, "big")
    return table.tap("cards", "card", "BA L7 B8 B9").follow("Judge a claim").press("Judge", HANDS)


@pytest.mark.parametrize(
    ("choice", "chips"),
    [("foul", [60, -60, 0, 0, 0]), ("play_on", [-60, 20, 20, 20, 0]), ("redeal", [0] * 5)],
)
def test_a_claim_that_proves_a_revoke_asks_for_the_ruling(table, choice, chips):
    verdict = claimed(table)
    assert not any(each.startswith("Save") for each in verdict.texts("button"))
    play = verdict.press(f"choice={choice}")
    assert table.chips == chips
    assert "waits" not in play.text + table.get("/sheet").text


def test_such_a_claim_is_not_saved_without_one(table):
    form = claimed(table).form("choice=foul")
    form.values.poplist("choice")
    assert form.send().status == 422
    assert table.evening.round_count == 0


def test_play_and_the_sheet_show_a_ruling_that_waits(table):
    table.save(NOBODY_CLEAN)
    table.tap("cards", "card", REVOKE, table.round(1) + "/cards")
    assert table.get("/sheet").texts("mark") == ["ruling waits"]
    table.get().follow("Round 1 waits for a ruling").press("choice=play_on")
    assert table.get("/sheet").texts("mark") == []


def test_play_on_does_not_cover_another_revoke_at_the_same_place(table):
    table.save(NOBODY_CLEAN)
    cards = table.round(1) + "/cards"
    table.tap("cards", "card", REVOKE, cards).press("choice=play_on")
    table.do(table.round(1), "Discard these cards")
    assert table.tap("cards", "card", "LK B7 L7 L8 LO LA", cards).texts(".ruling button")


def test_fixing_the_mis_tap_that_caused_a_foul_lifts_the_foul(table):
    bid(table, "big")
    table.tap("cards", "card", "HA B7 H7 H8 HO HK H9 HX").press("choice=foul")
    assert table.chips == [60, -60, 0, 0, 0]
    pad = table.do(table.round(1) + "/cards/swap", "Change", tapped="B7", meant="HU")
    pad.press("Use these cards").press("Confirm")
    assert table.chips == [-60, 20, 20, 20, 0]


@pytest.mark.parametrize(
    "taps", [("Show", "Confirm"), ("We don't agree", "Use the other", "Confirm")]
)
def test_the_real_result_takes_the_place_of_a_foul(table, taps):
    table.do("/foul", "Call the foul", by="p2")
    assert table.chips == FOULED
    page = table.do(table.round(1) + "/correct", taps[0], NOBODY_CLEAN)
    for tap in taps[1:]:
        page = page.press(tap)
    assert table.chips == [-3, -8, -5, -4, 20]


def test_a_challenge_settled_by_a_correction_says_so(table):
    table.save(NOBODY_CLEAN)
    case = table.do(table.round(1) + "/correct", "We don't agree")
    case.follow("Fix this round").press("Show", acorn_ober="p1").press("Confirm")
    assert not table.evening.open_challenges()
    assert "Challenge settled: the round was corrected" in table.client.get(case.url).text


def test_a_foul_that_a_quick_check_found_keeps_its_cards(table):
    answered(table.get("/check"), CHECKED).press("Foul")
    assert table.chips == FOULED
    assert table.get(table.round(1)).texts(".exhibit .card") == ["HK", "B7", "HO"]


def test_in_a_big_only_the_bidder_leads(table):
    bid(table, "big")
    assert "led this trick" not in answered(table.get("/check"), "who=p2").text
    assert "Which card did Anna play?" in answered(table.get("/check"), "who=p1").text
