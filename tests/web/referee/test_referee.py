"""Rulings, fouls, evidence, claims, challenges and statements."""

from companion.rules.cards import RANKS
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, counts

REVOKE = "HK B7 H7 H8 HO HA"  # Béla throws a bell, and then turns out to hold a heart.


def bid(table, contract):
    table.do("", "Store the bid only", contract=contract, bidder="p1")


def hands(*held):
    return {f"hand-p{seat}": cards.split() for seat, cards in enumerate(held, 1)}


def suit(key, ranks=RANKS):
    return " ".join(key + rank for rank in ranks)


def test_a_revoke_is_named_once_proved_and_a_foul_shows_its_cost(table):
    assert table.tap("cards", "card", "HK B7 H7 H8 HO").texts(".infraction") == []
    page = table.tap("cards", "card", "HA")
    assert page.texts(".exhibit h2") == ["Béla did not follow suit in trick 1"]
    assert page.texts(".trick li") == ["HK Anna Led", "B7 Béla", "H7 Cyril", "H8 Dóra"]
    assert page.texts(".at-fault") == ["B7", "HA"]
    assert page.texts(".duty") == ["Follow suit if you can. The rule ›"]
    assert "from the same hand: Ace of hearts." in page.text
    assert "Foul Anna +6, Béla −20, Cyril +6, Dóra +6" in page.texts(".infraction button")
    page.press("choice=foul")
    assert table.chips == [6, -20, 6, 6, 2]
    assert "in trick 1. Ruling: foul" in table.get(table.round(1)).text
    assert page.press("choice=redeal").said.startswith("The table has moved on")


def test_a_finished_round_waits_for_the_ruling(table):
    bid(table, "big")
    page = table.tap("cards", "card", f"{REVOKE} H9 HX")
    assert table.chips == [0, 0, 0, 0, 0]
    page.press("Play on")
    assert table.chips == [-60, 20, 20, 20, 0]


def test_a_redeal_scores_nothing_and_keeps_the_dealer(table):
    page = table.tap("cards", "card", REVOKE).press("Redeal")
    assert (page.turn, page.texts(".infraction")) == ("Round 1 · Anna leads", [])
    table.tap("cards", "card", "HK")
    assert "What does Anna play?" in table.do("/foul", "Redeal").follow("Cards").text
    assert table.get("/history").text.count("Ruling: redeal") == 2


def test_a_foul_needs_no_cards(table, hungarian):
    bid(table, "big")
    table.do("/foul", "Call the foul", by="p3")
    assert table.chips == [60, 0, -60, 0, 0]
    hungarian.do("/foul", "Call the foul", by="p2")
    hungarian.do("/foul", "Call the foul", by="p4", points=3)
    assert hungarian.points == [0, 8, 0, 3]


def test_shown_cards_are_evidence_during_a_round(table):
    page = table.tap("cards", "card", "HK B7").follow("Cards shown").press("Save", hands("", "H9"))
    assert "The proof, shown from the same hand: IX of hearts." in page.text


def test_cards_added_later_can_be_replayed_and_ruled_on(table):
    table.save(ANNAS_BIG)
    first = table.round(1)
    page = table.tap("cards", "card", "HK B7 HA H8", f"{first}/cards")
    preview = page.press("Use these cards")
    assert table.chips == [60, -20, -20, -20, 0]
    preview.press("Confirm")
    assert table.chips == [-60, 20, 20, 20, 0]

    explained = table.do(f"{first}/shown", "Save", hands("", "H9"))
    replay = explained.follow("Replay")
    assert "Cyril wins this trick." in replay.text
    assert replay.texts(".hand")[1] == "Béla H9 B7 ? ? ? ? ? ?"
    explained.press("choice=foul").press("Confirm")
    assert table.chips == [60, -60, 0, 0, 0]


def test_a_later_ruling_can_let_stand_or_redeal(table):
    bid(table, "big")
    table.tap("cards", "card", "HK B7 HA H8")
    explained = table.do(table.round(1) + "/shown", "Save", hands("", "H9"))
    assert explained.press("Play on").texts(".infraction button") == []
    explained.press("choice=redeal").press("Confirm")
    assert table.chips == [0, 0, 0, 0, 0]


