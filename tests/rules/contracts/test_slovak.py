"""The Slovak game, rule by rule."""

import pytest

from tests.support.records import (
    PLAYERS,
    A,
    B,
    C,
    D,
    bid,
    each,
    last_change,
    played,
    refusal,
    regular,
    score,
    slovak,
    tricks,
)

NOBODY_CLEAN = regular({A: 3, C: 5}, B, D)
ALL_TWENTY = regular({A: 8}, A, A, all_tricks=False)
SWEEP = regular({A: 8}, A, A, all_tricks=True)
ALL_BY_ANNA = "a:H7,H8,H9,HX a:HU,HO,HK,HA a:LO,AO a a a a"


def calls(*said):
    return list(zip(PLAYERS, said, strict=True))


# Each round is played with 20 in the pot.
OUTCOMES = {
    "nobody clean": (NOBODY_CLEAN, {}, [-3, -8, -5, -4], 40),
    "one clean": (regular({A: 8}, B, C), {}, [-8, -8, -4, 40], 0),
    "two clean": (regular({A: 8}, B, B), {}, [-8, -12, 20, 20], 0),
    "all twenty": (ALL_TWENTY, {}, [-20, 0, 0, 0], 40),
    "all_points share": (ALL_TWENTY, {"all_points": "share"}, [-20, 13, 13, 13], 1),
    "sweep": (SWEEP, {}, [30, -10, -10, -10], 20),
    "sweep_stake": (SWEEP, {"sweep_stake": 3, "all_points": "share"}, [9, -3, -3, -3], 20),
    "sweep by tricks": (
        played("regular", tricks=tricks(ALL_BY_ANNA + " a")), {}, [30, -10, -10, -10], 20,
    ),
    "an empty trick spoils a sweep": (
        played("regular", tricks=tricks(ALL_BY_ANNA + " b")), {}, [-20, 0, 0, 0], 40,
    ),
    "big made": (bid("big", B, True), {}, [-20, 60, -20, -20], 20),
    "big failed": (bid("big", B, False), {}, [20, -60, 20, 20], 20),
    "big_stake": (bid("big", B, True), {"big_stake": 1}, [-1, 3, -1, -1], 20),
    "big ends at a lost trick": (
        played("big", bidder=B, tricks=tricks("b b c")), {}, [20, -60, 20, 20], 20,
    ),
    "small made": (bid("small", D, True), {}, [-10, -10, -10, 30], 20),
    "small failed": (bid("small", D, False), {}, [10, 10, 10, -30], 20),
    "small_stake": (bid("small", D, False), {"small_stake": 7}, [7, 7, 7, -21], 20),
    "small fails at the last trick": (
        played("small", bidder=D, tricks=tricks("a b c a b c a d")), {}, [10, 10, 10, -30], 20,
    ),
    "foul in a regular": (played("regular", foul={"by": B}), {}, [13, -20, 13, 13], 1),
    "foul replaces a tally": (SWEEP | {"foul": {"by": A}}, {}, [-20, 13, 13, 13], 1),
    "foul by the bidder": (played("big", bidder=B, foul={"by": B}), {}, [20, -60, 20, 20], 20),
    "foul by an opponent": (played("small", bidder=B, foul={"by": C}), {}, [0, 30, -30, 0], 20),
    "adjustment": ({"adjust": {A: 5, D: -5}, "reason": "miscounted"}, {}, [5, 0, 0, -5], 20),
}  # fmt: skip


@pytest.mark.parametrize(("round_", "rules", "change", "pot"), OUTCOMES.values(), ids=OUTCOMES)
def test_outcome(round_, rules, change, pot):
    last = score(slovak(NOBODY_CLEAN, round_, rules=rules))["rounds"][-1]
    assert (last["change"], last["pot"]) == (each(*change), pot)


@pytest.mark.parametrize(
    ("said", "contract", "bidder"),
    [
        (("pass", "small", "small", "pass"), "small", B),
        (("small", "pass", "big", "big"), "big", C),
        (("big", "small", "pass", "pass"), "big", A),
    ],
)
def test_the_earliest_of_the_highest_calls_wins(said, contract, bidder):
    assert score(slovak(bid(contract, bidder, True) | {"bids": calls(*said)}))["totals"][bidder] > 0
    assert "winning bid" in refusal(slovak(bid(contract, D, True) | {"bids": calls(*said)}))


def test_an_odd_chip_stays_in_the_pot():
    foul, two_clean = played("regular", foul={"by": B}), regular({A: 8}, B, B)
    report = score(slovak(NOBODY_CLEAN, foul, two_clean))
    assert (report["rounds"][-1]["change"], report["pot"]) == (each(-8, -12, 10, 10), 1)


def test_closing_shares_the_pot_in_the_order_of_the_last_seats():
    three = bid("big", C, True) | {"seats": [D, A, C]}
    report = score(slovak(NOBODY_CLEAN, three, closed=True))
    assert report["rounds"][-1] == {"change": each(-20, 0, 40, -20), "pot": 20, "infractions": []}
    assert report["totals"] == report["balances"] == each(-16, -8, 41, -17)
    assert report["pot"] == 0


