"""Waiting rounds: listed, taken back, discarded, and refused with a way on."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from run import system_browser
from tests.conftest import BROWSER_FLAGS
from tests.support.eyes import NAMES, SPOKEN, faults_of
from tests.support.phone import Phone
from tests.support.reception import catches_up, cut_off, waits
from tests.support.tallies import play

thorough = pytest.mark.thorough
ONE, TWO = "-3 -8 -5 -4", "-12 -19 +15 +16"


@pytest.fixture
def anna(new_phone, air):
    """Over plain http, with no signal."""
    return cut_off(new_phone(air).start(), air)


def two_rounds(phone):
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.regular("p1", "p2", 1, 7)
    phone.save()


def listed(phone):
    if not phone("#waiting[open]").count():
        phone.tap("#latest button")
    return phone.texts("#waiting ol > li > :is(h3, ul)")


def small_by(phone, bidder):
    phone.pick(contract="small", bidder=bidder, made=True)
    phone.save()


def test_waiting_rounds_are_listed_and_the_last_can_be_taken_back(anna, air):
    two_rounds(anna)
    anna.shows("h1", "Round 3")
    anna.stands_at(TWO)
    assert listed(anna)[:2] == [
        "Round 1 · Regular",
        "Ober of leaves · 8: Béla Ober of acorns · 4: Dóra Hearts: Anna 3, Cyril 5",
    ]
    assert "Hearts: Anna 1, Béla 7" in anna("#waiting textarea").input_value()
    anna.tap("#waiting form button")
    anna.tap("#undo button")
    waits(anna, 1)
    assert "Hearts: Béla 7" in anna.entered()
    air.state = "good"
    catches_up(anna)
    anna.stands_at(ONE)
    anna.save()
    catches_up(anna)
    anna.stands_at(TWO)
    assert len(anna.rounds()) == 2


def test_all_twenty_is_asked_about_and_a_gap_is_not_saved(anna, air):
    anna.regular("p3", "p3", 0, 0, 8)
    assert "every trick" in anna.question()
    expect(anna("#save")).to_have_count(0)
    anna.pick(all_tricks=True)
    anna.save()
    anna.regular("p4", "p4", 0, 0, 0)  # The last count is inferred.
    anna.pick(all_tricks=True)
    anna.save()
    air.state = "good"
    catches_up(anna)
    anna.stands_at("-20 -20 +20 +20")


@pytest.mark.thorough
def test_rounds_are_saved_as_played_though_a_player_has_left(anna, bela, air):
    two_rounds(anna)
    bela.go("/people/p2/leave").press("Béla leaves")
    air.state = "good"
    anna.shows("#unsaved", "Béla")
    anna.tap("button[name=late]")
    catches_up(anna)
    anna.stands_at("-12 +15 +16")
    assert anna.go("/sheet").texts("tfoot td")[:4] == TWO.split()


@thorough
def test_a_request_that_hangs_is_no_signal(new_phone, air):
    phone = cut_off(new_phone(air).start(), air, state="hanging")
    for answers in (("p2", "p4", 3, 0, 5), ("p1", "p2", 1, 7)):
        phone.regular(*answers)
        phone.tap("#save")
    waits(phone, 2)
    air.state = "good"
    air.cleared.set()
    air.cleared.clear()
    catches_up(phone)
    phone.stands_at(TWO)


@thorough
def test_a_round_that_is_taken_back_after_its_reply_was_lost_does_not_count(new_phone, air):
    phone = cut_off(new_phone(air).start(), air, state="patchy")
    other = new_phone().join(phone)
    air.after_a_loss = "off"
    phone.regular("p1", "p4", 3, 0, 5)
    phone.save()
    other.stands_at("-11 +20 -5 -4")
    phone.tap("#undo button")
    phone.reopen("leaf_ober")
    phone.pick(leaf_ober="p2")
    phone.save()
    air.state = "good"
    other.stands_at(ONE)
    assert len(other.rounds()) == 1


@thorough
def test_two_tabs_share_one_outbox(new_phone, air):
    phone = new_phone(air).start()
    first, phone.page = phone.page, phone.context.new_page()
    second = cut_off(phone.go(), air).page
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.page = first
    phone.shows("h1", "Round 2")
    phone.regular("p1", "p2", 1, 7)
    phone.save()
    air.state = "patchy"
    for phone.page in (first, second):
        phone.stands_at(TWO)
        catches_up(phone)
    assert len(phone.rounds()) == 2


@thorough
def test_over_https_rounds_outlast_the_browser(browser, air, tmp_path):
    def launch(**options):
        return browser.browser_type.launch_persistent_context(
            tmp_path, executable_path=system_browser(), args=BROWSER_FLAGS, **options
        )

    before = Phone(SimpleNamespace(new_context=launch), air.url).start()
    cut_off(before, air, is_kept=True, state="good").regular("p2", "p4", 3, 0, 5)
    before.save()
    air.state = "off"  # Before the kept page has that round.
    before.page.reload()
    before.shows("h1", "Round 2")
    before.regular("p1", "p2", 1, 7)
    before.save()
    before.context.close()

    after = Phone(SimpleNamespace(new_context=launch), air.url)
    after.page.goto("/")
    after.shows("h1", "Round 3")
    air.state = "good"
    catches_up(after)
    after.stands_at(TWO)
    after.context.close()
    assert before.faults + after.faults == []


@thorough
def test_a_waiting_round_that_is_refused_is_mended_on_the_felt(new_phone, air):
    phone = new_phone(air).start(game="hungarian", list="full").move_to("all_bad")
    cut_off(phone, air).count(4, 4, 8, 4)
    phone.pick(taker="p2")  # With no heart, which only the server knows to refuse.
    phone.save()
    play(phone, [2])
    phone.count(1)  # The round after them is being entered when the signal returns.
    air.state = "good"
    phone.shows(".message", "An earlier round needs your attention.")
    play(phone, [3])
    phone.shows(".problem", "King of hearts")
    phone.reopen("taker")
    phone.pick(taker="p1")
    phone.save()
    catches_up(phone)
    assert [each["contract"] for each in phone.rounds()] == ["all_bad", "no_hearts", "obers"]


@thorough
def test_any_waiting_round_can_be_changed(anna, air):
    two_rounds(anna)
    listed(anna)
    anna("[data-act=change]").first.click()
    anna.reopen("acorn_ober")
    anna.pick(acorn_ober="p1")
    anna.save()
    anna.stands_at("-16 -19 +5 +30")
    air.state = "good"
    catches_up(anna)
    anna.go().stands_at("-16 -19 +5 +30")


@thorough
def test_a_pad_gives_way_to_the_tally_and_passes_are_counted_on_the_phone(new_phone, air):
    phone = new_phone(air).start(game="hungarian", list="six", series=1).move_to("red_king")
    cut_off(phone.go("?by=tricks"), air).tap("#tools > a[href$=tally]")
    phone.pick(taker="p2")
    phone.save()
    play(phone, range(4))
    phone.shows("#contract", "Lórum")
    for _ in range(2):
        phone.tap("#seat-p3 .passer")
    phone.count(0, 1, 2, 3)
    phone.save()
    phone.shows(".tray", "No round is left on the schedule.")
    air.state = "good"
    catches_up(phone)
    assert phone.rounds()[-1]["tally"]["passes"]["Cyril"] == 2


@thorough
def test_the_rounds_of_a_deleted_session_can_be_copied_until_they_are_discarded(anna, bela, air):
    two_rounds(anna)
    bela.go("/delete").press("Delete this session")
    air.state = "good"
    anna.shows("#waiting[open]", "This session has been deleted.")
    expect(anna("#relink")).to_be_hidden()
    for address in (anna.session, "/"):
        anna.page.goto(address)
        anna.shows("#waiting-here", "Rounds that wait on this phone: 2")
    anna.tap("#waiting-here")
    assert "Round 2 · Regular" in anna("#waiting textarea").input_value()
    for _ in range(2):
        anna("#waiting ol summary").first.click()
        anna("#waiting .danger").first.click()
    expect(anna("#waiting-here")).to_have_count(0)
    assert "Béla" not in anna.page.evaluate("JSON.stringify(localStorage)")


@thorough
@pytest.mark.parametrize("language", SPOKEN)
def test_what_waits_can_be_read_and_tapped(new_phone, air, language):
    phone = new_phone(air, viewport={"width": 360, "height": 640}).start(NAMES[:5])
    other = new_phone().join(phone)
    cut_off(phone.go(f"?lang={language}"), air, state="good")
    air.state = "off"
    expect(phone(".if-lost")).to_be_visible()
    play(phone, [1, 2])
    faults = faults_of(phone.page)
    phone("#latest button").click()
    faults += faults_of(phone.page)
    phone("#waiting form button").click()
    play(other, [99])
    air.state = "good"
    expect(phone("#unsaved")).to_be_visible()
    assert faults + faults_of(phone.page) == []


@thorough
def test_after_a_discarded_round_the_next_is_not_taken_for_the_one_before(anna, air):
    for bidder in ("p2", "p3", "p2"):
        small_by(anna, bidder)
    listed(anna)
    anna("#waiting ol summary", has_text="Discard").nth(1).click()
    anna("#waiting .danger").nth(1).click()
    anna.tap("#waiting form button")
    air.state = "good"
    anna.shows("#unsaved", "Not saved: a round with another dealer")
    anna.tap("button[name=late]")
    catches_up(anna)
    anna.stands_at("-20 +60 -20 -20")


@thorough
def test_over_https_the_sheet_has_the_waiting_rounds_after_a_reload(new_phone, air):
    phone = cut_off(new_phone(air, secure=True).start(), air, is_kept=True)
    two_rounds(phone)
    phone.go("/sheet").shows("tfoot td", [*TWO.split(), ""])
    air.state = "good"
    catches_up(phone)


@thorough
def test_a_phone_that_missed_a_round_is_told_that_its_own_are_there(anna, bela, air):
    for bidder in ("p2", "p3"):
        small_by(anna, bidder)
    for bidder in ("p1", "p2", "p3"):
        small_by(bela, bidder)
    air.state = "good"
    anna.shows("#unsaved", "Round 2 was saved already, with the same result.")
    expect(anna("#unsaved .primary")).to_have_count(0)
    anna.tap("[data-drop]")
    catches_up(anna)
    anna.stands_at("+10 +10 +10 -30")


@thorough
def test_rounds_that_follow_an_added_one_are_not_counted_twice(anna, bela, air):
    for bidder in ("p1", "p2", "p3", "p4"):
        small_by(anna, bidder)
    for bidder in ("p2", "p3"):
        small_by(bela, bidder)
    air.state = "good"
    anna.tap("button[name=late]")
    anna.shows("#unsaved", "Round 1 has the same result. Was yours another round?")
    expect(anna("#unsaved .primary")).to_have_count(0)
    anna.tap("[data-drop]")
    anna.shows("#unsaved", "Round 2 has the same result.")
    anna.tap("button[name=late]")
    catches_up(anna)
    assert [each["bidder"] for each in anna.rounds()] == ["Béla", "Cyril", "Anna", "Cyril", "Dóra"]


@thorough
def test_the_next_session_is_not_offered_while_a_round_of_this_one_waits(anna, bela, air):
    small_by(anna, "p1")
    bela.go("/summary").press("End the evening")
    bela.press("Deal again")
    air.state = "good"
    anna.shows("#unsaved", "The session was closed")
    assert "next session" not in anna.texts("main")[0]


@thorough
@pytest.mark.parametrize("first", ["alike", "dropped", "discarded"])
def test_another_phone_is_not_told_again_of_a_round_that_it_has_shown(anna, bela, air, first):
    small_by(anna, "p2" if first == "alike" else "p3")
    small_by(anna, "p1")
    small_by(bela, "p2")
    if first == "discarded":
        listed(anna)
        anna("#waiting ol summary", has_text="Discard").first.click()
        anna("#waiting ol [open] [data-act=discard]").click()
        anna.page.keyboard.press("Escape")
    air.state = "good"
    if first != "alike":
        anna.tap("[data-drop]" if first == "dropped" else "button[name=late]")
    bela.stands_at("+20 +20 -20 -20")
    bela.shows(".due", ["takes 30", *["pays 10"] * 3])
    expect(bela("#latest .message")).to_have_count(0)
