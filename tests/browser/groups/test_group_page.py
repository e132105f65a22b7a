"""A group's page follows other phones, and its standings fit one sheet of paper."""

import re

import pytest
from playwright.sync_api import expect

from companion.web.app import build_app
from tests.support.client import ANNAS_BIG, Client
from tests.web.clubs import Club
from tests.web.debts import due

pytestmark = pytest.mark.thorough


@pytest.fixture
def client(server):
    """On the server's own database, to set a group up quickly."""
    app = build_app(server.settings)
    yield Client(app)
    app.extensions["evenings"].engine.dispose()


def test_the_page_follows_payments_and_results(client, phone):
    club = Club(client)
    club.table(ANNAS_BIG, chip_value="1.00")
    phone.page.goto(club.path)
    club.get().press("Mark as paid")
    phone.owes(["Cyril → Anna €20.00", "Dóra → Anna €20.00"])
    club.table(ANNAS_BIG, big_stake=5)
    phone.shows(".standings .decides", ["+75", "-25", "-25", "-25"])


def test_a_finger_holds_the_page_and_a_tap_on_what_has_just_moved_pays_nothing(client, phone):
    club = Club(client)
    club.table(ANNAS_BIG, chip_value="1.00")
    phone.page.goto(club.path)
    phone.page.evaluate("performance.now = () => 0")  # Neither patience nor a reaction runs out.
    phone("h1").dispatch_event("pointerdown")
    club.get().press("Mark as paid")
    phone.page.wait_for_timeout(600)  # The news comes at once, and nothing must happen.
    assert len(phone.payments()) == 3
    phone.page.evaluate("performance.now = () => 1e6")
    expect(phone(".payments .open")).to_have_count(2)
    phone(".payments button").first.click()
    phone.shows("#toast", "changed on another phone")
    assert len(due(club.get())) == 2


def test_a_replaced_read_only_link_stops_showing_the_group(client, phone):
    club = Club(client)
    phone.page.goto(club.read_only()[1])
    club.get("/read-link").press("Replace")
    phone.shows("main", "This link has been replaced")


@pytest.mark.parametrize(("members", "games"), [(12, 2), (60, 1), (60, 2)])
def test_standings_print_on_one_page(client, phone, members, games):
    names = [f"Ľubomír Szentgyörgyi-Podjavorinský {number}" for number in range(members)]
    club = Club(client, names)
    for game in ("slovak", "hungarian")[:games]:
        club.past(game, *((f"2024-01-0{day}", dict.fromkeys(names, day)) for day in (1, 2)))
    club.table(ANNAS_BIG, names=names[:4])
    phone.page.goto(club.path)
    phone.page.emulate_media(media="print")
    assert phone(".standings tbody tr:visible").count() == members * games
    margin = dict.fromkeys(("top", "bottom", "left", "right"), "1cm")
    assert len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format="A4", margin=margin))) == 1


def test_a_large_club_is_cut_short_until_all_of_it_is_asked_for(client, phone):
    names = [f"Member {number}" for number in range(28)]
    club = Club(client, names)
    for first in range(0, len(names), 4):
        club.table(ANNAS_BIG, names=names[first : first + 4], chip_value="1.00")
    phone.page.goto(club.path)
    shown = phone(".standings tbody tr:visible"), phone(".payments .open")
    assert [each.count() for each in shown] == [12, 12]
    phone.follow("All debts (21)")
    assert shown[1].count() == 21
    phone.tick()
    assert len(phone.payments()) == 20
