"""The rulebook editor, on a small phone."""

import pytest
from playwright.sync_api import expect

from tests.support.records import PLAYERS


@pytest.fixture
def phone(new_phone):
    return new_phone(viewport={"width": 360, "height": 640})


def go(phone, selector):
    """Scrolling is free, and the tap is counted."""
    phone(selector).first.evaluate("control => control.scrollIntoView({block: 'center'})")
    with phone.page.expect_navigation():
        phone.tap(selector)


def do(phone, action):
    go(phone, f'[name=do][value="{action}"]')


def open_editor(phone, game):
    phone.page.goto("/more")
    go(phone, '.signposts a[href="/rulebook"]')
    go(phone, 'a[href="/rulebook/edit"]')
    href = phone.page.get_by_role("link", name=game).first.get_attribute("href")
    go(phone, f'a[href="{href}"]')


def begin(phone, play):
    do(phone, "open:add")
    do(phone, f"open:new-{play}")


def test_hungarian_lorum_plus_kings_takes_at_most_twelve_taps_and_one_name(phone):
    open_editor(phone, "Hungarian Lórum")
    phone.tap("[name=name]")
    phone.page.keyboard.type("Štvrtky")
    begin(phone, "tricks")
    phone.pick(**{"cards-0": "*K"})
    phone.tap('.slot [data-step="1"]')
    phone.shows("#rule", ["Kings: 2 points for each one taken."])
    do(phone, "save")
    do(phone, "finish")
    assert phone.taps <= 12
    phone.shows("[name=game]:checked + span", "Štvrtky")
    phone.shows("[name=game]:checked + span", "Quartel · Kings · Lórum")


@pytest.mark.thorough
def test_back_reload_and_double_taps_lose_nothing_and_add_nothing_twice(phone):
    open_editor(phone, "Hungarian Lórum")
    begin(phone, "tricks")
    phone.each("cards-0", "*K LK")  # A card is tapped out of the whole rank.
    spot = phone.spot('.slot [data-step="1"]')
    for _ in range(2):  # Quick taps on + all count.
        phone.tap_after(100, spot)
    phone.fill(name="Three kings", **{"kind-1": "trick", "trick-1": "last"})
    rule = "King of hearts, King of acorns, and King of bells: 3 points for each one taken. Last"
    phone.shows("#rule", rule)
    phone.page.reload()
    phone.shows("#rule", rule)
    do(phone, "save")
    phone.page.go_back()
    phone.shows("#rule", rule)
    do(phone, "save")
    expect(phone(".listed li")).to_have_count(9)
    phone.shows("#contract-three_kings", rule)

    spot = phone.spot('[value="remove:red_king"]')
    with phone.page.expect_navigation():
        phone.tap_after(1000, spot)
    phone.tap_after(200, spot)
    phone.page.reload()
    expect(phone(".listed li")).to_have_count(8)
    phone.page.go_back()
    expect(phone(".listed li")).to_have_count(9)


@pytest.mark.thorough
def test_a_rulebook_is_built_and_played_by_three_to_the_end(phone):
    open_editor(phone, "Lóra to 100")
    phone("[name=limited][value=on]").uncheck()
    phone.fill(name="Thursdays")
    begin(phone, "tricks")
    phone.pick(**{"cards-0": "*K"})
    phone.fill(**{"points-0": 2})
    do(phone, "save")
    begin(phone, "domino")
    phone.fill(name="Tens", start="X", layout="both_ways", out=-5, **{"pass": 0})
    phone.shows("#rule", "Going out: -5 points.")
    do(phone, "save")
    begin(phone, "exam")
    do(phone, "save")
    do(phone, "remove:lora")
    do(phone, "finish")
    phone.fill(length="short")
    phone("#terms summary").first.click()
    phone.fill(dealer=3)
    phone.fill(**{f"name-{number}": name for number, name in enumerate(PLAYERS[:3], 1)})
    phone.press("Start")
    phone.arrived()

    phone.shows("#asked", "Kings: how many did Anna take?")
    phone.count(1, 3)
    phone.save()
    phone.stands_at("2 6 0")
    phone.shows("#contract", "Tens")
    phone.count(4, 0, 2)
    phone.save()
    phone.stands_at("6 1 2")
    phone.shows("#contract", "Exam")
    phone.pick(passed=False)
    phone.save()
    phone.stands_at("14 1 2")
    phone.go("/summary")
    phone.press("End the evening")
    phone.shows(".ranking b", ["1", "2", "14"])
    assert [each["contract"] for each in phone.rounds()] == ["kings", "tens", "exam"]
