"""What was entered stays through a reload, Back and an outage, until it is stored."""

import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from companion.settings import Settings
from tests.support.phone import Gate
from tests.support.records import EXAMPLES, A, B, C, D, regular, slovak
from tests.support.servers import Server

pytestmark = pytest.mark.thorough
ONE_ROUND = slovak(regular({A: 3, B: 1, C: 2, D: 2}, B, D))
HALF = ["Hearts: Anna 3", "Ober of leaves · 8: Béla", "Hearts: Béla ?", "Ober of acorns · 4: Dóra"]
ADJUSTMENT = {"p1": "5", "p2": "-5", "reason": "A beer"}


def holds(phone, **fields):
    for name, value in fields.items():
        expect(phone(f'[name="{name}"]:not([type=radio]:not(:checked))')).to_have_value(value)


def ticked(phone):
    return [box.get_attribute("value") for box in phone("[type=checkbox]:checked").all()]


def half_enter(phone):
    phone.regular("p2", "p4", 3)


def test_a_tally_stays_through_a_reload_the_tabs_and_back_until_it_is_saved(anna):
    half_enter(anna)
    anna.page.reload()
    assert anna.entered() == HALF
    anna.follow("Sheet")
    anna.page.go_back()
    assert anna.entered() == HALF
    anna.follow("Sheet")
    anna.follow("Play")
    assert anna.entered() == HALF
    anna.count(0, 5)
    anna.page.reload()
    anna.shows("#asked", "pot rises to 20")
    anna.save()
    anna.page.reload()
    assert (anna.entered(), anna.texts("#toast")) == ([], [""])


def test_a_tally_stays_its_own_rounds_when_another_phone_has_saved_that(anna, bela):
    half_enter(anna)
    anna.follow("Sheet")
    bela.regular("p2", "p4", 3, 0, 5)
    bela.save()
    anna.follow("Play")
    anna.shows(".message", ["Another phone has saved round 1."])
    assert anna.entered() == HALF
    anna.tap("#afresh")
    anna.shows("h1", "Round 2")
    expect(anna(".message")).to_have_count(0)


def test_a_tally_that_lost_to_another_phone_is_not_poured_into_the_next_round(anna, bela):
    anna.regular("p2", "p1", 3, 0, 5)
    bela.regular("p2", "p4", 3, 0, 5)
    bela.save()
    anna.save()
    anna.follow("Play")
    anna.shows("#unsaved", "Round 1 was saved meanwhile")  # Leaving the page drops nothing.
    anna.tap("[data-drop]")
    anna.shows("h1", "Round 2")
    assert anna.entered() == []
    assert anna.texts("#toast") == [""]


def test_a_tally_stays_with_its_people_when_the_seats_rotate(new_phone, phone):
    first = phone.start([A, B, C, D, "Emil"])
    second = new_phone().join(first)
    second.regular("p2", "p4", 3, 0, 5)
    entered = second.entered()
    first.pick(contract="small", bidder="p4", made=True)
    first.save()
    second.shows(".message", ["Another phone has saved round 1."])
    assert second.entered() == entered
    second.save()
    second.shows(".infraction", "Round 1 was saved meanwhile")
    assert len(first.rounds()) == 1


def test_ticked_cards_stay_through_a_reload_and_take_back(anna):
    anna.go("?by=tricks").pick(cards="HK", winner="p1")
    anna.settle()
    anna.each("cards", "H7 LO")
    anna.page.reload()
    anna.pick(back=1)
    anna.settle()
    anna.follow("Sheet")
    anna.page.go_back()
    assert ticked(anna) == ["H7", "LO"]
    anna.pick(winner="p2")
    anna.settle()
    anna.page.reload()
    anna.shows(".tricks li", ["1. Béla"])
    anna.shows_cards(".tricks", "H7 LO")
    assert ticked(anna) == []


def test_a_bid_is_stored_before_call_by_call_opens(anna):
    answers = Gate(anna.page, "**/bid*")
    anna.pick(contract="big", bidder="p3")
    anna.tap("#more summary")
    with anna.page.expect_navigation():
        anna("a[href*=calls]").click()
        answers.open()
    anna.press("Save")
    anna.shows("h1", "Big: Cyril")


def test_correcting_one_count_leaves_the_others_and_survives_a_reload(phone):
    phone.upload(ONE_ROUND).open_round(1)
    phone.fix_in_full()
    hearts = {"hearts-p1": "4", "hearts-p2": "0", "hearts-p3": "2", "hearts-p4": "2"}
    phone.fill(**hearts)
    phone.page.reload()
    holds(phone, **hearts)
    phone.press("Show what changes")
    phone.page.reload()
    phone.page.go_back()
    holds(phone, **hearts)
    phone.press("Show what changes")
    phone.press("Back")
    phone.page.reload()
    holds(phone, **hearts)
    phone.press("Show what changes")
    phone.press("Confirm")
    for _ in range(4):
        phone.page.go_back()
        expect(phone("#tabs")).to_be_visible()
    assert phone.rounds()[0]["tally"]["hearts"][A] == 4


