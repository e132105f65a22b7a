"""What a player must play to a trick. One ranking serves legal moves and the referee."""

from collections.abc import Collection, Sequence

from companion.rules.cards import HEARTS, OBERS, Card, height, suit, winning_card

FOLLOW_SUIT = "follow_suit"
MUST_BEAT = "must_beat"
FIRST_TRICK_OBER = "first_trick_ober"
FIRST_TRICK_HEART = "first_trick_heart"
MUST_PLAY = "must_play"
DUTIES = (FOLLOW_SUIT, MUST_BEAT, FIRST_TRICK_OBER, FIRST_TRICK_HEART, MUST_PLAY)


def _falls_short(duty: str, card: Card, trick: Sequence[Card]) -> bool:
    if duty == FIRST_TRICK_OBER:
        return card in OBERS
    if duty == FIRST_TRICK_HEART:
        return card in HEARTS
    if not trick:
        return False
    if suit(card) != suit(trick[0]):
        return True
    return duty == MUST_BEAT and height(card) < height(winning_card(trick))


def shortfalls(card: Card, trick: Sequence[Card], duties: Sequence[str]) -> tuple[bool, ...]:
    """Which duties the card fails. Duties narrow a choice in order, so these sort: least wins."""
    return tuple(_falls_short(duty, card, trick) for duty in duties)


def legal_cards(hand: Collection[Card], trick: Sequence[Card], duties: Sequence[str]) -> list[Card]:
    best = min(shortfalls(card, trick, duties) for card in hand)
    return [card for card in hand if shortfalls(card, trick, duties) == best]


def better_cards(
    card: Card, trick: Sequence[Card], duties: Sequence[str], deck: Sequence[Card]
) -> dict[str, set[Card]]:
    """By duty, the cards whose holder would break that duty by playing `card`."""
    own = shortfalls(card, trick, duties)
    if not any(own):
        return {}
    better: dict[str, set[Card]] = {
        duty: set() for duty, failed in zip(duties, own, strict=True) if failed
    }
    for other in deck:
        theirs = shortfalls(other, trick, duties)
        if theirs < own:
            first = next(d for d, a, b in zip(duties, own, theirs, strict=True) if a != b)
            better[first].add(other)
    return better
