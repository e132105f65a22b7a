"""The questions of a round, as someone at the table would ask them."""

from companion.rules.cards import ACORN_OBER, HEARTS, LEAF_OBER, OBERS, RED_KING
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import LAST, Cards, EveryTrick, OneTrick
from companion.rules.entries import Player
from companion.wording import N_, say
from companion.wording.languages import _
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


def question(contract: Contract, key: str, player: Player = "") -> str:
    """A question in words. A count is asked of one `player` at a time."""
    name, what = say.short(player) if player else "", contracts.question(contract, key)
    match clause := contracts.clause_of(contract, key):
        case Cards() if clause.cards in _OF_CARDS and not clause.name:
            return _(_OF_CARDS[clause.cards], name=name)
        case Cards() if len(clause.cards) == 1:
            return _("%(what)s: who took it?", what=what)
        case Cards():
            return _("%(what)s: how many did %(name)s take?", what=what, name=name)
        case EveryTrick():
            return _("How many tricks did %(name)s win?", name=name)
        case OneTrick(trick=1):
            return _("Who won the first trick?")
        case OneTrick() if clause.trick == LAST:
            return _("Who won the last trick?")
        case OneTrick():
            return _("Who won trick %(number)s?", number=clause.trick)
    return _(_BY_KEY[key], name=name) if key in _BY_KEY else what


def crossing(total: int) -> str:
    return _("Who took the total above %(total)s?", total=total)


def going_out(place: int) -> str:
    return _("Who went out second?") if place == 2 else _("Who went out third?")