def test_three_players_play_ten_tricks():
    ten = played("big", bidder=A, tricks=tricks("a " * 10))
    assert last_change(slovak(ten, players=[A, B, C])) == [40, -20, -20]
    assert "Too few tricks" in refusal(
        slovak(ten | {"tricks": tricks("a " * 8)}, players=[A, B, C])
    )


def test_a_rounds_rules_and_seats_hold_from_then_on():
    changed = bid("big", A, True) | {"rules": {"big_stake": 40}, "seats": [A, B, D]}
    rounds = score(slovak(bid("big", A, True), changed, bid("big", A, True)))["rounds"]
    assert [list(round_["change"].values()) for round_ in rounds] == [
        [60, -20, -20, -20],
        [80, -40, 0, -40],
        [80, -40, 0, -40],
    ]


@pytest.mark.parametrize("count", [6, 16])
def test_an_adjustment_moves_chips_between_anyone(count):
    players = [f"P{number}" for number in range(count)]
    amounts = [*range(1, count), -sum(range(count))]
    adjustment = {"adjust": dict(zip(players, amounts, strict=True)), "reason": "old debts"}
    assert last_change(slovak(adjustment, players=players)) == amounts


REFUSALS = {
    "The hearts add up to 7": regular({A: 7}, B, C),
    "“hearts” must be a whole number from 0": regular({A: 9, B: -1}, B, C),
    "“hearts” must give a count for each player": regular(8, B, C),
    "Emil is not playing": regular({A: 8}, "Emil", C),
    "must say “acorn_ober”": regular({A: 8}, B, None),
    "must say “all_tricks”": regular({A: 8}, A, A),
    "Who wins every trick": regular({A: 8}, A, B, all_tricks=True),
    "“made” must be one of: true, false": bid("big", A, 1),
    "needs its bidder": played("big", tally={"made": True}),
    "“bidder” doesn't belong": NOBODY_CLEAN | {"bidder": A},
    "“lead” doesn't belong": NOBODY_CLEAN | {"lead": {"buyer": B, "price": 1}},
    "“points” doesn't belong": played("regular", foul={"by": A, "points": 3}),
    "“unplayed” doesn't belong": NOBODY_CLEAN | {"unplayed": {}},
    "“claim” doesn't belong": bid("big", A, True) | {"claim": True},
    "no contract “obers”": played("obers"),
    "needs a tally, tricks or plays": played("regular"),
    "only one of tally, tricks and plays": NOBODY_CLEAN | {"tricks": []},
    "one call for every seat": NOBODY_CLEAN | {"bids": calls(*["pass"] * 4)[:3]},
    "in order from forehand": NOBODY_CLEAN | {"forehand": B, "bids": calls(*["pass"] * 4)},
    "“double” is not a call": NOBODY_CLEAN | {"bids": calls("double", "pass", "pass", "pass")},
    "everyone passed": bid("big", A, True) | {"bids": calls(*["pass"] * 4)},
    "ended with trick 2": played("big", bidder=A, tricks=tricks("a b a")),
    "Too few tricks": played("small", bidder=A, tricks=tricks("b c")),
    "Cards that count are missing": played("regular", tricks=tricks("a " * 8)),
    "Trick 1 has too many cards": played("regular", tricks=tricks("a:H7,H8,H9,HX,HU")),
    "twice: LO": played("regular", tricks=tricks("a:LO b:LO")),
    "“B7” is not a card": played("regular", seats=[A, B, C], tricks=tricks("a:B7")),
    "A player has two seats": NOBODY_CLEAN | {"seats": [A, B, C, C]},
    "but this has 2": bid("big", A, True) | {"seats": [A, B]},
    "Dóra is not playing": NOBODY_CLEAN | {"seats": [A, B, C]},
    "Emil is not one of the players": {"adjust": {"Emil": 0}, "reason": "a stranger"},
    "this adds up to 1": {"adjust": {A: 5, B: -4}, "reason": "miscounted"},
    "“big_stake” must be a whole number from 1": NOBODY_CLEAN | {"rules": {"big_stake": 0}},
    "no house rule “take_all”": NOBODY_CLEAN | {"rules": {"take_all": 4}},
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusal(cause):
    message = refusal(slovak(NOBODY_CLEAN, REFUSALS[cause]))
    assert message.startswith("round 2: ")
    assert cause in message


def test_point_stake_multiplies_each_point_and_a_foul_but_no_bid():
    def change(round_):
        return last_change(slovak(round_, rules={"point_stake": 3}))

    assert change(regular({A: 8}, B, C)) == [-24, -24, -12, 60]
    assert change(played("regular", foul={"by": A})) == [-60, 20, 20, 20]
    assert change(bid("big", A, True)) == [60, -20, -20, -20]
