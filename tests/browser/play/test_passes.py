"""The passes of Lórum live on the server, however they are entered."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Gate
from tests.support.reception import catches_up

pytestmark = pytest.mark.thorough


@pytest.fixture
def anna(phone):
    return phone.start(game="hungarian").move_to("lorum")


def has_passes(phone, *counts):
    for seat, count in enumerate(counts, 1):
        badge = phone(f"#seat-p{seat} [aria-label^=Passes]")
        expect(badge).to_have_text([str(count)] if count else [])


def test_tapped_and_keyed_passes_add_up_through_slow_answers_back_and_a_reload(anna):
    answers = Gate(anna.page, "**/taps*")
    anna.each("passer", "p1 p1 p3 p2")
    anna.tap("#back")
    has_passes(anna, 2, 0, 1, 0)
    answers.open()
    anna.settle()
    anna.page.reload()
    anna.tap("#back")
    has_passes(anna, 2, 0, 0, 0)
    anna.count(0, 1, 2, 3)
    anna.reopen("passes-p1")
    anna.count(4)
    anna.pick(passer="p1")
    anna.save()
    anna.go().stands_at("5 1 2 3")


def test_a_pass_still_on_its_way_is_saved_with_the_round(anna):
    anna.count(0, 1, 2, 3)
    answers = Gate(anna.page, "**/taps*")
    anna.pick(passer="p3")
    anna.tap("#save")
    answers.open()
    anna.settle()
    anna.go().stands_at("0 1 3 3")


def test_two_phones_count_the_same_passes(anna, bela):
    anna.pick(passer="p1")
    anna.count(0, 1, 2, 3)
    has_passes(bela, 1, 0, 0, 0)
    bela.pick(passer="p1")
    has_passes(anna, 2, 0, 0, 0)
    anna.save()
    bela.stands_at("2 1 2 3")


def test_a_phone_that_has_missed_a_pass_does_not_save_over_it(anna, bela):
    anna.page.route("**/version*", lambda route: route.fulfill(status=204))
    anna.page.reload()  # Which drops the request that was waiting for news.
    anna.count(0, 1, 2, 3)
    bela.pick(passer="p1")
    bela.settle()
    anna.save()
    anna.shows(".problem", "This was changed on another phone meanwhile.")
    has_passes(anna, 1, 0, 0, 0)
    anna.save()
    anna.stands_at("1 1 2 3")


def test_passes_keyed_offline_land_with_their_round(anna):
    anna.context.set_offline(True)
    anna.count(0, 1, 2, 3, 1, 0, 2)
    anna.tap("#save")
    anna.context.set_offline(False)
    catches_up(anna)
    anna.stands_at("1 1 4 3")


def test_without_scripts_typed_and_tapped_passes_add_up(new_phone):
    phone = new_phone(java_script_enabled=False).start(game="hungarian").move_to("lorum")
    phone.fill(**{"passes-p1": 4, "left-p2": 1, "left-p3": 2, "left-p4": 3})
    for _ in range(2):
        phone.press("Anna +1 pass")
    with phone.page.expect_navigation():
        phone("[name=left-p4]").press("Enter")
    phone.stands_at("6 1 2 3")


def test_the_lower_keys_are_in_reach_on_a_short_screen(new_phone):
    phone = new_phone(viewport={"width": 360, "height": 640})
    phone.start(game="hungarian").move_to("lorum").count(8)
    assert phone.entered()[0].endswith("Anna 8")