def test_a_challenge_and_a_claim_survive_a_reload_but_not_a_fresh_start(phone):
    phone.upload(ONE_ROUND).open_round(1)
    phone.fix_in_full()
    challenge = {"player": "p4", "note": "It was <Anna>", "acorn_ober": "p1"}
    phone("summary").last.click()
    phone.fill(**challenge)
    phone.page.reload()
    holds(phone, **challenge)
    phone.open_round(1)
    phone.fix_in_full()
    holds(phone, note="", acorn_ober="p4")

    phone.go().pick(contract="big", bidder="p1")
    phone.settle()  # The link comes with the stored bid.
    phone.follow("Judge a claim")
    phone("[name=hand-p1][value=HA]").check()
    phone.page.reload()
    assert ticked(phone) == ["HA"]
    expect(phone("[name=hand-p2][value=HA]")).to_be_disabled()


def test_a_refused_form_can_be_reloaded_and_gone_back_to_and_counts_once(anna):
    anna.go("/adjust").fill(**ADJUSTMENT | {"p2": "-4"})
    anna.press("Save")
    anna.page.reload()
    expect(anna(".problem")).to_have_count(0)  # It was not sent again.
    holds(anna, p2="-4", reason="A beer")
    anna.fill(p2="-5")
    anna.press("Save")
    for _ in range(2):
        anna.page.go_back()
        holds(anna, **ADJUSTMENT)
        anna.shows("#toast", "This has been entered already.")
    anna.press("Save")
    anna.go().stands_at("+5 -5 0 0")


@pytest.mark.parametrize("scripts", [True, False])
def test_back_and_save_buys_no_more_chips(new_phone, scripts):
    phone = new_phone(java_script_enabled=scripts).start(stack=100)
    phone.go("/chips")
    phone.press("Save")
    phone.page.go_back()
    phone.press("Save")
    assert sorted(phone.go().texts(".tile small")) == ["holds 100"] * 3 + ["holds 200"]


@pytest.mark.parametrize("choice", [{}, {"player": "p3"}])
def test_a_form_drawn_anew_after_back_buys_no_chips_for_someone_else(phone, choice):
    phone.start(stack=100).go("/chips").fill(**choice)
    phone.press("Save")
    phone.page.go_back()
    phone.page.reload()  # As after a phone's browser has kept the page whole.
    phone.press("Save")
    assert sorted(phone.go().texts(".tile small")) == ["holds 100"] * 3 + ["holds 200"]


def test_back_and_save_does_not_blame_a_change_of_stakes_on_another_phone(phone):
    phone.upload(ONE_ROUND).go("/house-rules").fill(big_stake=50)
    phone.press("Save")
    phone.page.go_back()
    phone.page.reload()
    phone.press("Save")
    phone.shows("h1", "Round 2")
    expect(phone(".problem")).to_have_count(0)


def test_back_and_redeal_is_one_redeal(anna):
    redeal = "Redeal instead: nobody scores"
    anna.go("/foul").press(redeal)
    version = anna("#page").get_attribute("data-version")
    anna.page.go_back()
    anna.page.reload()
    anna.press(redeal)
    assert anna.go()("#page").get_attribute("data-version") == version


def test_without_scripts_back_shows_a_refusal_again(new_phone):
    phone = new_phone(java_script_enabled=False).start()
    phone.go("/adjust").fill(**ADJUSTMENT | {"p2": "-4"})
    phone.press("Save")
    phone.follow("Sheet")
    phone.page.go_back()
    holds(phone, p2="-4", reason="A beer")


def test_a_form_outlasts_a_locked_database_and_a_reload(new_phone, own_server):
    phone = new_phone(own_server).start().go("/adjust")
    phone.fill(**ADJUSTMENT)
    with closing(sqlite3.connect(own_server.settings.database())) as other:
        other.execute("BEGIN IMMEDIATE")
        phone.press("Save")
    phone.shows("h1", "Not saved yet")
    phone.page.reload()
    holds(phone, **ADJUSTMENT)


def test_a_start_form_and_a_chosen_file_outlast_the_hourly_limit(new_phone, tmp_path):
    with Server(Settings(tmp_path / "data", session_rate="1/hour")) as server:
        phone = new_phone(server).start()
        phone.fill_start_form(["Ada", "Bo", "Cy", "Di"])
        phone.press("Start")
        phone.page.reload()
        holds(phone, **{"name-1": "Ada"})

        phone.page.goto("/import")
        phone("#record").set_input_files(EXAMPLES / "slovak-every-outcome.json")
        phone.tap(".dock button")
        phone.shows("#toast", "Too many new sessions")
        server.restart()  # Which forgets the count.
        phone.press("Import")
        phone.shows(".message", "Imported")
