import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.cards import deck_for, height, winning_card
from companion.rules.referee import claims
from companion.rules.referee.claims import (
    BEATABLE,
    SURE,
    WITH_BEST_PLAY,
    Budget,
    ClaimTooHard,
    Position,
    judge_claim,
    judge_within,
)
from companion.rules.referee.duties import Duty, MustBeat, legal_cards
from companion.rules.refusal import Refusal
from tests.support.records import EXAMPLES, quick

FAILED = "failed"


def turn(position):
    return (position.leader + len(position.trick)) % len(position.hands)


def moves(position):
    duties = (Duty(), MustBeat()) if position.must_beat else (Duty(),)
    return sorted(legal_cards(position.hands[turn(position)], position.trick, duties))


def play(position, card):
    """The next position, or FAILED if the card ends a trick that breaks the bid."""
    hands = tuple(hand - {card} for hand in position.hands)
    trick, leader = (*position.trick, card), position.leader
    if len(trick) == len(hands):
        trick, leader = (), (leader + trick.index(winning_card(trick))) % len(hands)
        if (leader == position.bidder) != position.wants_tricks:
            return FAILED
    return replace(position, hands=hands, leader=leader, trick=trick)


@cache
def plain_breaks(position, helped):
    """Every legal card in every position, with no insight into the game."""
    if position == FAILED:
        return True
    if not any(position.hands):
        return False
    choose = all if turn(position) == position.bidder and not helped else any
    return choose(plain_breaks(play(position, card), helped) for card in moves(position))


def check(position):
    """The verdict, once it and its line have been checked against the plain search."""
    plain_breaks.cache_clear()
    verdict = judge_claim(position)
    if plain_breaks(position, False):
        assert verdict.kind == BEATABLE
    else:
        assert verdict.kind == (WITH_BEST_PLAY if plain_breaks(position, True) else SURE)
    for reached in replay(position, verdict):
        assert plain_breaks(reached, verdict.kind != BEATABLE)
    return verdict


def replay(position, verdict):
    """The positions along a line, which must be legal and end as the bid fails."""
    reached = []
    for seat, card in verdict.line:
        assert position != FAILED
        assert seat == turn(position)
        assert card in moves(position)
        position = play(position, card)
        reached.append(position)
    assert verdict.line == () if verdict.kind == SURE else position == FAILED
    return reached


def ending(rng, seats, size, wants_tricks, must_beat):
    """A random position, often in mid-trick, whose bidder tends to hold suitable cards."""
    deck = deck_for(seats)
    pool = deck[: rng.randint(seats * size, len(deck))]
    cards = rng.sample(pool, seats * size)
    blur = rng.choice((1, 3, 6, 20))
    cards.sort(key=lambda card: height(card) + rng.uniform(0, blur), reverse=wants_tricks)
    rest = rng.sample(cards[size:], len(cards) - size)
    hands = [frozenset(rest[seat :: seats - 1]) for seat in range(seats - 1)]
    bidder = rng.randrange(seats)
    hands.insert(bidder, frozenset(cards[:size]))
    leader = bidder if wants_tricks else rng.randrange(seats)
    position = Position(tuple(hands), bidder, leader, (), wants_tricks, must_beat)
    for _ in range(rng.choice((0, rng.randrange(seats)))):
        position = play(position, rng.choice(moves(position)))
    return position


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("must_beat", [False, True])
@pytest.mark.parametrize("wants_tricks", [False, True])
@quick(30)
@given(seed=st.integers(0, 2**32), size=st.sampled_from([3, 2, 1]))
def test_agrees_with_a_plain_search_on_small_endings(seats, must_beat, wants_tricks, seed, size):
    check(ending(random.Random(seed), seats, size, wants_tricks, must_beat))


@pytest.mark.parametrize("must_beat", [False, True])
def test_agrees_with_a_plain_search_on_longer_smalls(must_beat):
    rng = random.Random(1)
    kinds = {check(ending(rng, 3, 4, False, must_beat)).kind for _ in range(20)}
    assert kinds == {SURE, WITH_BEST_PLAY, BEATABLE}


