"""Properties of every contract under random house rules, and the referee against an oracle."""

from dataclasses import replace
from itertools import combinations
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.accounts import ledger
from companion.rules.cards import DECK, PASS, RANKS, SEAT_COUNTS
from companion.rules.context import RoundContext
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Foul, Lead, Round, Trick
from companion.rules.house import OPTIONS, HouseRules
from companion.rules.judge import examine, follow_plays
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal
from companion.rules.simulate import play_at_random
from tests.support.records import CONTRACTS, PLAYERS, A, B, each, quick

EVERY = [(game, key) for game in CONTRACTS for key in CONTRACTS[game]]
REFEREED = [(game, key) for game, key in EVERY if CONTRACTS[game][key].mechanic.refereed]
SEEDS = st.integers(0, 2**32)


def random_deal(game, key, random):
    values = {}
    for name, option in OPTIONS[game].items():
        if isinstance(option, Number):
            values[name] = option.least + random.randrange(9)
        elif isinstance(option, OneOf):
            values[name] = random.choice(option.values)
        else:
            values[name] = random.sample(option.values, random.randint(2, len(option.values)))
    if values.get("settlement") == "kassza":
        values["train"] = "penalty"
    rules = HouseRules(game).with_values(values)
    seats = tuple(random.sample(PLAYERS, random.choice(SEAT_COUNTS)))
    forehand, other = random.sample(seats, 2)
    bidder = random.choice(seats) if CONTRACTS[game][key].has_bidder else None
    lead = (
        Lead(other, random.randint(1, 9))
        if rules.book.scores_points and random.random() < 0.3
        else None
    )
    return RoundContext(
        Round(contract=key, forehand=forehand, seats=seats, bidder=bidder, lead=lead), rules
    )


@pytest.mark.parametrize(("game", "key"), EVERY)
@quick(25)
@given(seed=SEEDS)
def test_a_legal_round_settles_alike_at_every_depth(game, key, seed):
    random, contract = Random(seed), CONTRACTS[game][key]
    context = random_deal(game, key, random)
    pot = random.randrange(50) if context.rules.has_pot else 0
    before = ledger.opening(PLAYERS, context.rules, pot)
    by_plays = play_at_random(context, random)
    line = ledger.settle(before, by_plays)
    assert line.progress.infractions == ()

    contract.check_typed(line.progress.tally, context)
    shallower = [replace(context.round, tally=line.progress.tally)]
    if isinstance(contract, TrickContract):
        counting = contract.counting_cards(context)
        whole = follow_plays(RoundContext(by_plays, context.rules)).tricks
        bare = [Trick(t.winner, tuple(c for c in t.cards if c in counting)) for t in whole]
        shallower += [replace(context.round, tricks=tuple(tricks)) for tricks in (whole, bare)]
    for round_ in shallower:
        assert ledger.settle(before, round_).after == line.after

    fouled = ledger.settle(before, replace(by_plays, foul=Foul(random.choice(context.seats)))).after
    for standing in (line.after, fouled, ledger.closed(line.after)):
        assert sum(standing.balances.values()) + standing.pot == pot
        assert standing.pot >= 0
    assert ledger.closed(line.after).pot == 0


def test_a_typed_all_bad_must_place_the_ober_of_hearts():
    tally = {"tricks": each(4, 4, 0, 0), "hearts": {A: 8}, "obers": {B: 4}, "taker": A}
    round_ = Round(contract="all_bad", forehand=A, seats=PLAYERS, tally=tally)
    context = RoundContext(round_, HouseRules("hungarian"))
    read = examine(context).tally
    with pytest.raises(Refusal, match="no_heart_ober"):
        CONTRACTS["hungarian"]["all_bad"].check_typed(read, context)


# The oracle shares no code with the referee.

RULES = ["follow_suit", "must_beat", "first_trick_ober", "first_trick_heart", "must_play", None]


