"""A tally is accepted exactly when it can still follow from what was recorded."""

import random
from dataclasses import replace
from itertools import product

import pytest

from companion.rules.cards import DECK
from companion.rules.context import RoundContext
from companion.rules.entries import MIDDLE, Round, Trick
from companion.rules.house import HouseRules
from companion.rules.judge import examine, follow_plays
from companion.rules.referee.contradictions import check_follows, check_train
from companion.rules.refusal import Refusal

SEATS = tuple("abcd")
SLOVAK = ("regular", "small", "big")
HUNGARIAN = ("no_hearts", "obers", "no_tricks", "first_last", "fifth_trick", "red_king", "all_bad")


def context_of(key, **keys):
    keys.setdefault("bidder", "a" if key in SLOVAK[1:] else None)
    round_ = Round(contract=key, forehand="a", seats=SEATS, **keys)
    return RoundContext(round_, HouseRules("slovak" if key in SLOVAK else "hungarian"))


def refusal(context, tally, **bid):
    result = replace(context.round.unplayed_yet(), tally=tally, **bid)
    try:
        check_follows(replace(context, round=result), context.round)
    except Refusal as refused:
        return refused.code
    return None


def tricks(text):
    return tuple(Trick(each.split()[0], tuple(each.split()[1:])) for each in text.split(","))


def tapped(key, cards):
    play = follow_plays(context_of(key))
    for card in cards:
        if not play.over:
            play.add(play.turn, card)
    return play


def regular(leaf, acorn, sweep=None, **hearts):
    return {"leaf_ober": leaf, "acorn_ober": acorn, "hearts": hearts, "all_tricks": sweep}


SIX_FOR_A = "a H7 H8 H9 HX, a, a, a, a, a"


@pytest.mark.parametrize(
    ("key", "so_far", "tally", "code"),
    [
        ("regular", "a AO", regular("b", "d", a=8), "tally_card"),
        ("regular", "a H7 H8", regular("b", "d", a=1, b=7), "tally_hearts_short"),
        ("regular", SIX_FOR_A, regular("b", "b", a=4, c=4), None),
        ("regular", SIX_FOR_A, regular("b", "d", a=4, c=4), "tally_out_of_reach"),
        ("regular", "b", regular("a", "a", True, a=8), "tally_no_sweep"),
        ("regular", SIX_FOR_A, regular("a", "a", True, a=8), None),
        ("regular", SIX_FOR_A, regular("a", "a", False, a=8), "tally_is_sweep"),
        ("regular", SIX_FOR_A + " LO AO", regular("a", "a", False, a=8), None),
        ("first_last", "a", {"first": "b", "last": "b"}, "tally_winner"),
        ("no_tricks", "a, a", {"tricks": {"a": 1, "b": 7}}, "tally_tricks_short"),
        ("red_king", "a", {"taker": "b", "trick": 1}, "tally_king_late"),
        ("red_king", "a,a,a,a,a,a", {"taker": "b", "trick": MIDDLE}, None),
        ("red_king", "a,a,a,a,a,a,a", {"taker": "b", "trick": MIDDLE}, "tally_king_late"),
        ("red_king", "a,a,a,a,a,a,a", {"taker": "b", "trick": 8}, None),
    ],
)
def test_a_tally_is_held_against_the_tricks(key, so_far, tally, code):
    assert refusal(context_of(key, tricks=tricks(so_far)), tally) == code


def test_a_big_that_is_beaten_on_the_table_cannot_be_made():
    beaten = context_of("big", plays=(("a", "HK"), ("b", "HA")))
    assert refusal(beaten, {"made": True}) == "tally_table"
    assert refusal(beaten, {"made": False}) is None


def test_a_forgotten_bid_is_accepted_where_the_tricks_allow_it():
    context = context_of("regular", tricks=tricks("a, a"))
    assert refusal(context, {"made": True}, contract="big", bidder="a") is None
    assert refusal(context, {"made": True}, contract="big", bidder="b") == "tally_other_bid"
    context = context_of("regular", tricks=tricks("a, b"))
    assert refusal(context, {"made": True}, contract="big", bidder="a") == "tally_bid_decided"


def test_the_tricks_of_a_big_may_have_held_any_cards():
    context = context_of("big", tricks=tricks("a,a,a,a,a,a,a"))
    bid = {"contract": "regular", "bidder": None}
    assert refusal(context, regular("a", "a", a=7, b=1), **bid) is None
    assert refusal(context, regular("a", "c", a=7, b=1), **bid) == "tally_out_of_reach"


@pytest.mark.parametrize("key", [*SLOVAK, *HUNGARIAN])
def test_the_true_tally_follows_from_every_start_of_its_round(key):
    chance = random.Random(key)
    for _ in range(6):
        play = tapped(key, chance.sample(DECK, 32))
        for count in range(1, len(play.plays) + 1, 3):
            assert refusal(context_of(key, plays=tuple(play.plays[:count])), play.tally()) is None


@pytest.mark.parametrize("key", ["regular", "no_hearts", "obers", "first_last", "all_bad"])
def test_just_the_tallies_of_some_ending_follow_from_six_tricks(key):
    chance, empty = random.Random(key), context_of(key)
    contract = empty.contract
    cards = chance.sample(DECK, 32)
    six = tuple(tapped(key, cards[:24]).tricks)
    to_come = contract.cards_to_come(six, empty)
    possible = []
    for one, two, *places in product(SEATS, SEATS, *[(0, 1)] * len(to_come)):
        held = [tuple(c for c, at in zip(to_come, places, strict=True) if at == n) for n in (0, 1)]
        if max(map(len, held)) <= 4:
            ending = (*six, Trick(one, held[0]), Trick(two, held[1]))
            possible.append(examine(context_of(key, tricks=ending)).tally)
    near = [tapped(key, [*cards[:20], *chance.sample(cards[20:], 12)]).tally() for _ in range(60)]
    for tally in (*possible, *near):
        assert (refusal(context_of(key, tricks=six), tally) is None) == (tally in possible), tally


def test_passes_and_cards_left_are_held_against_the_layout():
    context = context_of("lorum", plays=(("a", "H7"), ("b", "pass")))
    left = {"a": 7, "b": 0, "c": 1, "d": 1}
    assert refusal(context, {"left": left, "passes": {"b": 1}}) is None
    assert refusal(context, {"left": left, "passes": {}}) == "tally_passes_short"
    assert refusal(context, {"left": left | {"a": 8}, "passes": {"b": 1}}) == "tally_left"


@pytest.mark.parametrize(
    ("values", "crossed", "code"),
    [
        ((11, 11, 11), "cabd", None),
        ((11, 11, 11), "aabd", "tally_threshold"),
        # The total is 25, and a can't wait: only cards that count are left.
        ((*[0] * 12, 11, 10, 2, 2), "acbb", None),
        ((*[0] * 12, 11, 10, 2, 2), "bbcd", "tally_train"),
    ],
)
def test_the_marks_are_held_against_the_running_total(values, crossed, code):
    train = follow_plays(context_of("train"))
    for value in values:
        train.add_value(value)
    try:
        found = check_train(train, crossed)
    except Refusal as refused:
        found = refused.code
    assert found == code
