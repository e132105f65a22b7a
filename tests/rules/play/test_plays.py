"""Rounds recorded card by card: each way of playing, infractions, and what cannot have been."""

import pytest

from companion.rules.cards import RANKS
from tests.support.records import (
    A,
    B,
    C,
    D,
    hungarian,
    last_change,
    played,
    plays,
    refusal,
    score,
    slovak,
)


def cards(contract, text, rules=None, **keys):
    game = slovak if contract in ("regular", "big", "small") else hungarian
    bidder = {"bidder": A} if contract in ("big", "small") else {}
    return game(played(contract, plays=plays(text), **bidder | keys), rules=rules or {})


def whole_suit(initial, suit):
    return [f"{initial}:{suit}{rank}" for rank in RANKS]


def test_the_highest_card_of_the_suit_led_wins_and_leads():
    text = "a:L9 b:BA c:LU d:LX  c:HX d:HK a:HO b:HA"
    assert last_change(cards("red_king", text)) == [0, 8, 0, 0]


def test_the_buyer_of_the_lead_starts():
    sold = cards("red_king", "c:HK d:H7 a:H8 b:H9", lead={"buyer": C, "price": 2})
    assert last_change(sold) == [-2, 0, 18, 0]


@pytest.mark.parametrize(
    ("last_four", "points"),
    [("b:LA d:HK c:H7 a:B7", [0, 0, 0, 8]), ("b:LA d:HK c:HA a:B7", [0, 0, 8, 0])],
)
def test_hairy_ape_goes_to_the_highest_heart(last_four, points):
    assert last_change(cards("hairy_ape", "d:L7 a:L8 c:H9 b:A7 " + last_four)) == points


def test_train_scores_above_a_mark_and_not_at_it():
    # 11 22 25 25, 36 47 50 60, 70 80 90 94, 98 100 102
    text = "a:HA b:LA c:HO d:H7 a:AA b:BA c:LO d:HX a:LX b:AX c:BX d:HK a:LK b:HU c:LU"
    assert last_change(cards("train", text)) == [1, 3, 4, 2]


def test_quartel_runs_stop_at_four_at_the_ace_and_at_a_card_gone():
    text = "a:H8 b:H9 c:HX a:HU  a:H7  a:HK d:HA  d:L7 a:L8 a:L9 a:LX  a:B7"
    assert last_change(cards("quartel", text)) == [0, 7, 7, 6]


def test_quartel_wraps():
    text = "a:HK a:HA a:H7 a:H8  a:LA b:L7 a:L8 a:L9  a:BA"
    assert last_change(cards("quartel", text, {"quartel_wraps": True})) == [0, 7, 8, 8]
    assert "goes on with: H9" in refusal(cards("quartel", text))


def test_lorum_builds_round_the_ring():
    text = " ".join(f"a:H{rank} b:pass c:pass d:pass" for rank in "KA789XU") + " a:HO"
    assert last_change(cards("lorum", text)) == [0, 15, 15, 15]


def test_lorum_play_on_skips_those_who_are_out():
    a, b, c, d = map(whole_suit, "abcd", "HLAB")
    text = " ".join(play for turn in zip(a[:6], b, c, d, strict=False) for play in turn)
    text += " a:HK b:pass c:AK d:BK a:HA b:pass c:AA d:pass b:LK d:BA"
    assert last_change(cards("lorum", text, {"lorum_play_on": True})) == [0, 8, 1, 3]


