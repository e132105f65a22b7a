"""An evening in a cellar: any number of rounds wait on the phone, and none is lost."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.eyes import NAMES, faults_of
from tests.support.reception import catches_up, cut_off, waits
from tests.support.tallies import answer, felt, play

pytestmark = pytest.mark.thorough
GAMES = {
    "slovak": {},
    "hungarian": {"game": "hungarian", "order": "moving"},
    "six people": {"names": NAMES, "stack": 50, "chip_value": "0.05"},
    "three who choose": {"names": NAMES[:3], "game": "hungarian", "order": "chosen"},
    "five, a kassza and a limit": {
        "names": NAMES[:5],
        "game": "hungarian",
        "list": "six",
        "limit": 900,
        "settlement": "kassza",
    },
}
TWELVE = range(1, 13)


def sheet(phone):
    phone.go("/sheet")
    return phone.rounds(), [row.replace(" ✎", "") for row in phone.texts("#paper tr")]


def online(phone, numbers):
    """What Play showed, and the sheet, when those rounds were played with a signal."""
    shown = []
    for number in numbers:
        play(phone, [number])
        shown.append(felt(phone.go()))  # As the server alone draws it.
    with phone.page.expect_navigation():
        end(phone)
    return shown, sheet(phone)


def end(phone):
    phone.tap("#more summary")
    phone("[data-closes] button").click()


def in_the_cellar(new_phone, air, game, numbers):
    """It is reloaded between two rounds, and in the middle of the last but one."""
    phone = cut_off(new_phone(air, secure=True).start(**GAMES[game]), air, is_kept=True)
    other = new_phone().join(phone)
    shown = play(phone, numbers[:3])
    phone.page.reload()
    shown += play(phone, numbers[3:-2])
    answer(phone, numbers[-2])
    phone.page.reload()
    phone.save()
    shown += [felt(phone), *play(phone, numbers[-1:])]
    waits(phone, len(numbers))
    assert other.rounds() == []
    return phone, other, shown


@pytest.mark.parametrize("game", GAMES)
def test_rounds_with_no_signal_make_the_same_evening(new_phone, air, game):
    names = GAMES[game].get("names")
    numbers = TWELVE[: max(5, len(names) + 1)] if names else TWELVE  # The deal goes round.
    phone, other, shown = in_the_cellar(new_phone, air, game, numbers)
    end(phone)
    phone.page.reload()
    phone.shows("#asked", "The bills follow")
    final = phone.texts(".tile b")
    with phone.page.expect_navigation(url="**/summary"):
        air.state = "patchy"
    other.stands_at(" ".join(final))
    assert len(air.lost) == len(numbers) + 1
    assert (shown, sheet(other)) == online(other.start(**GAMES[game]), numbers)


@pytest.mark.parametrize(
    ("game", "meanwhile"),
    [
        *(("slovak", each) for each in ("same round", "other round", "close", "new link")),
        ("hungarian", "other round"),
    ],
)
def test_no_round_is_lost_whatever_the_other_phone_does(new_phone, air, game, meanwhile):
    phone = cut_off(new_phone(air).start(**GAMES[game]), air)
    other, numbers = new_phone().join(phone), TWELVE[:3]
    play(phone, numbers)
    play(other, {"same round": [1], "other round": [99]}.get(meanwhile, []))
    if meanwhile == "close":
        other.go("/summary").press("End the evening")
    if meanwhile == "new link":
        other.go("/replace-link").press("Replace the scoring link")
        other.arrived()
    air.state = "patchy"
    if meanwhile == "close":
        phone.tap("[value=reopen]")
    elif meanwhile == "new link":
        phone.shows("#waiting[open]", "This link has been replaced.")
        phone.follow("Paste the new link")
        phone.fill(link=other.page.url)
        phone.press("Open the link")
    elif (meanwhile, game) == ("other round", "slovak"):
        phone.tap("button[name=late]")
        numbers = [99, *numbers]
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
    stored = other.rounds()
    play(other.start(**GAMES[game]), numbers)  # The same, with a signal.
    assert stored == other.rounds()


def small_by(phone, bidder):
    phone.pick(contract="small", bidder=bidder, made=True)
    phone.save()


def test_other_phones_are_told_the_sum_and_this_one_what_the_server_counts_otherwise(
    new_phone, air
):
    phone = cut_off(new_phone(air).start(), air)
    other = new_phone().join(phone)
    other.go("/house-rules").fill(small_stake=15)
    other.press("Save")
    other.go()
    for bidder in ("p1", "p1", "p2"):
        small_by(phone, bidder)
    phone.stands_at("+50 +10 -30 -30")
    air.state = "good"
    phone.shows(".due", ["takes 25", "takes 5", "pays 15", "pays 15"])
    phone.shows(".message", "To put that right: Cyril → Anna 15, Dóra → Anna 10, Dóra → Béla 5")
    other.shows(".due", ["takes 75", "takes 15", "pays 45", "pays 45"])
    small_by(phone, "p3")
    for each in (phone, other):
        each.shows(".due", ["pays 15", "pays 15", "takes 45", "pays 15"])


def test_on_plain_http_the_sheet_the_rules_and_the_result_are_there(new_phone, air):
    phone = new_phone(air).start(chip_value="0.05")
    phone.regular("p2", "p4", 3, 0, 4)
    phone.save()
    small_by(cut_off(phone, air), "p1")
    phone.tap("#tabs a:nth-child(2)")
    assert phone.texts("#kept-sheet tr")[1:4] == [
        "1 Regular -3 -8 -4 -5 20",
        "2* Small +30 -10 -10 -10 20",
        "Chips +27 -18 -14 -15 20",
    ]
    assert faults_of(phone.page) == []
    phone.tap("#kept-sheet form button")
    phone.tap("#tabs a:nth-child(4)")
    phone.shows("#kept-rules", "The stake is 20")
    phone.tap("#kept-rules form button")
    phone.tap("#tabs a:nth-child(5)")
    phone.shows(".message", "That needs a signal.")
    end(phone)
    phone.stands_at("+32 -13 -9 -10", 0)
    phone.shows(".tile small", ["+€1.60", "-€0.65", "-€0.45", "-€0.50"])
    phone.tap("#undo button")
    phone.stands_at("+27 -18 -14 -15", 20)


@pytest.mark.parametrize("is_closed", [True, False])
def test_a_week_later_it_offers_to_deal_again(new_phone, air, is_closed):
    phone = new_phone(air, secure=True).start()
    small_by(cut_off(phone, air, is_kept=True, state="good"), "p1")
    old = phone.session
    if is_closed:
        phone.go("/summary").press("End the evening")
    air.state = "off"
    phone.context.clock.set_system_time(datetime.now(UTC) + timedelta(days=7 * (not is_closed)))
    phone.page.goto("/")
    phone.shows("#asked", "closed" if is_closed else "This evening is from")
    phone.tap("[data-act=deal]")
    phone.stands_at("0 0 0 0")
    small_by(phone, "p2")
    phone.pick(leaf_ober="p3")
    with phone.page.expect_navigation():
        air.state = "good"
    catches_up(phone.arrived())
    phone.stands_at("-10 +30 -10 -10")
    assert (phone.session != old, phone.entered()) == (True, ["Ober of leaves · 8: Cyril"])
    phone.session = old
    assert [each["bidder"] for each in phone.rounds()] == ["Anna"]


def test_the_rounds_of_a_deleted_session_become_a_new_evening(new_phone, air):
    phone = cut_off(new_phone(air).start(game="hungarian"), air)
    shown = play(phone, [1, 2])
    new_phone().join(phone, "/delete").press("Delete this session")
    air.state = "good"
    phone("#waiting summary", has_text="fit nowhere").click()
    phone.press("Make these rounds a new evening")
    catches_up(phone.arrived())
    assert felt(phone.go()) == shown[-1]


@pytest.mark.parametrize("where", ["an adjustment", "a payment", "the calculator"])
def test_a_form_that_needs_a_signal_says_so_and_keeps_what_was_entered(new_phone, air, where):
    phone = new_phone(air).start()
    small_by(phone, "p1")
    if where == "the calculator":
        phone.page.goto("/calculator")
        phone.fill(pot=7)
    elif where == "a payment":
        phone.go("/summary").press("End the evening")
    else:
        phone.go("/adjust").fill(p1=1, p2=-1, reason="A beer")
    button, address = phone(".tick, form .primary").first, phone.page.url
    air.state = "off"
    button.click()
    phone.shows("#toast", "That needs a signal.")
    assert phone.page.url == address
    air.state = "good"
    with phone.page.expect_navigation():
        button.click()
    expect(phone(".problem")).to_have_count(0)
