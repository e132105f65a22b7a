"""An evening in a cellar: any number of rounds wait on the phone, and none is lost."""

import pytest
from playwright.sync_api import expect

from tests.support.eyes import NAMES
from tests.support.reception import catches_up, cut_off, waits
from tests.support.tallies import answer, play

pytestmark = pytest.mark.thorough
GAMES = {
    "slovak": {},
    "hungarian": {"game": "hungarian", "order": "moving"},
    "six people": {"names": NAMES},
    "three who choose": {"names": NAMES[:3], "game": "hungarian", "order": "chosen"},
    "five to a limit": {"names": NAMES[:5], "game": "hungarian", "list": "six", "limit": 900},
}
TWELVE = range(1, 13)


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
