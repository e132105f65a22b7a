"""Tricks, card by card."""

from typing import TYPE_CHECKING

from companion.rules.cards import Card, winning_card
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally, Trick
from companion.rules.play.base import CardPlay
from companion.rules.referee.duties import better_cards

if TYPE_CHECKING:
    from companion.rules.contracts.tricks import TrickContract


class TrickPlay(CardPlay):
    refereed = True

    def __init__(self, context: RoundContext, contract: "TrickContract") -> None:
        super().__init__(context, contract.hand_size(context))
        self.contract = contract
        self.tricks: list[Trick] = []
        self.trick: dict[Card, Player] = {}
        self.duties = contract.duties_after((), context)

    @property
    def can_stop(self) -> bool:
        return not self.trick and self.contract.can_stop(self.tricks, self.context)

    def _lay(self, player: Player, card: Card) -> None:
        self._doubt(better_cards(card, list(self.trick), self.duties, self.context.deck))
        self.trick[card] = player
        self.turn = self.context.round.after(player)
        if len(self.trick) == len(self.context.seats):
            cards = tuple(self.trick)
            self.turn = self.trick[winning_card(cards)]
            self.tricks.append(Trick(self.turn, cards))
            self.trick, self.duties = {}, self.contract.duties_after(self.tricks, self.context)
            self.over = self.contract.is_over(self.tricks, self.context)

    def tally(self) -> Tally:
        return self.contract.known_from(self.tricks, self.context)
