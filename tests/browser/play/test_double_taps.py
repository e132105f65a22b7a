"""A double tap counts once on every control. Two taps that are meant count twice."""

import pytest
from playwright.sync_api import expect

from tests.support.phone import Gate

pytestmark = pytest.mark.thorough


def test_a_winner_and_take_back_count_once_unless_the_taps_are_apart(anna):
    anna.go("?by=tricks").tap_twice("[name=winner][value=p2]")
    assert anna.texts(".tricks li") == ["1. Béla"]
    anna.tap_twice("[name=winner][value=p3]", 350)
    assert anna.texts(".tricks li") == ["1. Béla", "2. Cyril", "3. Cyril"]
    anna.tap_twice("[name=back]", 40)
    assert anna.texts(".tricks li") == ["1. Béla", "2. Cyril"]
    anna.tap_twice("[name=cards][value=H7]")
    expect(anna("[name=cards]:checked")).to_have_count(1)


def test_an_answer_that_is_repeated_is_meant_and_a_bounce_is_held_back_in_plain_sight(anna):
    anna.tap_twice("[name=leaf_ober][value=p2]")
    anna.page.evaluate("Element.prototype.animate = function () { window.held = this.value }")
    anna.tap_twice('[data-count="1"]', 60)
    assert (anna.page.evaluate("held"), "Béla" in anna.question()) == ("1", True)
    anna.tap_twice('[data-count="0"]')
    assert [each[-1] for each in anna.entered() if "Hearts" in each] == list("1007")


def test_the_second_half_of_the_last_answer_does_not_save(anna):
    anna.regular("p2", "p4", 0, 0)
    anna.tap_twice('[data-count="7"]')
    assert (anna.rounds(), len(anna.entered())) == ([], 6)


def test_the_hungarian_pads_count_once(phone):
    phone.start(game="hungarian", list="full").move_to("train", "total")
    phone.tap_twice('[name=value][value="11"]')
    assert phone.texts(".train > b") == ["11"]
    phone.pick(back=1)
    phone.settle()
    phone.move_to("lorum").tap_twice("[name=passer][value=p1]")
    assert "Passes: Anna 1" in phone.entered()
    phone.tap("#back")
    phone.settle()
    phone.go("?by=cards").tap_twice("[name=card][value=HA]")
    phone.tap_twice("[name=card][value=pass]")
    assert "What does Cyril play?" in phone.texts("#asked")[0]
    expect(phone(".problem")).to_have_count(0)


def test_undo_is_not_sent_again_while_the_answer_is_on_its_way(anna):
    for answers in (("p2", "p4", 3, 0, 5), ("p1", "p2", 1, 7)):
        anna.regular(*answers)
        anna.save()
    answers = Gate(anna.page, "**/undo*")
    anna.tap("#undo button")
    anna.tap("#undo button")
    answers.open()
    anna.settle()
    anna.stands_at("-3 -8 -5 -4")
    expect(anna(".problem")).to_have_count(0)


def test_save_and_undo_count_once_when_the_answer_comes_between_the_halves(anna):
    anna.regular("p2", "p4", 3, 0, 5)
    anna.tap_twice("#save")
    expect(anna(".message")).to_have_count(0)
    anna.tap_twice("#undo button")
    assert (anna.rounds(), len(anna.entered())) == ([], 6)
    anna.tap("#redo button")
    anna.stands_at("-3 -8 -5 -4")
    assert anna.entered() == []


def test_the_second_half_of_start_presses_nothing_on_play(phone):
    phone.fill_start_form()
    spot = phone.spot(".dock button")
    with phone.page.expect_navigation():
        phone.page.touchscreen.tap(*spot)
    phone.page.evaluate("addEventListener('click', () => { window.pressed = true })")
    phone.tap_after(250, spot)
    assert phone.page.evaluate("window.pressed") is None
