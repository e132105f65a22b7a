"""The 32-card deck. A card is its suit and its rank: `LO` is the Ober of leaves."""

from collections.abc import Collection, Sequence

Card = str

SUITS = "HLAB"
RANKS = "789XUOKA"
DECK: tuple[Card, ...] = tuple(suit + rank for suit in SUITS for rank in RANKS)

HEARTS = frozenset(card for card in DECK if card[0] == "H")
OBERS = frozenset(card for card in DECK if card[1] == "O")
LEAF_OBER, ACORN_OBER, RED_KING = "LO", "AO", "HK"

PASS = "pass"

SEAT_COUNTS = (3, 4)
# The two cards that three players do without, by the house rule `removed`.
REMOVED = {"bells": ("B7", "B8"), "sevens": ("L7", "A7")}
_DECKS_FOR_THREE = {key: tuple(c for c in DECK if c not in out) for key, out in REMOVED.items()}


def deck_for(seat_count: int, removed: str = "bells") -> tuple[Card, ...]:
    return _DECKS_FOR_THREE[removed] if seat_count == 3 else DECK


def in_deck_order(cards: Collection[Card]) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card in cards)


def suit(card: Card) -> str:
    return card[0]


def rank(card: Card) -> str:
    return card[1]


def height(card: Card) -> int:
    return RANKS.index(card[1])


def next_in_ring(card: Card) -> Card:
    """The next higher card of the suit, with the VII after the Ace."""
    return suit(card) + RANKS[(height(card) + 1) % len(RANKS)]


def highest_of(wanted_suit: str, cards: Sequence[Card]) -> Card:
    return max((card for card in cards if suit(card) == wanted_suit), key=height)


def winning_card(trick: Sequence[Card]) -> Card:
    return highest_of(suit(trick[0]), trick)
