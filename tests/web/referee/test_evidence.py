"""Recorded cards are held against every other account of their round, and are never lost."""

from companion.rules.cards import RANKS
from tests.support.client import ANNAS_BIG, NAMES, NOBODY_CLEAN, counts
from tests.web.referee.test_referee import REVOKE, bid, hands

# Each holds one suit, so Anna wins every trick with her hearts.
ALL_FOR_ANNA = " ".join(suit + rank for rank in RANKS for suit in "HLAB")
FAILED_BIG = "HK B7 HA H8"


def revoke_in_a_saved_big(table):
    bid(table, "big")
    table.tap("cards", "card", FAILED_BIG)
    return table.do(table.round(1) + "/shown", "Save", hands("", "H9"))


def test_a_tally_that_contradicts_the_tricks_is_refused_and_kept(table):
    table.get("?by=tricks").press("winner=p1", cards="AO")
    page = table.get("?by=tally").press("Save", NOBODY_CLEAN)
    assert page.said == "Ober of acorns: tally Dóra, recorded Anna."
    page.press("Save", acorn_ober="p1")
    assert table.chips == [-7, -8, -5, 20, 0]


def test_a_tally_that_contradicts_the_calls_is_refused(table):
    table.do("/calls", p2="big")
    page = table.get("?by=tally").press("Save", ANNAS_BIG)
    assert page.said.startswith("By the calls it is “Big”, bid by Béla.")


def test_a_tally_waits_for_the_ruling_and_keeps_the_cards(table):
    opened_before = table.get("?by=tally")
    pad = table.tap("cards", "card", REVOKE)
    tally = counts("hearts", 3, 5, 0, 0) | {"leaf_ober": "p3", "acorn_ober": "p4"}
    refused = opened_before.press("Save", tally, seen=table.evening.version)
    assert refused.said.startswith("Béla broke a rule")
    pad.press("Play on")
    table.save(tally)
    page = table.get(table.round(1))
    assert page.texts(".infraction h2") == ["Béla did not follow suit in trick 1"]
    assert page.texts(".infraction button") == []
    assert page.follow("Replay these cards").heading == "Round 1 · 1/2"


def test_upholding_a_challenge_names_the_cards_and_keeps_them_in_reach(table):
    table.tap("cards", "card", ALL_FOR_ANNA)
    version = counts("hearts", 7, 1, 0, 0) | {"acorn_ober": "p4", "all_tricks": "False"}
    case = table.do(
        table.round(1) + "/correct", "We don't agree", version, player="p4", note="Mine"
    )
    said = case.texts(".conflicts li")
    assert "Ober of acorns: tally Dóra, cards Anna" in said
    assert "Hearts, Béla: tally 1, cards 0" in said
    preview = case.press("Use the other")
    assert "It stays with the round" in table.client.get(preview.url).text
    assert "dropped" not in preview.text
    assert table.chips == [30, -10, -10, -10, 0]
    explained = preview.press("Confirm")
    assert explained.follow("Replay these cards").follow("Next").heading == "Round 1 · 2/8"
    settled = table.client.get(case.url)
    assert "Ober of acorns · 4 Anna Dóra" in settled.texts(".differs")
    assert settled.texts(".conflicts li") == said


def test_a_dismissed_challenge_keeps_the_version_that_stood(table):
    table.save(NOBODY_CLEAN)
    first, other = table.round(1), {"acorn_ober": "p1"}
    case = table.do(f"{first}/correct", "We don't agree", other, player="p4", note="No")
    case.press("The round stands")
    table.do(f"{first}/correct", "Show", other).press("Confirm")
    assert table.client.get(case.url).texts(".differs") == ["Ober of acorns · 4 Dóra Anna"]


def test_the_same_challenge_is_open_only_once(table):
    table.save(ANNAS_BIG)
    for _ in range(2):
        page = table.get(table.round(1) + "/correct").press(
            "We don't agree", player="p2", note="No"
        )
    assert page.said == "This very challenge is open already."


def test_other_players_keep_a_challenge_as_it_was_typed(client):
    table = client.start(NAMES[:5])
    table.save(ANNAS_BIG)
    typed = {"player": "p2", "note": "Emil played", "made": "False"}
    page = table.get(table.round(1) + "/correct").press("Change", typed | {"seat-2": "p5"})
    assert {name: page.form("We don't agree").values[name] for name in typed} == typed


