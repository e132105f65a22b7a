"""Cards and tricks stay with their round, whatever happens to it afterwards."""

import pytest

from companion.rules.house import HouseRules
from tests.support.client import ANNAS_BIG, NAMES, NOBODY_CLEAN, counts
from tests.support.records import A, B, played, tallied
from tests.web.referee.test_evidence import ALL_FOR_ANNA, FAILED_BIG
from tests.web.referee.test_referee import bid, hands
from tests.web.sheet.test_corrections import at_every_depth, table_with
from tests.web.table.test_house_rules import answer

KEPT = ["Cards kept beside the result: 4"]


@pytest.fixture
def added(table):
    """The tally gives Dóra the Ober of acorns, and the cards give it to Anna."""
    table.save(NOBODY_CLEAN)
    table.tap("cards", "card", "AA AO A7 A8", table.round(1) + "/cards")
    return table


def test_added_cards_outlast_a_correction_and_its_undo(added):
    preview = added.do(added.round(1) + "/correct", "Show", acorn_ober="p1")
    assert "dropped" not in preview.text
    page = preview.press("Confirm")
    assert (page.texts(".added h3"), page.texts(".conflicts")) == (KEPT, [])
    added.do("", "Undo")
    page = added.get(added.round(1))
    assert page.texts(".conflicts li") == ["Ober of acorns: tally Dóra, recorded Anna."]


def test_added_cards_outlast_a_void_and_an_export(added, client):
    first = added.round(1)
    assert added.do(first + "/correct", "Void").press("Confirm").texts(".added h3") == KEPT
    copy = client.table_from(added.get("/record.json").response.data)
    assert copy.do(first, "Restore").press("Confirm").texts(".added h3") == KEPT


def test_added_cards_outlast_a_challenge_that_they_contradict(added):
    version = {"acorn_ober": "p3", "player": "p4", "note": "Cyril had it"}
    case = added.do(added.round(1) + "/correct", "We don't agree", version)
    assert case.press("Use the other").press("Confirm").texts(".added h3") == KEPT
    said = added.client.get(case.url).texts(".conflicts li")
    assert said == ["Ober of acorns: tally Cyril, recorded Anna."]


def test_added_cards_speak_against_a_bidder_that_they_dont_fit(table):
    table.save(ANNAS_BIG)
    table.tap("cards", "card", FAILED_BIG, table.round(1) + "/cards")
    page = table.do(table.round(1) + "/correct", "Show", bidder="p2").press("Confirm")
    assert "don't fit this contract and bidder" in page.texts(".conflicts li")[0]
    page = page.follow("Go on with these cards").press("Use these cards").press("Confirm")
    assert (table.chips[0], page.texts(".added")) == (-60, [])


def test_tricks_stay_in_view_after_a_tally_and_are_held_against_other_accounts(table, client):
    table.get("?by=tricks").press("winner=p4", cards="AO")
    table.save(NOBODY_CLEAN)
    copy = client.table_from(table.get("/record.json").response.data)
    first = copy.round(1)
    assert copy.get(first).texts(".begun li") == ["1. Dóra AO"]
    case = copy.do(f"{first}/correct", "We don't agree", acorn_ober="p1", player="p4", note="No")
    assert case.texts(".conflicts li") == ["Ober of acorns: tally Anna, recorded Dóra."]
    pad = copy.tap("cards", "card", "BA B7 B8 B9", f"{first}/cards")
    assert pad.texts(".conflicts li") == ["Trick 1: tally Dóra, cards Anna"]


def test_a_claim_must_fit_the_recorded_tricks_and_keeps_them(table):
    bid(table, "big")
    form = table.tap("tricks", "winner", "p1 p1").follow("Judge a claim")
    last_cards = hands("HA", "L7", "L8", "L9")
    said = form.press("Judge", last_cards).said
    assert said == "Cards ticked for Anna: 1, but that hand must hold 6."
    table.tap("tricks", "winner", "p1 p1 p1 p1 p1")
    table.do("/claim", "Judge", last_cards).press()
    assert len(table.get(table.round(1)).texts(".begun li")) == 7


@pytest.mark.parametrize("is_void", [False, True])
@pytest.mark.parametrize(
    ("key", "rule", "was"),
    [("first_last", "first_last_short", False), ("quartel", "quartel_wraps", True)],
)
def test_cards_are_replayed_under_the_rules_of_their_time(client, key, rule, was, is_void):
    rules = HouseRules("hungarian").with_values({rule: was})
    by_cards = at_every_depth("hungarian", key, rules, 3)[1]
    table = table_with(client, "hungarian", by_cards, rules={rule: was})
    first = table.round(1)
    before = table.get(first).follow("Replay").texts("main .hand")
    if is_void:
        table.do(first + "/correct", "Void").press("Confirm")
    page = table.do("/house-rules?since=start", "Save", {rule: str(not was)})
    (page if is_void else answer(page)).press("Confirm")
    assert table.get(first).follow("Replay").texts("main .hand") == before != []


