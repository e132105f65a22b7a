"""Where the shipped rulebooks come from, and why a table can't start under a rulebook."""

from companion.rules.games import game_key
from companion.rules.house import HouseRules, own_rules
from companion.rules.refusal import Refusal
from companion.rules.rulebook.shipped import SHIPPED
from companion.wording import N_
from companion.wording.languages import _

_SOURCES = {
    "lora-100": N_(
        "Slovak Lóra in points, with no bids, after the article “Lóra” in the Slovak Wikipedia. "
        "How the rule at 90 combines with taking all 20 is our ruling†."
    ),
    "czech-lora": N_(
        "Lóra as played around Kladno, after public summaries and not the championship's rules. "
        "The exam's 8 points, passes and laying several cards are our rulings†. Enter retakes and "
        "the “clean hundred” as free points or adjustments."
    ),
    "nine-games": N_(
        "A German table's nine games, after quantentorpedo.de. The referee checks the duty to "
        "discard, but not the duty to drop a card under a higher one†."
    ),
}
_SOURCE_OF = {game_key(own_rules(SHIPPED[stem])): text for stem, text in _SOURCES.items()}


def source(rules: HouseRules) -> str:
    return _(_SOURCE_OF[game_key(rules)]) if game_key(rules) in _SOURCE_OF else ""


def for_players(refusal: Refusal, rules: HouseRules) -> Refusal:
    """Of a sound book that doesn't suit the table: by the contract's name, and with a way out."""
    if refusal.code != "in_contract":
        return refusal
    contract = rules.book.contracts.get(refusal.details["key"])
    name = contract.name if contract else rules.book.name
    for_three = refusal.details["cause"].code == "cards_taken_out"
    return Refusal("not_for_three" if for_three else "not_for_kassza", name=name)
