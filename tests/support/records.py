"""Short ways to write a record, and to score it."""

import json
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from companion.record.reading import read_record
from companion.record.report import json_report
from companion.rules.house import BUILT_IN_GAMES, HouseRules
from companion.rules.refusal import Refusal
from companion.wording.refusals import plain

EXAMPLES = Path(__file__).parents[1] / "examples"
GOOD = sorted(path for path in EXAMPLES.glob("*.json") if ".expected" not in path.name)
REFUSED = sorted(EXAMPLES.glob("refused/*.json"))
PLAYERS = A, B, C, D = "Anna", "Béla", "Cyril", "Dóra"


def quick(examples, **more):
    """Hypothesis settings with so many examples in a plain run, and more in a deeper profile."""
    usual = settings.get_profile("quick").max_examples
    return settings(
        max_examples=examples * settings.default.max_examples // usual,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
        **more,
    )


def record(game, *rounds, **head):
    return {"format": 1, "game": game, "players": list(PLAYERS), "rounds": list(rounds), **head}


def slovak(*rounds, **head):
    return record("slovak", *rounds, **head)


def hungarian(*rounds, **head):
    return record("hungarian", *rounds, **head)


def played(contract, **keys):
    return {"contract": contract, "forehand": A, **keys}


def tallied(contract, **tally):
    return played(contract, tally=tally)


def regular(hearts, leaf_ober, acorn_ober, **more):
    return tallied("regular", hearts=hearts, leaf_ober=leaf_ober, acorn_ober=acorn_ober, **more)


def bid(contract, bidder, made):
    return played(contract, bidder=bidder, tally={"made": made})


def each(*counts):
    return dict(zip(PLAYERS, counts, strict=True))


def plays(text):
    """`"a:H7 b:pass"`: each play is a player's initial and a card."""
    by_initial = {name[0].lower(): name for name in PLAYERS}
    return [[by_initial[play[0]], play[2:]] for play in text.split()]


def tricks(text):
    """`"a:H7,LO b"`: each trick is its winner's initial and any cards."""
    return [
        {"winner": who, "cards": cards.split(",") if cards else []} for who, cards in plays(text)
    ]


def read(document):
    return read_record(json.dumps(document).encode())


def score(document):
    return json_report(read(document))


def last_change(document):
    return list(score(document)["rounds"][-1]["change"].values())


def refusal(document):
    with pytest.raises(Refusal) as caught:
        read_record(document) if isinstance(document, bytes) else read(document)
    return plain(caught.value)


# Under the usual house rules.
CONTRACTS = {game: HouseRules(game).book.contracts for game in BUILT_IN_GAMES}
