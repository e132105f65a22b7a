"""Two weeks at one table, with an argument, a guest and a debt carried over."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.support.eyes import NAMES, faults_of

pytestmark = pytest.mark.thorough


def go(phone, selector):
    """One tap, on something that is in view, which leads to another page."""
    with phone.page.expect_navigation():
        phone.tap(selector)


@contextmanager
def taking(phone, taps):
    before = phone.taps
    yield
    assert phone.taps - before == taps


def test_one_tap_to_start_six_to_fix_a_heart_and_three_to_end_and_settle(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 640})
    phone.page.goto("/")
    go(phone, ".lead .primary")
    phone.fill(**{f"name-{n}": x for n, x in enumerate(["Anna", "Béla", "Cyril", "Dóra"], 1)})
    phone.tap("[name=stake][value='EUR 0.05']")
    phone.shows("#said-back", "A big wins €3.00.")
    go(phone, ".dock .primary")
    phone.arrived().regular("p4", "p2", 1, 3, 2)
    phone.save()
    with taking(phone, 6):
        go(phone, "#latest a")
        go(phone, ".dock .primary")
        phone.tap("#badge-p1-hearts")
        phone.count(0)
        phone.tap(".pick[value=p3]")
        phone.shows("#asked", "Pot → Anna 20, Cyril → Anna 1")
        go(phone, "#fix")
    phone.go().stands_at("+20 -7 -3 -10", 0)
    phone.tap("#more summary")
    go(phone, "[data-closes] button")
    assert phone.texts(".ranking b") == ["+€1.00", "-€0.15", "-€0.35", "-€0.50"]
    go(phone, ".payments .open .tick")  # Dóra pays. The others have no coins.

    phone.page.goto("/")
    assert phone.texts("#news a")[1:] == [
        "Still owed: Béla → Anna €0.35",
        "Still owed: Cyril → Anna €0.15",
    ]
    with taking(phone, 1):
        go(phone, ".lead .primary")
    go(phone.arrived(), "#latest a")
    phone.fill(player="p4", name="Zuzka")
    phone.press("Save")
    phone.shows(".tile .who", ["Anna", "Béla", "Cyril", "Zuzka"])
    phone.pick(contract="big", bidder="p4", made=True)
    phone.save()
    with taking(phone, 3):
        phone.tap("#more summary")
        go(phone, "[data-closes] button")
        go(phone, ".primary.settles")
    phone.owes([])

    phone.page.goto("/")
    assert phone.texts("#news a")[1:] == [
        "Still owed: Béla → Anna €0.35",
        "Still owed: Cyril → Anna €0.15",
        "Ahead this year: Zuzka",
    ]
    phone.follow("Ahead this year")
    assert "/g/" in phone.page.url
    phone.shows("main", "Dóra")


def test_a_half_fixed_round_is_legible_and_survives_a_reload(phone):
    phone.start(NAMES[:4]).regular("p4", "p2", 1, 3, 2)
    phone.save()
    phone.open_round(1)
    phone.fix(leaf_ober="p1")
    phone.page.reload()
    phone.shows("#asked", "Zsuzsanna → Žofia 8")
    assert faults_of(phone.page) == []
    phone.tap("#back")
    phone.shows("#asked", "Tap what was wrong")


def test_a_bid_with_no_bidder_offers_no_ruling(anna):
    anna.pick(contract="small")
    expect(anna("#more")).to_have_count(0)
    anna.pick(bidder="p1")
    expect(anna("#more")).to_have_count(1)
