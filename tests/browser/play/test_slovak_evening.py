"""One phone keeps the score of a Slovak evening."""

import json

from playwright.sync_api import expect

from tests.support.phone import Gate
from tests.support.records import EXAMPLES

ALL_TO_BELA = {"leaf_ober": "p2", "acorn_ober": "p2"}
ALL_TO_CYRIL = {"leaf_ober": "p3", "acorn_ober": "p3"}
SHORT = {"width": 360, "height": 640}
# The rounds of slovak-every-outcome.json: picks, hearts, then taps, standings and pot.
EVERY_OUTCOME = [
    ({"leaf_ober": "p2", "acorn_ober": "p4"}, (3, 0, 5), 6, "-3 -8 -5 -4", 20),
    ({"contract": "small", "bidder": "p4", "made": True}, (), 4, "-13 -18 -15 +26", 20),
    (ALL_TO_BELA, (0, 8), 6, "-13 -38 -15 +26", 40),
    (ALL_TO_CYRIL, (0, 0, 8), 7, "-23 -48 +15 +16", 40),
    ({"contract": "big", "bidder": "p1", "made": False}, (), 4, "-83 -28 +35 +36", 40),
    ({"leaf_ober": "p4", "acorn_ober": "p2"}, (0, 2, 6), 6, "-23 -34 +29 +28", 0),
    ({"leaf_ober": "p1", "acorn_ober": "p2"}, (1, 7), 5, "-32 -45 +39 +38", 0),
    ({"contract": "big", "bidder": "p2", "made": True}, (), 4, "-52 +15 +19 +18", 0),
    ({"contract": "small", "bidder": "p3", "made": False}, (), 4, "-42 +25 -11 +28", 0),
]


def results(rounds):
    """Without the counts of nought, which a record may leave out."""
    for each in rounds:
        if hearts := each["tally"].get("hearts"):
            each["tally"]["hearts"] = {name: count for name, count in hearts.items() if count}
    return [(each["contract"], each.get("bidder"), each["tally"]) for each in rounds]


def test_an_evening_is_tapped_in_corrected_and_settled_across_a_restart(new_phone, own_server):
    phone = new_phone(own_server, viewport=SHORT).start()
    assert phone.page.evaluate("isSecureContext") is False
    for picks, hearts, taps, totals, pot in EVERY_OUTCOME:
        phone.taps = 0
        phone.pick(**picks)
        phone.count(*hearts)
        if picks in (ALL_TO_BELA, ALL_TO_CYRIL):
            phone.pick(all_tricks=picks is ALL_TO_CYRIL)
        assert phone.overflow() == (0, 0)
        phone.save()
        phone.stands_at(totals, pot)
        assert phone.taps == taps
    example = json.loads((EXAMPLES / "slovak-every-outcome.json").read_bytes())
    assert results(phone.rounds()) == results(example["rounds"])

    # Anna had the Ober of acorns. That leaves Dóra clean, and she takes the first pot.
    phone.open_round(1)
    phone.fix(acorn_ober="p1")
    phone.shows("#asked", "Anna → Dóra 24")
    phone.press("Fix it")
    phone.go("/summary")

    own_server.restart()
    phone.press("End the evening")
    phone.shows(".grand", "Dóra wins")
    assert phone.texts(".ranking b") == ["+52", "+25", "-11", "-66"]
    assert sorted(phone.payments()) == [
        "Anna → Béla 14 chips",
        "Anna → Dóra 52 chips",
        "Cyril → Béla 11 chips",
    ]


def test_save_stays_in_view_on_a_short_screen(new_phone):
    phone = new_phone(viewport=SHORT).start(stack=100)
    phone.pick(contract="small", bidder="p4", made=True)
    expect(phone("#save")).to_be_in_viewport(ratio=1)
    phone.save()
    phone.shows(".tile small", ["holds 90", "holds 90", "holds 90", "holds 130"])


def test_the_tally_works_without_scripts_and_back_does_not_double_it(new_phone):
    phone = new_phone(java_script_enabled=False).start()
    phone.fill(leaf_ober="p2", acorn_ober="p4", **{"hearts-p1": 3, "hearts-p2": 0, "hearts-p3": 5})
    phone.press("Save")
    phone.stands_at("-3 -8 -5 -4", 20)
    phone.fill(contract="small", bidder="p4", made=True)
    phone.press("Save")
    phone.page.go_back()
    phone.page.reload()
    phone.stands_at("-13 -18 -15 +26", 20)
    phone.shows("h1", "Round 3")


def test_tricks_survive_a_reload_and_the_last_can_be_taken_back(anna):
    anna.follow("Tricks")
    anna.pick(cards="H7")
    anna.pick(cards="LO", winner="p2")
    anna.pick(cards="HK", winner="p3")
    anna.settle()
    anna.page.reload()
    anna.shows(".tricks li", ["1. Béla", "2. Cyril"])
    anna.shows_cards(".tricks", "H7 LO HK")
    anna.pick(back=1)
    anna.shows(".tricks li", ["1. Béla"])
    anna.shows_cards(".tricks", "H7 LO")
    anna.each("cards", "H8 H9 HX HU")
    expect(anna("[name=cards]:enabled")).to_have_count(4)  # A trick holds no fifth card.
    anna.each("winner", "p4 p1 p1 p1 p1 p1 p4")  # The last trick holds all that are left.
    anna.stands_at("+10 -9 +10 -11", 0)


def test_a_small_ends_by_itself_and_a_tap_too_many_is_not_taken_for_the_next_round(anna):
    anna.go("?by=tricks").pick(contract="small", bidder="p2")
    anna.settle()
    answers = Gate(anna.page, "**/taps*")
    anna.each("winner", "p1 p2 p3")
    answers.open()
    anna.shows(".problem", "The table has moved on")
    anna.stands_at("+10 -30 +10 +10")
    anna.shows("#pad", "Who won trick 1 of 8?")


def test_back_neither_doubles_a_round_nor_brings_its_bid_into_the_next(anna):
    anna.pick(contract="small", bidder="p4", made=True)
    anna.follow("Sheet")
    anna.follow("Play")
    anna.save()
    anna.page.go_back()
    anna.page.go_back()
    anna.stands_at("-10 -10 -10 +30")
    anna.settle()
    assert anna.entered() == []
    anna.shows("h1", ["Round 2"])
    assert len(anna.rounds()) == 1


def test_the_count_pad_infers_the_rest_and_greys_what_cannot_fit(anna):
    anna.regular("p2", "p4", 5)
    assert anna.question() == "How many hearts did Béla take? Still to give out: 3"
    assert anna.texts(".keypad :disabled") == ["4", "5", "6", "7", "8"]
    anna.count(1, 0)
    assert anna.entered()[-1] == "Hearts: Dóra 2"
    anna.reopen("hearts-p2")
    anna.count(8)  # That leaves the others none.
    assert [each[-1] for each in anna.entered() if "Hearts" in each] == list("0800")


def test_the_preview_and_the_payout_wait_for_no_network(anna):
    anna.gets_ready_for_no_signal()
    anna.page.route("**/s/**", lambda route: None)
    anna.regular("p2", "p1", 3, 0, 5)
    assert anna.question() == "Dóra takes the pot of 20 Anna -7, Béla -8, Cyril -5, Dóra +20"
    anna.tap("#save")
    assert anna.texts(".due") == ["pays 7", "pays 8", "pays 5", "takes 20"]
    assert anna.texts("h1, .tile b") == ["Round 2", "-7", "-8", "-5", "+20"]