def test_a_recorded_claim_infers_the_last_hand(table):
    bid(table, "big")
    page = table.tap("cards", "card", "HA L7 A7 B7").follow("Judge a claim")
    assert page.press("Judge").said == "A claim needs all the unplayed cards."
    verdict = page.press("Judge", hands(suit("H", RANKS[:-1]), *(suit(s, RANKS[1:]) for s in "LA")))
    assert verdict.texts(".headline") == ["Sure"]
    assert table.chips == [0, 0, 0, 0, 0]
    verdict.press()
    assert table.chips == [60, -20, -20, -20, 0]
    assert "Claim Sure" in table.get(table.round(1)).text


def test_a_claim_in_a_round_that_was_not_recorded(table):
    assert table.get("/claim").said == "Tap the big or small and its bidder first."
    bid(table, "big")
    page = table.get("/claim")
    uneven = page.press("Judge", hands("HK H7", "HA", "L7", "L8"))
    assert uneven.said == "Cards ticked for Béla: 1, but that hand must hold 2."
    verdict = page.press("Judge", hands("HK", "HA", "L7", "L8"))
    assert verdict.texts(".headline") == ["Beatable"]
    assert verdict.texts(".trick li") == ["HK Anna Led", "HA Béla", "L7 Cyril", "L8 Dóra"]
    assert verdict.texts(".proof") == ["Béla wins this trick, and the bid fails: Ace of hearts."]
    verdict.press("Back").press("Judge").press()
    assert table.chips == [-60, 20, 20, 20, 0]
    assert table.get(table.round(1)).texts(".verdict h2") == ["Beatable"]


def test_a_claim_that_could_go_wrong_is_paid_as_made(table):
    bid(table, "big")
    verdict = table.do("/claim", "Judge", hands("HA H7", "HK L7", "L8 L9", "B7 B8"))
    assert verdict.texts(".headline") == ["Made with best play"]
    verdict.press()
    assert table.chips == [60, -20, -20, -20, 0]


def test_a_challenge_shows_both_versions_and_later_pots(table):
    table.save(NOBODY_CLEAN, ANNA_CLEAN)
    version = counts("hearts", 3, 0, 0, 5)
    case = table.do(
        table.round(1) + "/correct", "We don't agree", version, player="p3", note="None!"
    )
    assert case.texts(".differs") == ["Hearts Anna 3, Cyril 5 Anna 3, Dóra 5"]
    assert "Anna +37 → +17 −20" in case.text
    assert table.get("/sheet").texts("mark") == ["challenged"]
    assert "Still open · Round 1 · Cyril challenges: “None!”" in table.get("/summary").text
    upheld = case.press("Use the other").press("Confirm")
    assert upheld.said == "Done. Hand over now: Anna 20, Dóra 5 → Cyril."
    assert case.press("The round stands").said == "This challenge has been settled already."
    assert table.chips == [17, -14, 14, -17, 0]
    assert table.get("/sheet").texts("mark") == []


def test_a_challenge_may_be_a_note_alone(table):
    table.save(ANNAS_BIG)
    case = table.do(table.round(1) + "/correct", "We don't agree", player="p2", note="Really?")
    assert table.client.post(case.path, {"upheld": "yes"}).said.endswith("no version of its own.")
    assert "the round stands" in case.press("The round stands").text
    assert table.chips == [60, -20, -20, -20, 0]


def test_a_challenge_never_takes_a_replaced_result_for_its_own(table):
    table.save(ANNAS_BIG)
    page = table.get(table.round(1) + "/correct")
    table.do(table.round(1) + "/correct", "Show", made="False").press("Confirm")
    assert "changed on another phone" in page.press("We don't agree", player="p2", note="No").said


def test_a_statement_adds_up_to_the_total(table):
    table.save(ANNAS_BIG, NOBODY_CLEAN)
    table.close()
    page = table.get("/people/p2")
    assert page.texts(".headline") == ["−23 chips"]
    assert page.texts(".statement tr")[1:] == [
        "Round 1 · Béla → Anna the bid was made −20 −20",
        "Round 2 · Béla → Pot Ober of leaves (8) −8 −28",
        "Pot → Béla share of the pot at the close +5 −23",
    ]
