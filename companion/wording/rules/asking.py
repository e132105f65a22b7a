"""The questions of a round, as someone at the table would ask them."""

from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.cards import ACORN_OBER, HEARTS, LEAF_OBER, OBERS, RED_KING
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import LAST, Cards, EveryTrick, OneTrick
from companion.wording import N_
from companion.wording.languages import translate
from companion.wording.rules import contracts

_KING = N_("Who took the Red King?")
_OF_CARDS = {
    frozenset([LEAF_OBER]): N_("Who took the Ober of leaves?"),
    frozenset([ACORN_OBER]): N_("Who took the Ober of acorns?"),
    frozenset([RED_KING]): _KING,
    HEARTS: N_("How many hearts did %(name)s take?"),
    OBERS: N_("How many Obers did %(name)s take?"),
}
_BY_KEY = {
    "all_tricks": N_("All 20! And every trick too?"),
    "left": N_("How many cards has %(name)s left?"),
    "made": N_("Was the bid made?"),
    "passed": N_("Was the exam passed?"),
    "passes": N_("How often did %(name)s pass?"),
    "taker": _KING,
    "trick": N_("In which trick did it fall?"),
}


class Sentence(NamedTuple):
    """Translated, but with its blanks, so that a phone can add `name` to the values."""

    text: str
    values: Mapping[str, object]


def _sentence(message: str, **values: object) -> Sentence:
    return Sentence(translate(message), values)


def question(contract: Contract, key: str) -> Sentence:
    """A count is asked of one player at a time."""
    what = contracts.question(contract, key)
    match clause := contracts.clause_of(contract, key):
        case Cards() if clause.cards in _OF_CARDS and not clause.name:
            return _sentence(_OF_CARDS[clause.cards])
        case Cards() if len(clause.cards) == 1:
            return _sentence(N_("%(what)s: who took it?"), what=what)
        case Cards():
            return _sentence(N_("%(what)s: how many did %(name)s take?"), what=what)
        case EveryTrick():
            return _sentence(N_("How many tricks did %(name)s win?"))
        case OneTrick(trick=1):
            return _sentence(N_("Who won the first trick?"))
        case OneTrick() if clause.trick == LAST:
            return _sentence(N_("Who won the last trick?"))
        case OneTrick():
            return _sentence(N_("Who won trick %(number)s?"), number=clause.trick)
    return _sentence(_BY_KEY[key]) if key in _BY_KEY else Sentence("%(what)s", {"what": what})


def bidder() -> Sentence:
    return _sentence(N_("Who made the bid?"))


def crossing(total: int) -> Sentence:
    return _sentence(N_("Who took the total above %(total)s?"), total=total)


def going_out(place: int) -> Sentence:
    return _sentence(N_("Who went out second?") if place == 2 else N_("Who went out third?"))
