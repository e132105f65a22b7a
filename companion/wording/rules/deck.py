"""The names of suits and cards."""

from companion.rules.cards import DECK, PASS, Card, rank, suit
from companion.wording import N_
from companion.wording.languages import _

NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "X": "X"}

_SUITS = {"H": N_("Hearts"), "L": N_("Leaves"), "A": N_("Acorns"), "B": N_("Bells")}
_OF_SUIT = {
    "H": N_("%(rank)s of hearts"),
    "L": N_("%(rank)s of leaves"),
    "A": N_("%(rank)s of acorns"),
    "B": N_("%(rank)s of bells"),
}
_COURTS = {"U": N_("Unter"), "O": N_("Ober"), "K": N_("King"), "A": N_("Ace")}


def suit_name(key: str) -> str:
    return _(_SUITS[key])


def card_name(card: Card) -> str:
    if card not in DECK:
        return _("Pass") if card == PASS else card
    return _(_OF_SUIT[suit(card)], rank=NUMERALS.get(rank(card)) or _(_COURTS[rank(card)]))


def card_index(card: Card) -> str:
    """A card's rank in short: its numeral, or the initial of its figure."""
    if rank(card) in NUMERALS:
        return NUMERALS[rank(card)]
    # NOTE: Four letters, for Unter, Ober, King and Ace, printed on the cards.
    return _("UOKA")["UOKA".index(rank(card))]
