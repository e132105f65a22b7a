"""One running total, as in the Train."""

from companion.rules.cards import (
    DECK,
    Card,
    rank,
)
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.play.base import CardPlay
from companion.rules.refusal import Refusal

TRAIN_THRESHOLDS = (25, 50, 75, 100)
_TRAIN_VALUES = {"A": 11, "X": 10, "K": 4, "O": 3, "U": 2}


def train_value(card: Card) -> int:
    return _TRAIN_VALUES.get(rank(card), 0)


class TrainPlay(CardPlay):
    """Any card in turn, onto one running total."""

    has_card_pad = False  # Only its cards' values matter, and those have a pad.

    def __init__(self, context: RoundContext, hand_size: int) -> None:
        super().__init__(context, hand_size)
        self.total = 0
        self.crossed: list[Player] = []

    def _lay(self, player: Player, card: Card) -> None:
        self.total += train_value(card)
        if self.total > TRAIN_THRESHOLDS[len(self.crossed)]:
            self.crossed.append(player)
        self.over = len(self.crossed) == len(TRAIN_THRESHOLDS)
        self.turn = self.context.round.after(player)

    def cards_by_value(self) -> dict[int, list[Card]]:
        """The cards not yet played, under every value that a card can have."""
        left: dict[int, list[Card]] = {value: [] for value in sorted(map(train_value, DECK))}
        for card in sorted(self.playable()):
            left[train_value(card)].append(card)
        return left

    def add_value(self, value: int) -> None:
        """Play a card known only by its value. Any card of that value can stand in for it."""
        cards = self.cards_by_value().get(value)
        if not cards:
            raise Refusal("no_such_value", value=value)
        self.add(self.turn or "", cards[0])

    def tally(self) -> Tally:
        return {"crossed": tuple(self.crossed)}
