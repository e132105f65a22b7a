"""The twelve Hungarian contracts, each within its budget of taps."""

import pytest

CROSSED = {"crossed-0": "p2", "crossed-1": "p1", "crossed-2": "p2", "crossed-3": "p4"}
# Counts, picks, the taps with Save, and the points that they give.
ROUNDS = {
    "no_hearts": ((5, 0, 0), {}, 4, (5, 0, 0, 3)),
    "obers": ((0, 3, 1), {}, 4, (0, 6, 2, 0)),
    "no_tricks": ((1, 2, 2), {}, 4, (1, 2, 2, 3)),
    "first_last": ((), {"first": "p4", "last": "p3"}, 3, (0, 0, 4, 4)),
    "fifth_trick": ((), {"taker": "p1"}, 2, (8, 0, 0, 0)),
    "seventh_trick": ((), {"taker": "p2"}, 2, (0, 8, 0, 0)),
    "red_king": ((), {"taker": "p3"}, 2, (0, 0, 8, 0)),
    "hairy_ape": ((), {"taker": "p4"}, 2, (0, 0, 0, 8)),
    "train": ((), CROSSED, 5, (2, 4, 0, 4)),
    "quartel": ((2, 0, 4, 1), {}, 5, (2, 0, 4, 1)),
    "all_bad": ((4, 3, 1, 6, 0, 2, 1, 3), {"taker": "p3"}, 10, (12, 9, 11, 0)),
    "lorum": ((0, 1, 2, 3, 1, 1, 2, 3), {}, 9, (1, 2, 4, 6)),
}
EIGHT = [
    "no_hearts",
    "obers",
    "no_tricks",
    "first_last",
    "fifth_trick",
    "red_king",
    "quartel",
    "lorum",
]


def play(phone, contract):
    counts, picks, taps, points = ROUNDS[contract]
    before, phone.taps = phone.texts(".tile b"), 0
    phone.count(*counts)
    phone.pick(**picks)
    phone.save()
    after = phone.texts(".tile b")
    assert tuple(int(new) - int(old) for old, new in zip(before, after, strict=True)) == points
    assert phone.taps == taps


@pytest.mark.thorough
def test_a_whole_session_of_32_rounds(phone):
    phone.start(game="hungarian")
    for number, contract in enumerate(EIGHT * 4, 1):
        assert phone.texts("h1") == [f"Round {number} of 32"]
        play(phone, contract)
    phone.shows("main", "No round is left on the schedule.")
    phone.stands_at("68 40 96 68")

    phone.tap("#undo button")
    phone.shows("h1", "Round 32 of 32")
    assert [each[-1] for each in phone.entered()] == list("1112233")  # The answers are back.
    phone.save()
    phone.stands_at("68 40 96 68")
    phone.go().press("End the evening")
    phone.shows(".grand", "Béla wins")
    assert phone.payments() == ["Cyril → Béla 112 chips"]


@pytest.mark.thorough
def test_the_other_four_contracts(phone):
    phone.start(game="hungarian", list="full")
    for contract in ["seventh_trick", "hairy_ape", "train", "all_bad"]:
        play(phone.move_to(contract), contract)
    phone.stands_at("14 21 11 12")


@pytest.mark.thorough
def test_the_train_pad_keeps_the_total_and_ends_the_round(phone):
    phone.start(game="hungarian", list="full").move_to("train", "total")
    phone.each("value", "11 11 10 4")
    phone.pick(back=1)
    phone.settle()
    phone.page.reload()
    phone.shows(".train > b", ["32"])
    phone.shows(".train .crossed", ["Above 25 Cyril"])
    phone.shows("#asked", "What does Dóra play?")
    phone.each("value", "10 10 11 11 10 4 4 4 4 3")  # 52 is Anna's, 84 Dóra's and 103 Anna's.
    phone.stands_at("6 0 1 3")


def test_a_preset_answer_is_there_whatever_the_round_before_was_answered(phone):
    phone.start(game="hungarian", list="six")
    for _ in range(3):
        phone.go("/schedule").press("Skip this round")
    phone.go().pick(first="p1", last="p4")
    phone.save()
    phone.shows("#contract", "Red King")
    assert "Who took the Red King?" in phone.question()
    phone.pick(taker="p1")
    phone.shows("[name=trick][aria-pressed=true]", "2 to 7")
