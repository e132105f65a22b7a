"""The felt, and one question at a time, on a short phone."""

import re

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
        "Who took the Ober of leaves? Tap their seat. Stay clean: a heart counts 1, the Obers of "
        "leaves and acorns 8 and 4.",
        "Who took the Ober of acorns? Tap their seat.",
        "How many hearts did Anna take? Still to give out: 8",
    ]
    anna.count(3, 0, 4)
    anna.shows("#asked", "Nobody is clean, pot rises to 20")  # Dóra's one heart is not asked for.
    anna.reopen("leaf_ober")
    anna.pick(leaf_ober="p3")
    assert anna.entered() == [
        "Hearts: Anna 3",
        "Hearts: Béla 0",
        "Ober of leaves · 8: Cyril",
        "Hearts: Cyril 4",
        "Ober of acorns · 4: Dóra",
        "Hearts: Dóra 1",
    ]


@pytest.mark.thorough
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


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", "land"), ("reduce", "none")])
def test_payments_land_on_save_unless_motion_is_reduced(new_phone, motion, moves):
    phone = new_phone(reduced_motion=motion).start()
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    expect(phone(".due").first).to_have_css("animation-name", moves)


def test_with_large_text_the_result_is_in_view_after_save(new_phone):
    phone = new_phone(viewport=SHORT).start(NAMES[:4])
    phone.page.evaluate("document.documentElement.style.fontSize = '32px'")
    for control in ("[value=big]", "[name=bidder][value=p1]", "[value=True]", "#save"):
        phone(control).click()
    phone.shows("#latest", "Zsuzsanna makes the big")
    expect(phone("#latest b")).to_be_in_viewport(ratio=1)
    expect(phone("#seat-p1 .due")).to_be_in_viewport(ratio=1)
    assert phone.overflow()[0] == 0


@pytest.mark.parametrize(
    ("size", "below", "least"), [((360, 640), "", 44), ((390, 844), "/scoreboard", 64)]
)
def test_totals_can_be_read_across_the_table(new_phone, size, below, least):
    viewport = dict(zip(("width", "height"), size, strict=True))
    phone = new_phone(viewport=viewport).start(NAMES[:4], chip_value="0.05", stack=100)
    phone.regular("p4", "p2", 0, 2, 6)
    phone.save()
    totals = phone.go(below)(".tile b")
    sizes = totals.evaluate_all("(all) => all.map((x) => parseFloat(getComputedStyle(x).fontSize))")
    assert (min(sizes) >= least, phone.overflow()) == (True, (0, 0))
    phone.shows(".ahead .tile small", ["holds 120 · +€1.00"])


def test_the_seats_and_the_keys_keep_their_places_through_a_round(new_phone):
    phone = new_phone(viewport=SHORT).start(NAMES[:4])
    places = [phone(".seat").last.bounding_box()]
    for control in ("[value=p2]", "[value=p4]", *['[data-count="3"]'] * 2, "[value='2']", "#save"):
        phone.tap(control)
        places.append(phone(".seat").last.bounding_box())
    assert places == places[:1] * 7


def test_a_points_game_names_its_contracts_and_a_penalty_is_no_win(phone):
    phone.start(game="hungarian", play_for="points").count(8)
    phone.save()
    phone.shows(".due", ["penalty 8"])
    phone.shows("#contract", "No Obers then No tricks")
    phone.move_to("lorum").pick(passer="p1")
    phone.shows(".tile i:visible", ["leads", "deals"])


def test_undo_brings_the_answers_back_and_a_change_of_stakes_keeps_them(anna, bela):
    anna.regular("p2", "p4", 3, 0, 5)
    answers = anna.entered()
    anna.save()
    anna.tap("#undo button")
    anna.shows(".message", "Hand over now")
    assert (anna.entered(), anna.texts(".due")) == (answers, [])
    anna.tap("#back")
    expect(anna(".message")).to_have_count(0)
    bela.go("/house-rules").fill(big_stake=30)
    bela.press("Save")
    anna.shows("#latest", "30")
    anna.count(5)
    anna.save()
    bela.go().stands_at("-3 -8 -5 -4")


def test_a_refused_bid_does_not_stay_and_back_takes_a_stored_one_away(anna, bela):
    anna.pick(contract="big", bidder="p3")
    bela.shows("h1", "Big: Cyril")
    expect(bela(".badge use")).to_have_attribute("href", re.compile("#big$"))
    bela.tap("#back")
    bela.tap("#back")
    anna.shows("h1", ["Round 1"])
    anna.go("?by=tricks").follow("Call by call")
    anna.press("Save")
    anna.shows("#asked", "Who won trick 1")
    anna.pick(contract="small", bidder="p2")
    expect(anna(".problem")).to_be_visible()
    anna.shows("#asked", "Who won trick 1")


def test_a_name_is_never_taken_for_a_blank(phone):
    count = {"key": "kings", "name": "%(name)s \ue000", "cards": ["*K"], "points": 2}
    book = {
        "contracts": [{"key": "odd", "name": "\ue000x\ue001", "play": "tricks", "counts": [count]}]
    }
    players = ["%(what)s", "<b>", "C"]
    phone.upload(
        {"format": 1, "game": "custom", "players": players, "rulebook": book, "rounds": []}
    )
    phone.go().shows("#asked", "%(name)s \ue000: how many did %(what)s take?")
    phone.shows("#contract b", "\ue000x\ue001")
