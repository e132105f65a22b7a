"""Cards tapped one by one, claims and challenges."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Gate
from tests.support.records import A, B, C, D, bid, regular, slovak

TWO_TRICKS = "BA B7 B8 B9 AA A7 A8 A9"


def test_a_revoke_is_named_when_proved_and_ruled_a_foul(anna):
    anna.follow("Cards")
    anna.each("card", "HK B7 H7 H8 HO")
    anna.settle()
    expect(anna(".infraction")).to_have_count(0)
    anna.pick(card="HA")
    anna.shows(".exhibit h2", "trick 1")
    anna.shows_cards(".exhibit", "HK B7 H7 H8 HA")
    anna.shows("[value=foul]", "Béla -20")
    anna.pick(choice="foul")
    anna.stands_at("+6 -20 +6 +6", 2)
    assert anna.rounds()[0]["foul"] == {"by": "Béla"}


@pytest.mark.thorough
def test_quick_taps_keep_their_order_when_answers_are_slow(anna):
    anna.go("?by=cards").pick(card="LA")
    anna.settle()
    answers = Gate(anna.page, "**/taps*")
    anna.each("card", "L7 L8 L8 L9 BA")  # One of them twice.
    expect(anna(".lifted")).to_have_count(4)
    answers.let_one_through()
    anna.each("card", "B7 BK")
    anna.pick(back=1)
    answers.let_one_through()
    anna.each("card", "B8 B9 AA")
    anna.tap("#more summary")
    with anna.page.expect_navigation():
        anna.tap("#tools a[href$=foul]")  # Leaving the page waits for the taps.
        answers.open()
    anna.fill(by="p1")
    anna.press("Call the foul")
    assert " ".join(card for _, card in anna.rounds()[0]["plays"]) == "LA L7 L8 L9 BA B7 B8 B9 AA"


@pytest.mark.thorough
def test_cards_added_to_a_saved_round_can_be_tapped_without_a_pause(phone):
    phone.upload(slovak(regular({A: 3, C: 5}, B, D))).open_round(1)
    phone.follow("Fix this round")
    phone.shows("#asked", "Tap what was wrong")
    phone.follow("Add the cards that were played")
    first, *others = TWO_TRICKS.split()
    phone.pick(card=first)  # It lies where the link was, so it needs the pause.
    for card in others:
        phone.tap_after(40, phone.spot(f"[value={card}]"))
        phone.settle()
    phone.shows("#asked", "Trick 3 of 8")


def test_a_beatable_claim_is_shown_and_paid_as_failed(anna):
    anna.pick(contract="big", bidder="p1")
    anna.settle()  # The link comes with the stored bid.
    anna.follow("Judge a claim")
    hands = {
        "p1": "HA HK HO HU HX H9 H8 L7",
        "p2": "LA LK LO LU LX L9 L8 H7",
        "p3": "AA AK AO AU AX A9 A8 A7",
    }
    for player, cards in hands.items():
        for card in cards.split():
            anna(f"[name=hand-{player}][value={card}]").check()
    expect(anna("[name=hand-p4][type=checkbox]:enabled")).to_have_count(8)
    anna.press("Judge")
    anna.shows("main .headline", ["Beatable"])
    expect(anna(".exhibit .trick").get_by_role("img").first).to_have_accessible_name(
        "VII of leaves"
    )
    with anna.page.expect_navigation():
        anna("[name=confirm]").click()
    anna.stands_at("-60 +20 +20 +20")


def test_a_challenge_to_round_2_moves_the_pot_of_round_5(phone):
    nobody_clean = regular({A: 3, C: 5}, B, D)
    anna_clean = regular({B: 2, C: 6}, D, B)
    phone.upload(
        slovak(
            bid("small", D, True), nobody_clean, nobody_clean, bid("small", A, False), anna_clean
        )
    )
    assert phone.texts("tbody tr:nth-child(5) td")[0] == "+60"
    phone.open_round(2)
    phone.fix(acorn_ober="p1")
    phone.press("We don't agree yet")
    assert phone.texts(".differs td") == ["Dóra", "Anna"]
    phone.shows("main", "Anna → Dóra 24")
    challenge = phone.page.url

    phone.go("/sheet").shows("tbody tr:nth-child(2) mark", "challenged")
    phone.page.goto(challenge)
    phone.press("Use the other version")
    phone.press("Confirm")
    phone.go("/sheet")
    assert phone.texts("tbody tr:nth-child(5) td")[0] == "+40"
    assert phone.texts("tfoot td") == ["-10", "-22", "-16", "+48", "0"]
    expect(phone("mark")).to_have_count(0)


@pytest.mark.thorough
@pytest.mark.parametrize("is_saved", [False, True])
def test_a_ruling_is_in_reach_on_a_short_screen(new_phone, is_saved):
    phone = new_phone(viewport={"width": 360, "height": 640})
    if is_saved:
        phone.upload(slovak(regular({A: 3, C: 5}, B, D))).open_round(1)
        phone.follow("Fix this round")
        phone.shows("#asked", "Tap what was wrong")
        phone.follow("Add the cards that were played")
    else:
        phone.start().go("?by=cards")
    phone.each("card", "HK B7 H7 H8 HO HA")
    phone.settle()
    for choice in ("redeal", "foul"):
        phone.spot(f"[value={choice}] small")
    assert phone.overflow() == (0, 0)
    phone.pick(choice="play_on")
    expect(phone(".infraction button")).to_have_count(0)


@pytest.mark.thorough
def test_a_tap_meant_for_the_next_card_gives_no_ruling(anna):
    anna.go("?by=cards").each("card", "HK B7 H7 H8 HO HA")
    anna.tap_after(200, anna.spot("[value=foul]"))
    anna.settle()
    assert anna.rounds() == []
    anna.pick(back=1)
    expect(anna(".infraction")).to_have_count(0)


def test_a_plain_revoke_is_checked_and_paid_in_seven_taps(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 640}).start()
    phone.tap("#more summary")
    for control in ("[href$=check]", "[value=p2]", "[value=HK]", "[value=B7]", "[value=HO]"):
        with phone.page.expect_navigation():
            phone.tap(f"main {control}")
        assert phone.overflow() == (0, 0)
    phone.shows_cards(".exhibit", "HK B7 HO")
    phone.shows("[value=foul]", "Béla -20")
    with phone.page.expect_navigation():
        phone.pick(choice="foul")
    phone.stands_at("+6 -20 +6 +6", 2)
    assert phone.taps == 7

    phone.page.go_back()
    phone.shows("main", "The table has moved on since that quick check.")
    assert len(phone.rounds()) == 1
