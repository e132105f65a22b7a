"""The quick check: what it asks, and that it agrees with the full referee."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st

from companion.rules.cards import PASS, winning_card
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import CUSTOM, HouseRules, rules_of
from companion.rules.judge import examine, follow_plays
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.quick_check import NO, NONE, YES, Facts, Need, check
from companion.rules.refusal import Refusal
from tests.rules.contracts.test_every_contract import REFEREED, random_deal
from tests.support.records import PLAYERS, A, B, C, quick
from tests.support.rulebooks import invented


def asked(context, answer):
    """The questions in order, and the finding."""
    facts, keys = Facts(), []
    while isinstance(step := check(context, facts), Need):
        keys.append(step.key)
        assert len(keys) < 40, "it goes round in circles"
        given_ = answer(step, facts)
        assert given_ in step.options, f"the truth is not on offer: {step}"
        facts = facts.answered(step.key, given_)
    return keys, step


def carelessly_played(context, random):
    """A round in which anyone may break any duty, with all that was left shown."""
    play = follow_plays(context)
    deck = random.sample(context.deck, len(context.deck))
    hands = {seat: [deck.pop() for _ in range(play.held[seat])] for seat in context.seats}
    while not play.over:
        player = play.turn
        cards = [card for card in hands[player] if card in play.playable()]
        passes = not cards or (play.allows_passes and play.start and random.random() < 0.2)
        card = PASS if passes else random.choice(cards)
        play.add(player, card)
        if not passes:
            hands[player].remove(card)
    return replace(context.round, plays=tuple(play.plays), unplayed=hands)


def witness(context, round_, index, random):
    """Answers truthfully about that play, and shows the cards held in any order."""
    before = follow_plays(replace(context, round=replace(round_, plays=round_.plays[:index])))
    player, card = round_.plays[index]
    later = (c for who, c in round_.plays[index + 1 :] if who == player and c != PASS)
    hand = [*later, *round_.unplayed[player]]
    random.shuffle(hand)
    truth = {"who": player, "played": card, "first": round_.plays[0][1]}
    if isinstance(before, TrickPlay):
        table = list(before.trick)
        fallen = {c for trick in before.tricks for c in trick.cards}
        truth |= {
            "led": table[0] if table else NONE,
            "trick": str(len(before.tricks) + 1),
            "broken": YES if fallen & context.contract.counting_cards(context) else NO,
            "highest": winning_card(table) if table and winning_card(table) != table[0] else NONE,
        }

    def answer(need, facts):
        if need.key == "held":
            shown = next((each for each in hand if each in need.options), NONE)
            hand[:] = [each for each in hand if each != shown]
            return shown
        if need.key == "lay":
            return YES if need.about in before.gone else NO
        return truth[need.key]

    return answer


def any_deal(random):
    if random.random() < 0.4:
        return random_deal(*random.choice(REFEREED), random)
    while True:
        rules = invented(random)
        key = random.choice(list(rules.book.contracts))
        seats = PLAYERS[: random.choice((3, 4))]
        context = RoundContext(
            Round(contract=key, forehand=random.choice(seats), seats=seats), rules
        )
        try:
            examine(context)
        except Refusal:  # This book is not for three.
            continue
        if context.contract.mechanic.refereed:
            return context


@seed(13)
@quick(40)
@given(st.integers(0, 2**32))
def test_it_never_contradicts_the_full_referee(number):
    random = Random(number)
    context = any_deal(random)
    round_ = carelessly_played(context, random)
    proven = {each.play - 1: each for each in examine(replace(context, round=round_)).infractions}
    in_tricks = not context.contract.mechanic.allows_passes
    doubted = [at for at, (_, card) in enumerate(round_.plays) if in_tricks or card == PASS]
    for index in random.sample(doubted, min(len(doubted), 10)):
        _, found = asked(context, witness(context, round_, index, random))
        assert bool(found.rule) == (index in proven)
        if found.proof:
            # Shown that card alone, the full referee names the same rule.
            shown = {round_.plays[index][0]: (found.proof,)}
            so_far = replace(round_, plays=round_.plays[: index + 1], unplayed=shown)
            named = examine(replace(context, round=so_far)).infractions[-1]
            assert (named.play, named.rule) == (index + 1, found.rule)


SLOVAK, HUNGARIAN = HouseRules("slovak"), HouseRules("hungarian")
OWN = {
    "key": "own",
    "name": "Own",
    "play": "tricks",
    "counts": [{"key": "hearts", "cards": ["H*"], "points": 1}],
    "no_lead": {"cards": ["H*"], "until": "broken"},
    "must_discard": ["LO"],
}
BOOK = rules_of(CUSTOM, {}, {"contracts": [OWN, {"key": "exam", "name": "X", "play": "exam"}]})
NEVER_THE_KING = rules_of(
    CUSTOM, {}, {"contracts": [OWN | {"no_lead": {"cards": ["HK"], "until": "always"}}]}
)
MUST_BEAT = SLOVAK.with_values({"small_must_beat": True})


@pytest.mark.parametrize(
    ("rules", "key", "told", "rule"),
    [
        (SLOVAK, "regular", f"who={B} led=HK played=B7 held=HO", "follow_suit"),
        (SLOVAK, "regular", f"who={B} led=HK played=B7 held=none", None),
        (SLOVAK, "regular", f"who={B} led=HK played=H7", None),
        (MUST_BEAT, "small", f"who={C} led=H9 played=H7 held=HA", "must_beat"),
        (MUST_BEAT, "small", f"who={C} led=H9 played=H7 held=HK highest=HO", "must_beat"),
        (MUST_BEAT, "small", f"who={C} led=H9 played=H7 held=HK highest=HA", None),
        (HUNGARIAN, "no_hearts", f"who={B} led=L7 played=H9 held=L8", "follow_suit"),
        (HUNGARIAN, "no_hearts", f"who={B} led=L7 played=H9 held=A8 trick=1", "first_trick_heart"),
        (HUNGARIAN, "no_hearts", f"who={B} led=L7 played=H9 held=A8 trick=2 held=none", None),
        (HUNGARIAN, "no_hearts", f"who={B} led=none played=H9", None),
        (HUNGARIAN, "obers", f"who={A} led=none played=LO trick=1", "first_trick_ober"),
        (HUNGARIAN, "lorum", f"who={B} first=HU held=LU", "must_play"),
        (HUNGARIAN, "lorum", f"who={B} first=HU held=HO", "must_play"),
        (HUNGARIAN, "lorum", f"who={B} first=HU held=L7 lay=no held=LK lay=yes", "must_play"),
        (BOOK, "own", f"who={A} led=none played=H9 held=L7 broken=no", "no_lead"),
        (BOOK, "own", f"who={A} led=none played=H9 held=L7 broken=yes", None),
        (NEVER_THE_KING, "own", f"who={B} led=none played=HK trick=7", "no_lead"),
        (NEVER_THE_KING, "own", f"who={B} led=none played=HK trick=8", None),
        (BOOK, "exam", f"chosen=own who={B} led=A7 played=B7 held=LO", "must_discard"),
    ],
)
def test_it_asks_only_what_bears_on_the_verdict(rules, key, told, rule):
    keys, answers = zip(*(each.split("=") for each in told.split()), strict=True)
    round_ = Round(contract=key, forehand=A, seats=PLAYERS, bidder=A if key == "small" else None)
    left = iter(answers)
    questions, found = asked(RoundContext(round_, rules), lambda need, facts: next(left, need))
    assert (tuple(questions), found.rule) == (keys, rule)


def test_a_contract_without_duties_is_refused():
    with pytest.raises(Refusal, match="no_duties"):
        check(RoundContext(Round(contract="train", forehand=A, seats=PLAYERS), HUNGARIAN), Facts())