def narrowings(context, earlier):
    """What narrows the choice after the `earlier` cards, in order: rule and test."""
    key, rules, size = context.round.contract, context.rules, len(context.seats)
    if key == "lorum":
        laid = [card for card in earlier if card != PASS]

        def fits(card):
            if card == PASS or not laid:
                return card != PASS
            return card[1] == laid[0][1] or card[0] + RANKS[RANKS.index(card[1]) - 1] in laid

        for card in sorted(set(DECK) - set(context.deck)) if laid else ():
            laid += [card] * fits(card)  # The table lays what was taken out.
        return [("must_play", fits)]
    steps, trick = [], earlier[len(earlier) // size * size :]
    if trick:
        led = trick[0][0]
        top = max(RANKS.index(card[1]) for card in trick if card[0] == led)
        steps.append(("follow_suit", lambda card: card[0] == led))
        if key == "small" and rules.small_must_beat:
            steps.append(("must_beat", lambda card: card[0] == led and RANKS.index(card[1]) > top))
    if len(earlier) < size and rules.first_trick_bans:
        parts = rules.all_bad if key == "all_bad" else [key]
        if "obers" in parts:
            steps.append(("first_trick_ober", lambda card: card[1] != "O"))
        if "no_hearts" in parts:
            steps.append(("first_trick_heart", lambda card: card[0] != "H"))
    return steps


def rule_broken(steps, card, rest_of_hand):
    choice = [card, *rest_of_hand]
    for rule, allows in steps:
        choice = [each for each in choice if allows(each)] or choice
        if card not in choice:
            return rule
    return None


def provable(context, hand_size, plays, shown):
    """The plays that break a rule whatever the unseen cards in their player's hand are."""
    cards = [card for _, card in plays]
    seen = {*cards, *(card for hand in shown.values() for card in hand)}
    unseen = [card for card in context.deck if card not in seen]
    for index, (player, card) in enumerate(plays):
        own = [(at, each) for at, (who, each) in enumerate(plays) if who == player and each != PASS]
        known = [each for at, each in own if at > index] + list(shown.get(player, ()))
        unknown = hand_size - len(own) - len(shown.get(player, ()))
        steps = narrowings(context, cards[:index])
        if comb(len(unseen), unknown) <= 30:
            hands = combinations(unseen, unknown)
        else:  # Too many to list, so take the hand that is kindest to the player.
            blame = {other: RULES.index(rule_broken(steps, card, [other])) for other in unseen}
            hands = [sorted(unseen, key=blame.get, reverse=True)[:unknown]]
        rule = max((rule_broken(steps, card, [*known, *hand]) for hand in hands), key=RULES.index)
        if rule:
            yield index + 1, player, rule


def careless_play(context, random):
    """Plays that often break a rule, the hands dealt, and the plays that really did."""
    play, deck = follow_plays(context), random.sample(context.deck, len(context.deck))
    if random.random() < 0.3:  # Long suits make voids, and hands with little choice.
        deck.sort(key=lambda card: card[0] if random.random() < 0.9 else "C")
    dealt = {seat: [deck.pop() for _ in range(play.held[seat])] for seat in context.seats}
    broken = set()
    while not play.over:
        hand = [card for card in dealt[play.turn] if card not in play.gone]
        steps = narrowings(context, [card for _, card in play.plays])
        options = [card for card in hand if card in play.playable()]
        options += [PASS] if play.allows_passes and play.plays else []
        blame = {card: rule_broken(steps, card, hand) for card in options}
        possible = [rule for rule in RULES if rule in blame.values()]
        # By rule and not by card, so that the rarer rules get broken too.
        rule = random.choice(possible) if random.random() < 0.8 else None
        play.add(play.turn, random.choice([card for card in options if blame[card] == rule]))
        if rule:
            broken.add(len(play.plays))
    return play.plays, dealt, broken


@pytest.mark.parametrize(("game", "key"), REFEREED)
@quick(14)
@given(seed=SEEDS)
def test_exactly_the_provable_infractions_are_found_at_every_prefix(game, key, seed):
    random = Random(seed)
    context = random_deal(game, key, random)
    if random.random() < 0.6:  # The defaults have every duty switched on.
        context = RoundContext(context.round, HouseRules(game))
    plays, dealt, broken = careless_play(context, random)
    hand_size = len(dealt[context.seats[0]])
    for length in range(len(plays) + 1):
        prefix = tuple(plays[:length])
        showing = random.sample(context.seats, random.choice([0, 0, 1, 2, len(context.seats) - 1]))
        shown = {p: tuple(c for c in dealt[p] if (p, c) not in prefix) for p in showing}
        found = examine(
            RoundContext(replace(context.round, plays=prefix, unplayed=shown), context.rules)
        )
        named = [(each.play, each.player, each.rule) for each in found.infractions]
        assert named == list(provable(context, hand_size, prefix, shown))
        for infraction in found.infractions:
            assert infraction.play in broken
            assert infraction.proof in (None, *dealt[infraction.player])
