"""An evening in a cellar: any number of rounds wait on the phone, and none is lost."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from run import system_browser
from tests.conftest import BROWSER_FLAGS
from tests.support.eyes import NAMES, faults_of
from tests.support.phone import Phone
from tests.support.reception import Reception
from tests.support.tallies import answer, play

thorough = pytest.mark.thorough
GAMES = {
    "slovak": {},
    "hungarian": {"game": "hungarian", "order": "moving"},
    "six people": {"names": NAMES},
    "three who choose": {"names": NAMES[:3], "game": "hungarian", "order": "chosen"},
    "five to a limit": {"names": NAMES[:5], "game": "hungarian", "list": "six", "limit": 900},
}
TWELVE = range(1, 13)
ONE, TWO = "-3 -8 -5 -4", "-12 -19 +15 +16"


@pytest.fixture
def air(server):
    with Reception(server) as reception:
        yield reception


def cut_off(phone, air, is_kept=False, state="off"):
    phone.gets_ready_for_no_signal(is_kept)
    air.state = state
    if state == "off":
        phone.signals("offline")
    return phone


@pytest.fixture
def anna(new_phone, air):
    """Over plain http, with no signal."""
    return cut_off(new_phone(air).start(), air)


def waits(phone, count):
    phone.shows("#latest", f"Rounds not counted yet: {count}")


def catches_up(phone):
    phone.page.wait_for_function("() => !outbox.all().length")
    phone.signals("live")
    expect(phone("#page[data-unscored]")).to_have_count(0)


def two_rounds(phone):
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.regular("p1", "p2", 1, 7)
    phone.save()


def listed(phone):
    if not phone("#waiting[open]").count():
        phone.tap("#latest button")
    return phone.texts("#waiting ol > li > :is(h3, ul)")


def sheet(phone):
    phone.go("/sheet")
    return phone.rounds(), [row.replace(" ✎", "") for row in phone.texts("#paper tr")]


@pytest.fixture(scope="session")
def _evenings():
    return {}


@pytest.fixture
def online(new_phone, _evenings):
    """What Play showed, and the sheet, when those rounds were played with a signal."""

    def evening(game, numbers):
        if (game, *numbers) not in _evenings:
            phone = new_phone().start(**GAMES[game])
            _evenings[game, *numbers] = play(phone, numbers), sheet(phone)
        return _evenings[game, *numbers]

    return evening


def twelve_in_the_cellar(new_phone, air, game):
    phone = cut_off(new_phone(air, secure=True).start(**GAMES[game]), air, is_kept=True)
    other = new_phone().join(phone)
    shown = play(phone, TWELVE[:4])
    phone.page.reload()
    shown += play(phone, TWELVE[4:8])
    shown.append(answer(phone, 9))
    phone.page.reload()
    phone.save()
    shown += play(phone, TWELVE[9:])
    waits(phone, 12)
    assert other.rounds() == []
    return phone, other, shown


@thorough
@pytest.mark.parametrize("game", GAMES)
def test_twelve_rounds_with_no_signal_make_the_same_evening(new_phone, air, online, game):
    phone, other, shown = twelve_in_the_cellar(new_phone, air, game)
    air.state = "patchy"
    catches_up(phone)
    other.shows("h1", "Round 13")
    assert len(air.lost) == 12
    shown_online, sheet_online = online(game, TWELVE)
    assert shown == shown_online
    assert sheet(other) == sheet_online


@thorough
@pytest.mark.parametrize("game", ["slovak", "hungarian"])
@pytest.mark.parametrize("meanwhile", ["same round", "other round", "close", "new link"])
def test_no_round_is_lost_whatever_the_other_phone_does(new_phone, air, online, game, meanwhile):
    phone, other, _shown = twelve_in_the_cellar(new_phone, air, game)
    first = {"same round": [1], "other round": [99]}.get(meanwhile, [])
    play(other, first)
    if meanwhile == "close":
        other.go("/summary").press("Close the session")
    if meanwhile == "new link":
        other.go("/replace-link").press("Replace the scoring link")
        other.arrived()
    air.state = "patchy"
    numbers = TWELVE
    if meanwhile == "close":
        phone.tap("[value=reopen]")
    elif meanwhile == "new link":
        phone.shows("#waiting[open]", "This link has been replaced.")
        phone.follow("Paste the new link")
        phone.fill(link=other.page.url)
        phone.press("Open the link")
    elif (meanwhile, game) == ("other round", "slovak"):
        phone.tap("button[name=late]")
        numbers = [99, *TWELVE]
    elif meanwhile == "other round":  # A turn of the schedule is played once.
        phone.shows("#unsaved", "Round 1 was saved meanwhile")
        expect(phone("button[name=late]")).to_have_count(0)
        phone.tap("[value=challenge]")
    catches_up(phone)
    if (meanwhile, game) == ("other round", "hungarian"):
        other.open_round(1)
        other.follow("Entered differently on two phones")
        other.press("Use the other version")
        other.press("Confirm")
    assert sheet(other) == online(game, numbers)[1]


def test_waiting_rounds_are_listed_and_the_last_can_be_taken_back(anna, air):
    two_rounds(anna)
    anna.shows("h1", "Round 3 · Cyril leads")
    anna.stands_at("0 0 0 0")
    assert listed(anna)[:2] == [
        "Round 1 · Regular",
        "Ober of leaves · 8: Béla Ober of acorns · 4: Dóra Hearts: Anna 3, Cyril 5",
    ]
    assert "Hearts: Anna 1, Béla 7" in anna("#waiting textarea").input_value()
    anna.tap("#waiting form button")
    anna.tap("[data-take-back]")
    waits(anna, 1)
    assert anna.entered()["hearts-p2"] == "7"
    anna.tap("#tabs a:nth-child(2)")  # This page could not be had again.
    anna.shows("#toast", "Only tallies can be entered")
    air.state = "good"
    anna.stands_at(ONE)
    anna.save()
    anna.stands_at(TWO)
    assert len(anna.rounds()) == 2


def test_all_twenty_is_asked_about_and_a_gap_is_not_saved(anna, air):
    anna.regular("p3", "p3", 0, 0, 8)
    assert "every trick" in anna.question()
    anna.save()
    anna.shows("#toast", "Answer every question first.")
    anna.pick(all_tricks=True)
    anna.save()
    anna.regular("p4", "p4", 0, 0, 0)  # The last count is inferred.
    anna.pick(all_tricks=True)
    anna.save()
    air.state = "good"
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
    two_rounds(phone)
    waits(phone, 2)
    air.state = "good"
    phone.stands_at(TWO)


@thorough
def test_a_round_that_is_taken_back_after_its_reply_was_lost_does_not_count(new_phone, air):
    phone = cut_off(new_phone(air).start(), air, state="patchy")
    other = new_phone().join(phone)
    air.after_a_loss = "off"
    phone.regular("p1", "p4", 3, 0, 5)
    phone.save()
    other.stands_at("-11 +20 -5 -4")
    phone.tap("[data-take-back]")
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
    after.stands_at(TWO)
    after.context.close()
    assert before.faults + after.faults == []


@thorough
def test_a_waiting_round_that_is_refused_is_mended_in_its_form(new_phone, air):
    phone = new_phone(air).start(game="hungarian").move_to("lorum")
    cut_off(phone, air).count(1, 2, 3, 0, 0, 0, 0)
    phone.page.keyboard.press("Tab")
    phone("[name=left-p4]").fill("4")  # So nobody went out, which only the server knows to refuse.
    phone.page.evaluate("document.documentElement.classList.add('stepping')")
    phone.save()
    play(phone, [2])
    phone.count(1)  # The round after them is being entered when the signal returns.
    air.state = "good"
    phone.shows("#toast", "An earlier round needs your attention.")
    play(phone, [3])
    phone.shows(".problem", "went out")
    phone.reopen("left-p4")
    phone.count(0)
    phone.save()
    catches_up(phone)
    assert [each["contract"] for each in phone.rounds()] == ["lorum", "no_hearts", "obers"]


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
    phone.shows(".questions", "No round is left on the schedule.")
    air.state = "good"
    catches_up(phone)
    assert phone.rounds()[-1]["tally"]["passes"]["Cyril"] == 2


@thorough
def test_the_rounds_of_a_deleted_session_can_be_copied_until_they_are_discarded(anna, bela, air):
    two_rounds(anna)
    bela.go("/delete").press("Delete for good")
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
@pytest.mark.parametrize("language", ["en", "sk", "hu", "de"])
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
