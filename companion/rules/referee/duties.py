"""What a player must play to a trick. One ranking serves legal moves and the referee."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from companion.rules.cards import Card, height, suit, winning_card

FOLLOW_SUIT = "follow_suit"
MUST_BEAT = "must_beat"
FIRST_TRICK = "first_trick"
FIRST_TRICK_OBER = "first_trick_ober"
FIRST_TRICK_HEART = "first_trick_heart"
NO_LEAD = "no_lead"
MUST_DISCARD = "must_discard"
MUST_PLAY = "must_play"
DUTIES = (
    *(FOLLOW_SUIT, MUST_BEAT, FIRST_TRICK, FIRST_TRICK_OBER, FIRST_TRICK_HEART),
    *(NO_LEAD, MUST_DISCARD, MUST_PLAY),
)
BROKEN, ALWAYS = "broken", "always"


@dataclass(frozen=True)
class Duty:
    """Follow suit. Each subclass narrows the choice in another way."""

    rule: str = FOLLOW_SUIT

    def holds(self, number: int, is_broken: bool) -> bool:
        """Whether it applies in that trick.

        `is_broken`: a card that counts fell in an earlier one.
        """
        return True

    def is_failed(self, card: Card, trick: Sequence[Card]) -> bool:
        return bool(trick) and suit(card) != suit(trick[0])


@dataclass(frozen=True)
class MustBeat(Duty):
    rule: str = MUST_BEAT

    def is_failed(self, card: Card, trick: Sequence[Card]) -> bool:
        is_lower = bool(trick) and height(card) < height(winning_card(trick))
        return is_lower or super().is_failed(card, trick)


@dataclass(frozen=True, kw_only=True)
class NotInFirstTrick(Duty):
    cards: frozenset[Card]
    rule: str = FIRST_TRICK

    def holds(self, number: int, is_broken: bool) -> bool:
        return number == 1

    def is_failed(self, card: Card, trick: Sequence[Card]) -> bool:
        return card in self.cards


@dataclass(frozen=True, kw_only=True)
class NoLead(Duty):
    cards: frozenset[Card]
    until: int | str  # A trick, `BROKEN` or `ALWAYS`.
    rule: str = NO_LEAD

    def holds(self, number: int, is_broken: bool) -> bool:
        if isinstance(self.until, int):
            return number < self.until
        return self.until == ALWAYS or not is_broken

    def is_failed(self, card: Card, trick: Sequence[Card]) -> bool:
        return not trick and card in self.cards


@dataclass(frozen=True, kw_only=True)
class MustDiscard(Duty):
    cards: frozenset[Card]
    rule: str = MUST_DISCARD

    def is_failed(self, card: Card, trick: Sequence[Card]) -> bool:
        return super().is_failed(card, trick) and card not in self.cards


def shortfalls(card: Card, trick: Sequence[Card], duties: Sequence[Duty]) -> tuple[bool, ...]:
    """Which duties the card fails. Duties narrow a choice in order, so these sort: least wins."""
    return tuple(duty.is_failed(card, trick) for duty in duties)


def legal_cards(
    hand: Collection[Card], trick: Sequence[Card], duties: Sequence[Duty]
) -> list[Card]:
    best = min(shortfalls(card, trick, duties) for card in hand)
    return [card for card in hand if shortfalls(card, trick, duties) == best]


def better_cards(
    card: Card, trick: Sequence[Card], duties: Sequence[Duty], deck: Sequence[Card]
) -> dict[str, set[Card]]:
    """By rule, the cards whose holder would break that rule by playing `card`."""
    own = shortfalls(card, trick, duties)
    if not any(own):
        return {}
    better: dict[str, set[Card]] = {
        duty.rule: set() for duty, failed in zip(duties, own, strict=True) if failed
    }
    for other in deck:
        theirs = shortfalls(other, trick, duties)
        if theirs < own:
            first = next(d for d, a, b in zip(duties, own, theirs, strict=True) if a != b)
            better[first.rule].add(other)
    return better
