"""The felt, and one question at a time, on a short phone."""

import pytest
from playwright.sync_api import expect

NAMES = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia", "Magdaléna", "Mária", "Emil", "Fero"]
SHORT = {"width": 360, "height": 640}


def test_each_seat_says_what_to_do_on_every_phone_until_the_next_round_is_begun(anna, bela):
    anna.regular("p4", "p2", 0, 2, 6)
    anna.save()
    for phone in (anna, bela):
        phone.shows(".due:visible", ["takes 20", "pays 6", "pays 6", "pays 8"])
    bela.pick(leaf_ober="p1")
    expect(bela(".due:visible")).to_have_count(0)
    expect(anna(".due:visible")).to_have_count(4)
    anna.pick(contract="big", bidder="p3")
    expect(anna(".due:visible")).to_have_count(0)


def test_questions_follow_each_other_without_the_server_and_answers_land_on_the_seats(anna):
    anna.page.route("**/s/**", lambda route: None)
    asked = [anna.question()]
    for answer in ({"leaf_ober": "p2"}, {"acorn_ober": "p4"}):
        anna.pick(**answer)
        asked.append(anna.question())
    assert asked == [
        "Who took the Ober of leaves?",
        "Who took the Ober of acorns?",
        "How many hearts did Anna take? Still to give out: 8",
    ]
    anna.count(3, 0, 4)
    expect(anna("#entry .now:visible")).to_have_count(0)  # Dóra's one heart is not asked for.
    anna.reopen("leaf_ober")
    anna.pick(leaf_ober="p3")
    labels = [each.get_attribute("aria-label").strip() for each in anna(".answers button").all()]
    assert labels == [
        "Hearts: Anna 3",
        "Ober of leaves · 8: Cyril",
        "Hearts: Cyril 4",
        "Ober of acorns · 4: Dóra",
        "Hearts: Dóra 1",
    ]


@pytest.mark.parametrize("people", [5, 8])
def test_a_crowd_plays_a_round_without_scrolling(new_phone, people):
    phone = new_phone(viewport=SHORT).start(NAMES[:people])
    for _ in range(2):
        first, second = (phone("[name=leaf_ober]").nth(n).get_attribute("value") for n in (0, 1))
        phone.regular(first, second, 3, 1, 2)
        assert phone.overflow() == (0, 0)
        phone.save()
        expect(phone(".due:visible")).to_have_count(4)
        assert phone.overflow() == (0, 0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", "pay"), ("reduce", "none")])
def test_chips_move_on_save_unless_motion_is_reduced(new_phone, motion, moves):
    phone = new_phone(reduced_motion=motion).start()
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    expect(phone(".chip").first).to_have_css("animation-name", moves)


def test_with_large_text_the_result_is_in_view_after_save(new_phone):
    phone = new_phone(viewport=SHORT).start(NAMES[:4])
    phone.page.evaluate("document.documentElement.style.fontSize = '32px'")
    phone.fill(contract="big", bidder="p1", made=True)
    phone("#save").click()
    phone.shows("#latest", "Zsuzsanna makes the big")
    expect(phone("#latest b")).to_be_in_viewport(ratio=1)
    expect(phone("#seat-p1 .due")).to_be_in_viewport(ratio=1)
    assert phone.overflow()[0] == 0


def test_the_bidders_picture_is_that_of_the_chosen_bid(anna):
    def shown():
        return anna.page.evaluate(
            """() => [...document.querySelectorAll("#seat-p2 .of-bid use, legend .of-bid use")]
              .filter((each) => getComputedStyle(each).display !== "none")
              .map((each) => each.href.baseVal.split("#")[1])"""
        )

    anna.pick(contract="small")
    assert shown() == ["small"]
    anna.pick(bidder="p2")
    anna.settle()
    assert shown() == ["small", "small"]
    anna.pick(contract="big")
    anna.settle()
    assert shown() == ["big", "big"]


def test_the_regular_rounds_aim_is_not_shown_while_a_bidder_is_asked_for(anna):
    anna.pick(contract="small")
    expect(anna("#contract a")).to_be_hidden()
    anna.pick(bidder="p2")
    anna.shows("#contract", "The bidder must lose every trick.")
    expect(anna("#contract a")).to_be_visible()
    anna.pick(contract="regular")
    anna.shows("#contract", "Stay clean")
    expect(anna("#contract a")).to_be_visible()
