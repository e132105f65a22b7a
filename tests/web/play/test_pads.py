"""Recording a round as it is played: bids, tricks, cards, passes and the train."""

from tests.support.client import counts


def bid(table, contract, bidder):
    return table.do("", "Store the bid only", contract=contract, bidder=bidder)


def test_a_bid_stays_on_show_on_every_phone(table):
    bid(table, "big", "p3")
    assert table.watched().get().heading == "Round 1 · Big: Cyril"
    table.save({"made": "True"})
    assert table.chips == [-20, -20, 60, -20, 0]


def test_calls_pick_the_earlier_of_the_highest(table):
    page = table.do("/calls", p1="small", p2="big", p4="big")
    assert page.heading == "Round 1 · Big: Béla"
    page.press(made="False")
    assert "Anna: Small, Béla: Big, Cyril: Pass, Dóra: Big" in table.get(table.round(1)).text


def test_a_small_ends_at_the_deciding_trick_and_undo_resumes_it(table):
    bid(table, "small", "p2")
    table.tap("tricks", "winner", "p1 p3 p4").press("Take back")
    assert table.on_another_phone().get().texts(".tricks li") == ["1. Anna", "2. Cyril"]
    page = table.tap("tricks", "winner", "p2")
    assert table.chips == [10, -30, 10, 10, 0]
    assert page.press("Undo").texts(".tricks li") == ["1. Anna", "2. Cyril"]


def test_the_last_trick_takes_the_cards_that_are_left(table):
    table.do("?by=tricks", "winner=p1", cards=["H7", "H8", "LO"])
    twice = table.get().form("winner=p2").fill(cards=["H9", "H9"]).send()
    assert twice.said == "The same card appears twice: IX of hearts."
    table.do("", "winner=p2", cards=["H9", "HX", "HU", "AO"])
    table.tap("tricks", "winner", "p4 p4 p4 p4 p4 p3")
    assert table.chips == [-10, -7, -3, 20, 0]


def test_a_tally_finishes_from_what_the_tricks_have_told(table):
    table.do("?by=tricks", "winner=p1", cards=["H7", "LO"])
    form = table.get("?by=tally").form()
    assert form.values["leaf_ober"] == "p1"
    form.fill(counts("hearts", 1, 7, 0, 0), acorn_ober="p2").send()
    assert table.chips == [-9, -11, 10, 10, 0]


def test_cards_go_in_turn_and_end_the_round(table):
    bid(table, "big", "p2")
    page = table.tap("cards", "card", "HA H7 H8 H9 L7 LA")
    assert "What does Dóra play? Trick 2 of 8" in page.text
    assert "HA" not in [button.attrs.get("value") for _, button in page.buttons()]
    assert "What does Cyril play?" in page.press("Take back").text
    table.tap("cards", "card", "L8 LK L9")
    assert table.chips == [20, -60, 20, 20, 0]


def test_a_tap_counts_once_and_a_stale_one_not_at_all(table):
    stale = table.on_another_phone().get("?by=cards")
    tap = table.get("?by=cards").form("card=HA")
    tap.send()
    assert tap.send().status == 200
    assert "changed on another phone" in stale.press("card=H7").said
    assert table.evening.in_play.round.plays == (("p1", "HA"),)


def test_taps_that_make_no_sense_are_refused(table):
    assert table.post("/taps", {"back": 1}).said == "There is nothing to take back."
    assert table.post("/taps", {"passer": "p1"}).said == "Nobody can pass in this contract."
    assert table.post("/taps", {"value": 4}).said == "This contract has no running total."
    table.tap("cards", "card", "HA")
    assert "appears twice" in table.post("/taps", {"card": "HA"}).said
    assert table.post("/taps", {"winner": "p1"}).status == 422
    assert "is being recorded" in table.post("/bid", {"contract": "big", "bidder": "p1"}).said
    assert table.evening.version == 2


def test_passes_are_counted_during_lorum(hungarian):
    hungarian.do("/schedule", "next=lorum:0")
    hungarian.tap("tally", "passer", "p2 p3 p2 p4").press("back=1")
    hungarian.save(counts("left", 0, 1, 1, 1))
    assert hungarian.points == [0, 3, 2, 1]


def test_lorum_card_by_card_keeps_to_its_layout(hungarian):
    hungarian.do("/schedule", "next=lorum:0")
    page = hungarian.tap("cards", "card", "HA H7 pass LA")
    assert page.texts(".layout") == ["HA H7 LA"]
    assert page.press("card=B9").said == "This card doesn't fit the layout: IX of bells."


def test_the_train_marks_who_crosses_and_ends_above_100(hungarian):
    hungarian.do("/schedule", "next=train:0")
    page = hungarian.tap("total", "value", "11 11 10 4").press("Take back")
    assert page.texts(".train b") == ["32"]
    assert page.texts(".train li")[0] == "Above 25 Cyril"
    assert "What does Dóra play?" in page.text
    hungarian.tap("total", "value", "11 11 10 10 10 4 4 4 4 3")
    assert hungarian.points == [6, 0, 1, 3]


def test_a_king_is_announced_before_the_last_trick(hungarian):
    hungarian.do("/schedule", "next=red_king:0")
    page = hungarian.tap("tricks", "winner", "p1 p1 p1 p1 p1 p1 p1")
    page.press("King announced").press("winner=p4")
    assert hungarian.points == [0, 0, 0, 64]


def test_typed_passes_replace_the_counted_ones_and_take_back_finds_the_latest(hungarian):
    hungarian.do("/schedule", "next=lorum:0")
    page = hungarian.tap("tally", "passer", "p1 p2 p1 p3")
    page.press("passer=p4", counts("passes", 1, 2)).press("back=1").press("back=1")
    assert hungarian.evening.in_play.passes == ("p1", "p2", "p3")
    for typed in ("x", "-1", "100000"):
        assert hungarian.get().press("passer=p1", counts("passes", typed)).status == 422
    assert len(hungarian.evening.in_play.passes) == 3
