"""A tablet, or a phone on its side, that lies between the players."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough
NAMES = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia"]


def device(new_phone, width, height):
    return new_phone(viewport={"width": width, "height": height})


def upside_down(phone):
    return phone(".seat").evaluate_all(
        """seats => seats.filter((seat) => getComputedStyle(seat).rotate === "180deg")
             .map((seat) => seat.dataset.player)"""
    )


@pytest.mark.parametrize("size", [(740, 360), (1024, 768), (768, 1024)])
def test_a_round_is_entered_and_read_without_scrolling(new_phone, size):
    width, height = size
    phone = device(new_phone, *size).start(NAMES)
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.shows(".due", ["pays 3", "pays 8", "pays 5", "pays 4"])
    felt, questions = phone(".felt").bounding_box(), phone(".tray").bounding_box()
    if width > height:
        assert width / 2 <= felt["width"] <= questions["x"]
    else:
        assert felt["width"] == pytest.approx(width, abs=1)
    phone.go("?by=cards").each("card", "H7 BA")
    phone.shows_cards("#seat-p3", "BA")
    assert phone.overflow() == (0, 0)


@pytest.mark.parametrize(
    ("game", "people", "far"),
    [
        ("slovak", 4, ["p3", "p4"]),
        ("hungarian", 4, ["p2", "p3"]),
        ("hungarian", 3, ["p2"]),
    ],
)
def test_the_far_seats_turn_round_until_switched_back(new_phone, game, people, far):
    tablet = device(new_phone, 1024, 768).start(NAMES[:people], game=game)
    assert upside_down(tablet) == []
    tablet.tap("#facing")
    assert upside_down(tablet) == far
    for path in ("/scoreboard", ""):
        assert upside_down(tablet.go(path)) == far
        expect(tablet("#facing")).to_have_attribute("aria-pressed", "true")
    tablet.tap("#facing")
    assert upside_down(tablet) == []


def test_the_scoreboard_shows_what_another_phone_has_saved(new_phone, anna):
    board = device(new_phone, 1024, 768).join(anna, "/scoreboard")
    board.tap("#facing")
    anna.regular("p2", "p4", 3, 0, 5)
    anna.save()
    board.shows(".due", ["pays 3", "pays 8", "pays 5", "pays 4"])
    expect(board("#facing")).to_have_attribute("aria-pressed", "true")
