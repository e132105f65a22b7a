"""The Hungarian game, rule by rule."""

import pytest

from tests.support.records import (
    PLAYERS,
    A,
    B,
    C,
    D,
    each,
    hungarian,
    last_change,
    played,
    refusal,
    score,
    tallied,
    tricks,
)

KASSZA = {"settlement": "kassza"}
FIFTH = tallied("fifth_trick", taker=B)
TRAIN = tallied("train", crossed=[A, C, A, D])
LORUM = tallied("lorum", left=each(2, 0, 3, 1), passes={A: 1, B: 2})
ENDS = tallied("first_last", first=A, last=C)
SOLD = {"lead": {"buyer": C, "price": 3}}
PLAY_ON = {"lorum_play_on": True}


def king(trick, **keys):
    return tallied("red_king", taker=D, trick=trick) | keys


def all_bad(**changes):
    tally = {"tricks": each(4, 2, 2, 0), "hearts": {A: 5, B: 3}, "obers": {A: 1, C: 3}, "taker": B}
    return tallied("all_bad", **tally | changes)


def lorum(**changes):
    return tallied("lorum", **LORUM["tally"] | changes)


def foul(contract, **more):
    return played(contract, foul={"by": B, **more})


POINTS = {
    "no_hearts": (tallied("no_hearts", hearts={A: 5, D: 3}), {}, [5, 0, 0, 3]),
    "no_hearts, all to one": (tallied("no_hearts", hearts={A: 8}), {}, [8, 0, 0, 0]),
    "obers": (tallied("obers", obers={B: 3, C: 1}), {"take_all": 5}, [0, 6, 2, 0]),
    "take_all hearts": (tallied("no_hearts", hearts={A: 8}), {"take_all": 5}, [0, 5, 5, 5]),
    "take_all obers": (tallied("obers", obers={B: 4}), {"take_all": 5}, [5, 0, 5, 5]),
    "no_tricks": (tallied("no_tricks", tricks={C: 8}), {"take_all": 5}, [0, 0, 8, 0]),
    "first_last": (ENDS, {}, [4, 0, 4, 0]),
    "first_last_points": (ENDS, {"first_last_points": 5}, [5, 0, 5, 0]),
    "first_last_short": (
        played("first_last", tricks=tricks("b b")), {"first_last_short": True}, [0, 8, 0, 0],
    ),
    "fifth_trick": (played("fifth_trick", tricks=tricks("a a a a c")), {}, [0, 0, 8, 0]),
    "seventh_trick": (played("seventh_trick", tricks=tricks("a a a a c a d")), {}, [0, 0, 0, 8]),
    "red_king first": (king(1), {}, [0, 0, 0, 16]),
    "red_king second": (played("red_king", tricks=tricks("a d:HK")), {}, [0, 0, 0, 8]),
    "red_king seventh": (king(7), {}, [0, 0, 0, 8]),
    "red_king last": (king(8), {}, [0, 0, 0, 32]),
    "red_king announced": (king(8, announced=True), {}, [0, 0, 0, 64]),
    "red_king flat": (king(8, announced=True), {"red_king": "flat"}, [0, 0, 0, 8]),
    "a flat King needs no trick": (king(None), {"red_king": "flat"}, [0, 0, 0, 8]),
    "hairy_ape": (tallied("hairy_ape", taker=A), {}, [8, 0, 0, 0]),
    "train": (TRAIN, {}, [4, 0, 2, 4]),
    "train reward": (TRAIN, {"train": "reward"}, [-4, 0, -2, -4]),
    "quartel": (tallied("quartel", left={A: 8, B: 1, D: 2}), {}, [8, 1, 0, 2]),
    "lorum": (LORUM, {}, [3, 2, 3, 1]),
    "pass_points": (LORUM, {"pass_points": 0}, [2, 0, 3, 1]),
    "free passes need no count": (lorum(passes=None), {"pass_points": 0}, [2, 0, 3, 1]),
    "lorum_play_on": (lorum(order=[B, C, D, A]), PLAY_ON, [7, 2, 3, 2]),
    "all_bad": (all_bad(), {}, [11, 13, 8, 0]),
    "all_bad ignores take_all": (all_bad(hearts={B: 8}), {"take_all": 5}, [6, 18, 8, 0]),
    "all_bad counts the Ober of hearts once": (
        all_bad(tricks={A: 7, B: 1}, hearts={A: 4, B: 4}, obers={A: 3, B: 1}), {}, [17, 15, 0, 0],
    ),
    "all_bad has eight tricks and a flat King": (
        played("all_bad", tricks=tricks("a:HK b b b b b b c")),
        {"all_bad": ["first_last", "red_king"], "first_last_short": True, "first_last_points": 5},
        [13, 0, 5, 0],
    ),
    "a sold lead": (FIFTH | SOLD, {}, [-3, 8, 3, 0]),
    "foul": (foul("train"), {"train": "reward"}, [0, 8, 0, 0]),
    "foul_points": (foul("obers"), {"foul_points": 5}, [0, 5, 0, 0]),
    "foul in all_bad": (foul("all_bad"), {"foul_points": 5}, [0, 20, 0, 0]),
    "foul in red_king": (foul("red_king"), {}, [0, 32, 0, 0]),
    "foul in a flat red_king": (foul("red_king"), {"red_king": "flat"}, [0, 8, 0, 0]),
    "foul as agreed": (foul("all_bad", points=3), {}, [0, 3, 0, 0]),
    "foul after a sold lead": (foul("obers") | SOLD, {}, [-3, 8, 3, 0]),
    "adjustment": ({"adjust": {A: 5, B: -1}, "reason": "miscounted"}, {}, [5, -1, 0, 0]),
}  # fmt: skip


