"""A round together with the house rules in force for it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from companion.rules.cards import Card, deck_for
from companion.rules.entries import Player, Round
from companion.rules.refusal import Refusal

if TYPE_CHECKING:  # The rules are made of contracts, which are asked about a context.
    from companion.rules.contracts.base import Contract
    from companion.rules.house import HouseRules


@dataclass(frozen=True, slots=True)
class RoundContext:
    round: Round
    rules: HouseRules
    totals: Mapping[Player, int] = field(default_factory=dict)  # Points before it, for a limit.

    @property
    def contract(self) -> Contract:
        return self.rules.book.contract(self.round.contract)

    @property
    def seats(self) -> tuple[Player, ...]:
        return self.round.seats

    @property
    def deck(self) -> tuple[Card, ...]:
        return deck_for(len(self.seats), self.rules.removed)

    def seated(self, player: object) -> Player:
        if not isinstance(player, str) or player not in self.seats:
            raise Refusal("not_seated", player=str(player)[:60])
        return player

    def take_card(self, card: Card, gone: set[Card]) -> None:
        """Add to `gone` a card of this deck that is not there yet."""
        if card not in self.deck:
            raise Refusal("unknown_card", text=card[:20])
        if card in gone:
            raise Refusal("card_twice", card=card)
        gone.add(card)