@pytest.mark.parametrize("closed", [False, True])
def test_a_swap_from_an_earlier_round_takes_the_results_and_the_cards_along(table, closed):
    table.save(ANNAS_BIG)
    table.tap("cards", "card", ALL_FOR_ANNA)  # Béla leads, so the sweep is his.
    table.save(ANNAS_BIG, ANNAS_BIG)
    if closed:
        table.close()
    assert table.chips[:4] == [170, -30, -70, -70]
    form = table.get("/table").follow("People").follow("Swap seats")
    since = list(table.evening.numbers)[1]
    said = form.press(other="p2", since=since).press("Confirm").said
    assert ("new bills" if closed else "Done. Hand over now: Anna 120 → Béla") in said
    assert table.chips[:4] == [50, 90, -70, -70]
    page = table.get(table.round(2))
    assert page.texts(".earlier") == []
    assert page.follow("Replay").texts(".trick li")[0] == "H7 Anna Led"


def test_cards_added_since_a_step_outlast_its_undo(added):
    first = added.round(1)
    added.do(f"{first}/correct", "Show", leaf_ober="p3").press("Confirm")
    added.tap("cards", "card", "BA", f"{first}/cards")
    added.do("", "Undo")
    assert added.get(first).texts(".added h3") == ["Cards kept beside the result: 5"]


def test_an_imported_history_with_a_strangers_trick_is_left_out(table, client):
    table.get("?by=tricks").press("winner=p4", cards="AO")
    table.save(NOBODY_CLEAN)
    edited = table.get("/record.json").response.data.replace(b'"winner": "p4"', b'"winner": "p9"')
    assert "only the rounds were imported" in client.upload(edited).said


TRAIN = {f"crossed-{n}": "p1" for n in range(4)}


def test_added_cards_stay_with_their_contract_when_the_round_gets_another(hungarian):
    hungarian.save(counts("hearts", 8, 0, 0, 0))
    first = hungarian.round(1)
    hungarian.tap("cards", "card", "LK L9 L7 L8", f"{first}/cards")
    editor = hungarian.get(f"{first}/correct").press("Change", {"as": "train"})
    page = editor.press("Show", TRAIN).press("Confirm")
    assert page.texts(".conflicts li") == ["Contract: tally Train, cards No hearts"]
    assert "Trick 2 of 8" in page.follow("Go on with these cards").text


def test_added_cards_stay_with_their_players_when_the_round_gets_others(client):
    table = client.start(NAMES[:5])
    table.save(NOBODY_CLEAN)
    table.tap("cards", "card", "LK L9 L7 L8", table.round(1) + "/cards")
    editor = table.get(table.round(1) + "/correct").press("Change", {"seat-1": "p5"})
    (said,) = editor.press("Show").press("Confirm").texts(".conflicts li")
    assert said.startswith("Players: tally Anna, Emil, Cyril")


def test_a_train_that_a_foul_cut_short_can_be_challenged_with_a_result(client):
    fouled = played("train", plays=[[A, "HA"]], foul={"by": B})
    table = table_with(client, "hungarian", fouled)
    version = TRAIN | {"foul": "", "player": "p2", "note": "We played on"}
    case = table.do(table.round(1) + "/correct", "We don't agree", version)
    assert "Foul Béla –" in case.texts(".differs")


def test_added_cards_that_other_rules_would_cut_short_are_named_first(client):
    round_ = tallied("first_last", first=A, last=A)
    table = table_with(client, "hungarian", round_, rules={"first_last_short": True})
    table.do("/house-rules?since=start", first_last_short="False").press("Confirm")
    table.tap("cards", "card", ALL_FOR_ANNA[:35], table.round(1) + "/cards")
    assert table.get().press("Undo").said.startswith("The cards added to round 1 would no longer")
    preview = table.do("/house-rules?since=start", first_last_short="True")
    assert "Round 1: The recorded cards (12) are dropped." in preview.text


def test_the_cards_of_an_undone_round_come_back_with_it_and_block_nothing(client):
    table = client.start(game="hungarian", list="full", first_last_short="True")
    table.do("/house-rules?since=start", first_last_short="False").press("Confirm")
    table.do("/schedule", "next=first_last:0").press("Save", first="p1", last="p1")
    first = table.round(1)
    table.tap("cards", "card", ALL_FOR_ANNA[:35], f"{first}/cards")
    for button in ["Undo"] * 3 + ["Restore"] * 3:
        table.do("", button)
    assert table.get(first).texts(".added h3") == ["Cards kept beside the result: 12"]