@pytest.mark.parametrize(("round_", "rules", "points"), POINTS.values(), ids=POINTS)
def test_points(round_, rules, points):
    assert last_change(hungarian(round_, rules=rules)) == points


def test_differences_are_paid_among_the_seated():
    report = score(hungarian(LORUM | {"seats": PLAYERS}, players=[*PLAYERS, "Emil"]))
    assert (report["balances"], report["pot"]) == ({**each(-3, 1, -3, 5), "Emil": 0}, 0)


@pytest.mark.parametrize(
    ("last", "balances", "pot"),
    [
        (TRAIN, [-4, -8, -2, -4], 18),
        (LORUM, [-3, 7, -3, -1], 0),
        (LORUM | SOLD, [0, 7, -6, -1], 0),
        (LORUM | {"foul": {"by": A}}, [-8, -8, 0, 0], 16),
        ({"adjust": {B: -8}, "reason": "forgiven"}, [0, 0, 0, 0], 0),
    ],
)
def test_kassza(last, balances, pot):
    report = score(hungarian(FIFTH, last, rules=KASSZA))
    assert (report["balances"], report["pot"]) == (each(*balances), pot)


def test_closing_shares_the_kassza_and_leaves_the_points():
    report = score(hungarian(TRAIN, rules=KASSZA, closed=True))
    assert (report["totals"], report["balances"]) == (each(4, 0, 2, 4), each(-1, 3, 0, -2))
    assert (report["rounds"][0]["pot"], report["pot"]) == (10, 0)


FEW_HEARTS = {"tricks": {A: 6, B: 1, C: 1}, "hearts": {B: 4, C: 4}}
REFUSALS = {
    "The Obers add up to 5": (tallied("obers", obers={A: 5}), {}),
    "The tricks add up to 7": (tallied("no_tricks", tricks={A: 7}), {}),
    "must say “last”": (tallied("first_last", first=A), {}),
    "must say “trick”": (king(None), {}),
    "“trick” must be one of": (king(9), {}),
    "it fell in trick 4": (king(4, announced=True), {}),
    "it fell in trick 1": (played("red_king", announced=True, tricks=tricks("a:HK")), {}),
    "hold them: ": (played("red_king", tricks=tricks("a " * 8)), {}),
    "“announced” doesn't belong": (all_bad() | {"announced": True}, {}),
    "“bids” doesn't belong": (FIFTH | {"bids": []}, {}),
    "exactly 4 names": (tallied("train", crossed=[A, B, C]), {}),
    "not played in tricks": (played("hairy_ape", tricks=tricks("a:HK")), {}),
    "More than one player went out": (tallied("quartel", left={A: 1, B: 2}), {}),
    "more than 8 cards left": (lorum(left=each(9, 0, 1, 1)), {}),
    "must say “passes”": (lorum(passes=None), {}),
    "Unknown key “order”": (lorum(order=[B, A, C, D]), {}),
    "must say “order”": (LORUM, PLAY_ON),
    "must be first out": (lorum(order=PLAYERS), PLAY_ON),
    "each player once": (lorum(order=[B, A, A, C]), PLAY_ON),
    "Unknown key “trick”": (all_bad(trick=3), {}),
    "Unknown key “taker”": (all_bad(), {"all_bad": ["no_tricks", "no_hearts", "obers"]}),
    "King of hearts, but no heart": (all_bad(taker=C), {}),
    "Dóra has more cards than fit": (all_bad(obers={A: 3, D: 1}), {}),
    "Cyril has more cards than fit": (all_bad(**FEW_HEARTS, obers={A: 2, B: 1, C: 1}), {}),
    "too few tricks for the first or last": (
        tallied("all_bad", tricks={A: 7, B: 1}, first=B, last=B),
        {"all_bad": ["no_tricks", "first_last"]},
    ),
    "can't buy it": (FIFTH | {"lead": {"buyer": A, "price": 1}}, {}),
    "“price” must be a whole number from 1": (FIFTH | {"lead": {"buyer": B, "price": 0}}, {}),
    "“points” must be a whole number from 1": (foul("obers", points=0), {}),
    "but this has 2": (FIFTH | {"seats": [A, B]}, {}),
    "“settlement” can't change": (FIFTH | {"rules": KASSZA}, {}),
    "can't be combined": (FIFTH | {"rules": {"train": "reward"}}, KASSZA),
    "pot below 0": ({"adjust": {A: -9}, "reason": "too kind"}, KASSZA),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusal(cause):
    round_, rules = REFUSALS[cause]
    message = refusal(hungarian(FIFTH, round_, rules=rules))
    assert message.startswith("round 2: ")
    assert cause in message


def test_only_the_seated_can_be_adjusted():
    five, adjustment = [*PLAYERS, "Emil"], {"adjust": {"Emil": 1}, "reason": "late"}
    assert "must follow a round" in refusal(hungarian(adjustment, players=five))
    seated = FIFTH | {"seats": PLAYERS}
    assert "Emil had no seat" in refusal(hungarian(seated, adjustment, players=five))


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("settlement", "pot"),
        ("take_all", -1),
        ("take_all", True),
        ("first_last_points", 6),
        ("pass_points", True),
        ("quartel_wraps", 1),
        ("foul_points", 0),
        ("foul_points", 2.5),
        ("all_bad", ["obers"]),
        ("all_bad", ["obers", "obers", "no_hearts"]),
        ("all_bad", ["obers", "no_hearts", "train"]),
    ],
)
def test_a_house_rule_takes_only_its_own_values(key, value):
    assert refusal(hungarian(rules={key: value})).startswith(f"“{key}” must")