REVOKE = "a:HA b:L7 c:H7 d:H8"
DUCK = "a:L9 b:L7 c:LK d:H7 c:B7 d:B8 a:BA b:LX"
NO_BANS = {"first_trick_bans": False}
INFRACTIONS = {
    "no proof yet": (cards("regular", REVOKE), []),
    "by a later card": (cards("regular", REVOKE + " a:LA b:H9"), [(2, "follow_suit", "H9")]),
    "by a card shown": (cards("big", REVOKE, unplayed={B: ["HX"]}), [(2, "follow_suit", "HX")]),
    "must_beat": (cards("small", DUCK), [(2, "must_beat", "LX")]),
    "small_must_beat off": (cards("small", DUCK, {"small_must_beat": False}), []),
    "no must_beat in a regular": (cards("regular", DUCK), []),
    "nobody holds eight Obers": (cards("obers", "a:LO"), [(1, "first_trick_ober", None)]),
    "an Ober may be the only card of its suit": (cards("obers", "a:L7 b:LO"), []),
    "an Ober discarded": (cards("obers", "a:L7 b:BO"), [(2, "first_trick_ober", None)]),
    "follow_suit comes first": (
        cards("obers", "a:L7 b:BO", unplayed={B: ["L8"]}), [(2, "follow_suit", "L8")],
    ),
    "a hand may be all hearts": (cards("no_hearts", "a:H7 b:L7"), []),
    "but not if another has one": (
        cards("no_hearts", "a:H7 b:H8"), [(1, "first_trick_heart", None)],
    ),
    "first_trick_bans off": (cards("all_bad", "a:HO b:H8", NO_BANS), []),
    "the Ober comes before the heart": (cards("all_bad", "a:HO"), [(1, "first_trick_ober", None)]),
    "a heart rather than an Ober": (cards("all_bad", "a:L7 b:H7", unplayed={B: ["BO"]}), []),
    "only the bans of the parts": (
        cards("all_bad", "a:LO", {"all_bad": ["no_hearts", "red_king"]}), [],
    ),
    "must_play": (cards("lorum", "a:HU b:pass c:LU d:AU a:BU b:HO"), [(2, "must_play", "HO")]),
    "a card that came to fit later": (cards("lorum", "a:HU b:pass c:HO d:AU a:BU b:HK"), []),
}  # fmt: skip


@pytest.mark.parametrize(("document", "expected"), INFRACTIONS.values(), ids=INFRACTIONS)
def test_infractions(document, expected):
    fouled = document | {"rounds": [document["rounds"][0] | {"foul": {"by": D}}]}
    found = score(fouled)["rounds"][0]["infractions"]
    assert [(each["play"], each["rule"], each["proof"]) for each in found] == expected


def hands(*suits):
    return {
        who: [suit + rank for rank in RANKS] for who, suit in zip((A, B, C, D), suits, strict=False)
    }


@pytest.mark.parametrize(
    ("contract", "verdict", "change"),
    [("big", "sure", [60, -20, -20, -20]), ("small", "beatable", [-30, 10, 10, 10])],
)
def test_a_claim_is_paid_unless_it_is_beatable(contract, verdict, change):
    (round_,) = score(cards(contract, "", claim=True, unplayed=hands(*"HLAB")))["rounds"]
    assert (round_["claim"], list(round_["change"].values())) == (verdict, change)


REFUSALS = {
    "Play 2: The same card appears twice: H7": cards("regular", "a:H7 b:H7"),
    "Play 2: Cyril plays out of turn": cards("regular", "a:H7 c:H8"),
    "Next to play: Béla": cards("big", "a:H7", bidder=B),
    "“H1” is not a card": cards("regular", "a:H1"),
    "Nobody can pass in this contract": cards("train", "a:pass"),
    "Nobody can pass before the first card": cards("lorum", "a:pass"),
    "doesn't fit the layout: H9": cards("lorum", "a:HX b:H9"),
    "doesn't fit the layout: LU": cards("lorum", "a:HX b:LU"),
    "goes on with: H8": cards("quartel", "a:H7 b:H9"),
    "Anna lays a second card": cards("hairy_ape", "a:H7 b:H8 a:H9"),
    "more plays follow": cards("red_king", "a:HK b:H7 c:H8 d:H9 a:L7"),
    "Too few plays": cards("red_king", "a:HK b:H7 c:H8"),
    "more cards than a hand holds": cards("regular", "a:L7", unplayed=hands("H")),
    "twice: HK": cards("red_king", "a:HK b:H7 c:H8 d:H9", unplayed={B: ["HK"]}),
    "Only the bidder": cards("regular", "", claim=True, unplayed=hands(*"HLAB")),
    "nothing to claim": cards("big", "a:H7 b:H8 c:H9 d:HX", claim=True),
    "needs all the unplayed": cards("big", "", claim=True, unplayed=hands(*"HL")),
    "all the unplayed cards": cards("big", "", claim=True, unplayed=hands(*"HLA")),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_refusal(cause):
    assert cause in refusal(REFUSALS[cause])