def test_added_cards_name_what_they_contradict(table):
    table.save(NOBODY_CLEAN)
    cards = table.round(1) + "/cards"
    early = table.tap("cards", "card", "AA AO A7 A8", cards)
    assert early.texts(".conflicts li") == ["Ober of acorns: tally Dóra, recorded Anna."]
    table.do(table.round(1), "Discard")
    whole = table.tap("cards", "card", ALL_FOR_ANNA, cards)
    assert "Ober of acorns: tally Dóra, cards Anna" in whole.texts(".conflicts li")
    preview = whole.press("Use these cards")
    table.client.get(preview.url).press("Confirm")
    assert table.chips == [30, -10, -10, -10, 0]


def test_added_cards_are_ruled_on_as_soon_as_they_prove_a_revoke(table):
    table.save(NOBODY_CLEAN)
    preview = table.tap("cards", "card", REVOKE, table.round(1) + "/cards").press("choice=foul")
    explained = table.client.get(preview.url).press("Confirm")
    assert table.chips == [6, -20, 6, 6, 2]
    assert explained.texts(".infraction h2") == ["Béla did not follow suit in trick 1"]


def test_a_redeal_keeps_the_cards_that_were_added(table):
    table.save(NOBODY_CLEAN)
    pad = table.tap("cards", "card", REVOKE, table.round(1) + "/cards")
    explained = pad.press("choice=redeal").press("Confirm")
    assert explained.follow("Replay these cards").texts(".infraction h2") != []


def test_an_undone_ruling_is_asked_for_again(table):
    revoke_in_a_saved_big(table).press("Play on")
    table.get().press("Undo")
    assert len(table.get(table.round(1)).texts(".infraction button")) == 3


def test_a_redeal_of_the_latest_round_keeps_its_bid(table):
    revoke_in_a_saved_big(table).press("choice=redeal").press("Confirm")
    assert table.get().heading == "Round 1 · Big: Anna"
    assert table.evening.in_play.round.dealer == "p4"
    table.get().press("Undo")
    assert (table.chips[0], table.get().turn) == (-60, "Round 2 · Béla leads")


def test_a_redeal_of_an_earlier_round_is_entered_in_its_place_with_its_bid(table):
    revoke_in_a_saved_big(table)
    table.save(NOBODY_CLEAN)
    void = table.do(table.round(1), "choice=redeal").press("Confirm")
    void.follow("Enter the round that was dealt").press("Show", made="True").press("Confirm")
    rounds = [(each.bidder, each.dealer) for _, each, _ in table.evening.rounds()]
    assert rounds == [("p1", "p4"), (None, "p1")]
    assert "dealt again" not in table.client.get(void.url).text


def test_a_mis_tap_in_saved_cards_is_fixed_by_swapping_two(table):
    table.tap("cards", "card", ALL_FOR_ANNA)
    form = table.get(table.round(1)).follow("Fix this round").follow("Fix a mis-tapped card")
    pad = form.press("Change", tapped="L7", meant="L8")
    assert pad.texts(".conflicts li")[0] == "Béla plays VIII of leaves, not VII of leaves"
    pad.press("Use these cards").press("Confirm")
    (_, saved, _), *_ = table.evening.rounds()
    assert (saved.plays[1], saved.plays[5]) == (("p2", "L8"), ("p2", "L7"))


def test_saved_cards_can_be_tapped_again_from_a_trick_on(table):
    bid(table, "big")
    table.tap("cards", "card", "BA B7 B8 B9 HK H7 HA H8")
    pad = table.do(table.round(1) + "/replay?step=2", "Tap the cards again")
    assert "Trick 2 of 8" in pad.text
    assert table.chips[0] == -60
    pad = table.tap("cards", "card", "LK LA L7 L8", table.round(1) + "/cards")
    explained = pad.press("Use these cards").press("Confirm")
    assert len(explained.texts(".earlier")) == 1


def test_a_shown_card_that_is_in_the_way_is_named_and_can_be_changed(table):
    page = table.tap("cards", "card", "HK").follow("Cards shown").press("Save", hands("", "", "H9"))
    refused = page.press("card=H9")
    assert refused.said.startswith("Cyril has shown this card: IX of hearts.")
    unticked = refused.follow("Cards shown").press("Save", {"hand-p3": ""})
    assert unticked.press("card=H9").said == ""


def test_a_foul_called_again_after_back_asks_first(table):
    table.do("/foul", "Call the foul", by="p2")
    again = table.get("/foul").press("Call the foul", by="p2")
    assert (again.status, table.evening.round_count) == (409, 1)
    again.press("Yes")
    assert table.evening.round_count == 2
