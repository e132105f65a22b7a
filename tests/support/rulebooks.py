"""Rulebooks invented at random, and rounds played under them."""

from dataclasses import replace

from companion.rules.context import RoundContext
from companion.rules.contracts.hungarian import KEYS
from companion.rules.contracts.written import Exam, Free
from companion.rules.entries import Lead, Round
from companion.rules.house import CUSTOM, rules_of
from companion.rules.judge import follow_plays
from companion.rules.play.tricks import TrickPlay
from companion.rules.refusal import Refusal
from companion.rules.simulate import play_at_random

CARDS = [["H*"], ["*O"], ["HK"], ["*K", "LA"], ["B*", "*7"], ["AU", "LO"], ["LO"], ["H*", "L*"]]
# Keys that mean something else elsewhere.
COUNT_KEYS = ["hearts", "trick", "chosen", "passes", "left", "key", "turn", "made", "all_tricks"]


def _some(random, **options):
    return {key.rstrip("_"): value for key, value in options.items() if random.random() < 0.4}


def _count(random, key):
    tricks = {"trick": random.choice(["every", "last", 1, 3, 8])}
    what = random.choice([tricks, {"cards": random.choice(CARDS)}])
    extras = _some(random, may_double=True, name="<Ťažké>")
    return {"key": key, "points": random.randint(-2, 8), **what, **extras}


def _contract(random, key):
    shed = {"card": random.randint(0, 3), "out": random.randint(-5, 1), "takes_pot": True}
    ban = {"cards": random.choice(CARDS), "until": random.choice([2, 5, "broken", "always"])}
    tricks = {
        "counts": [_count(random, x) for x in random.sample(COUNT_KEYS, random.randint(1, 4))],
        **_some(random, must_beat=True, first_trick=random.choice(CARDS), no_lead=ban),
        **_some(random, must_discard=random.choice(CARDS), all={"taker": -8, "others": 3}),
    }
    domino = {"start": random.choice("7X8A"), "layout": "both_ways", "several": True, "pass_": 0}
    play, options = random.choice(
        [
            *[("tricks", tricks)] * 4,
            ("runs", _some(random, wraps=True, **shed)),
            ("domino", _some(random, **domino, **shed)),
            ("exam", _some(random, fail=16, pass_=-4)),
            ("free", _some(random, total=8)),
        ]
    )
    return {"key": key, "name": f"Hra <{key}>", "play": play, **options}


def invented(random, size=4):
    """Rules with a rulebook that makes sense."""
    while True:
        contracts = [_contract(random, f"own_{number}") for number in range(size - 1)]
        book = {"contracts": [*contracts, {"key": random.choice(KEYS)}]}
        limit = {"points": 12, "exactly": -3}
        limit |= random.choice([{}, {"from": 4, "only": "hearts"}])
        values = _some(random, settlement="kassza", removed="sevens", lorum_play_on=True)
        try:
            return rules_of(CUSTOM, values, book | _some(random, name="Štvrtky & co", limit=limit))
        except Refusal:
            continue


def at_every_depth(rules, key, seats, random, forehand=None):
    """One round as a tally, and as tricks and as plays where its kind of play has those."""
    forehand = forehand or random.choice(seats)
    buyer = random.choice([seat for seat in seats if seat != forehand])
    contract = rules.book.contract(key)
    round_ = Round(
        contract=key,
        forehand=forehand,
        seats=seats,
        lead=random.choice([None, Lead(buyer, 2)]),
        doubled=tuple(sorted(each for each in contract.doublable() if random.random() < 0.5)),
    )
    if isinstance(contract, Exam):
        return [replace(round_, tally={"passed": random.random() < 0.5})]
    if isinstance(contract, Free):
        return [replace(round_, tally={"points": {forehand: 11, buyer: -3}})]
    cards = play_at_random(RoundContext(round_, rules), random)
    play = follow_plays(RoundContext(cards, rules))
    tricks = [replace(round_, tricks=tuple(play.tricks))] if isinstance(play, TrickPlay) else []
    return [replace(round_, tally=play.tally()), *tricks, cards]