@pytest.mark.parametrize("seats", [3, 4])
@pytest.mark.parametrize("must_beat", [False, True])
@pytest.mark.parametrize("wants_tricks", [False, True])
def test_lines_from_full_deals_are_legal_and_break_the_bid(seats, must_beat, wants_tricks):
    rng = random.Random(2)
    for _ in range(8):
        position = ending(rng, seats, len(deck_for(seats)) // seats, wants_tricks, must_beat)
        replay(position, judge_claim(position))


def small(hands, leader=0, trick="", must_beat=True):
    """Hands are split by bars, the bidder's first."""
    held = tuple(frozenset(hand.split()) for hand in hands.split("|"))
    return Position(held, 0, leader, tuple(trick.split()), False, must_beat)


def big(hands, trick=""):
    return replace(small(hands, trick=trick, must_beat=False), wants_tricks=True)


def test_big_is_sure_with_only_top_cards():
    assert check(big("HA HK | H7 H8 | HO LA | AA BA")).kind == SURE


def test_big_needs_best_play_when_the_ace_must_drop_the_king():
    verdict = check(big("HA HO | HK L7 | H7 H8 | AA BA"))
    assert verdict.kind == WITH_BEST_PLAY
    assert verdict.line[:2] == ((0, "HO"), (1, "HK"))
    assert len(verdict.line) == 4


def test_big_is_beatable_by_a_guarded_king_and_the_bidder_resists():
    verdict = check(big("HA HO LA | HK H7 A7 | L7 L8 L9 | AA BA BK"))
    assert verdict.kind == BEATABLE
    assert verdict.line[-4:-2] == ((0, "HO"), (1, "HK"))
    assert len(verdict.line) == 12


def test_small_is_sure_when_the_low_card_can_never_be_led():
    assert check(small("H8 L7 | LA LK | H7 L8 | A7 A8", leader=1)).kind == SURE


def test_small_needs_best_play_when_the_ace_must_be_discarded():
    verdict = check(small("HA H7 | L7 H8 | A7 A8 | B7 B8", leader=1, must_beat=False))
    assert verdict.kind == WITH_BEST_PLAY


def test_small_is_beatable_only_under_the_duty_to_beat():
    position = small("H7 HA | H8 L7 | A7 A8", leader=1)
    verdict = check(position)
    assert verdict.kind == BEATABLE
    assert (verdict.line[0], verdict.line[-1]) == ((1, "H8"), (0, "HA"))
    assert check(replace(position, must_beat=False)).kind == WITH_BEST_PLAY


def test_a_doomed_trick_is_played_to_its_end():
    verdict = check(big("LA | L7 | H8 L8 | H9 L9", trick="HK HA"))
    assert (verdict.kind, verdict.line) == (BEATABLE, ((2, "H8"), (3, "H9")))


def test_a_bid_with_no_cards_left_is_sure():
    assert judge_claim(small("|||", leader=2)).kind == SURE
    assert judge_claim(big("||")).kind == SURE


# Found by climbing towards the deals that need the most positions.
HARD_DEALS = [
    (
        "H7 H9 HX L7 L9 LU A8 BX | H8 HK LK A9 AU AA B7 BU"
        "| HU HO HA LO LA A7 AK BA | L8 LX AX AO B8 B9 BO BK",
        1,
        WITH_BEST_PLAY,
    ),
    (
        "H8 L9 LX LK A7 B8 BX BO | H7 HU HO AX AU AK BK BA"
        "| L7 L8 LU LO A9 B7 B9 BU | H9 HX HK HA LA A8 AO AA",
        3,
        SURE,
    ),
]


@pytest.mark.parametrize(("hands", "leader", "kind"), HARD_DEALS, ids=["best play", "sure"])
def test_hard_deals_stay_far_below_the_cap(hands, leader, kind):
    position = small(hands, leader)
    verdict = judge_within(position, Budget(claims.MAX_POSITIONS // 10))
    assert verdict.kind == kind
    replay(position, verdict)


def test_the_cap_refuses_and_the_refusal_is_not_remembered(monkeypatch):
    position = small("H7 HA L9 | H8 L7 LA | A7 A8 L8", leader=1)
    judge_claim.cache_clear()
    with monkeypatch.context() as patch:
        patch.setattr(claims, "MAX_POSITIONS", 2)
        with pytest.raises(ClaimTooHard, match="claim_too_hard") as caught:
            judge_claim(position)
    assert isinstance(caught.value, Refusal)
    check(position)


def test_every_cap_gives_the_true_verdict_or_none():
    position = small("H7 HA L9 | H8 L7 LA | A7 A8 L8", leader=1, must_beat=False)
    needed = Budget(claims.MAX_POSITIONS)
    kind = judge_within(position, needed).kind
    for cap in range(needed.spent + 1):
        try:
            verdict = judge_within(position, Budget(cap))
        except ClaimTooHard:
            assert cap < needed.spent
        else:
            assert verdict.kind == kind
            replay(position, verdict)


def test_looking_for_a_shorter_line_never_costs_the_verdict(monkeypatch):
    position = small("H7 HA L9 | H8 L7 LA | A7 A8 L8", leader=1, must_beat=False)
    kind = check(position).kind
    for allowance in range(60):
        monkeypatch.setattr(claims, "_SHORTCUT_POSITIONS", allowance)
        verdict = judge_within(position, Budget(claims.MAX_POSITIONS))
        assert verdict.kind == kind
        replay(position, verdict)


def test_threads_get_the_same_verdicts_and_lines():
    rng = random.Random(3)
    positions = [ending(rng, 4, 6, False, must_beat) for must_beat in [False, True] * 8]
    alone = [judge_claim(position) for position in positions]
    judge_claim.cache_clear()
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judge_claim, positions)) == alone


def test_the_claims_in_the_example_record():
    record, expected = (
        json.loads((EXAMPLES / f"referee-claims{suffix}").read_text(encoding="utf-8"))
        for suffix in (".json", ".expected.json")
    )
    players = record["players"]
    kinds = set()
    for entry, result in zip(record["rounds"], expected["rounds"], strict=True):
        if not entry.get("claim"):
            continue
        hands = tuple(
            frozenset(card for by, card in entry["plays"] if by == player)
            | frozenset(entry["unplayed"].get(player, ()))
            for player in players
        )
        bidder, is_big = players.index(entry["bidder"]), entry["contract"] == "big"
        position = Position(hands, bidder, bidder, (), is_big, must_beat=not is_big)
        for _, card in entry["plays"]:
            position = play(position, card)
        verdict = judge_claim(position)
        assert verdict.kind == result["claim"]
        replay(position, verdict)
        kinds.add(verdict.kind)
    assert kinds == {SURE, WITH_BEST_PLAY, BEATABLE}
