"""Cards laid unseen, as in the Hairy ape."""

from companion.rules.cards import (
    RED_KING,
    Card,
    highest_of,
    suit,
)
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.play.base import CardPlay
from companion.rules.refusal import Refusal


class BlindPlay(CardPlay):
    """Each player lays one card, in any order, until the King of hearts is among them."""

    def __init__(self, context: RoundContext, hand_size: int) -> None:
        super().__init__(context, hand_size)
        self.turn = None
        self.laid: dict[Card, Player] = {}

    @property
    def candidates(self) -> tuple[Player, ...]:
        return tuple(player for player in self.held if player not in self.laid.values())

    def _lay(self, player: Player, card: Card) -> None:
        if player in self.laid.values():
            raise Refusal("second_blind_card", player=player)
        self.laid[card] = player
        if len(self.laid) == len(self.context.seats):
            self.over = RED_KING in self.laid
            if not self.over:
                self.laid = {}

    def tally(self) -> Tally:
        if not self.over:
            return {}
        return {"taker": self.laid[highest_of(suit(RED_KING), list(self.laid))]}
