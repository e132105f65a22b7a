"""Buying chips."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.checks import check_chips
from companion.evening.commands.base import Command
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.rules.entries import Player
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class BuyChips(Command):
    player: Player
    chips: int

    def repeats(self, event: Event) -> bool:
        # Back and another amount is more likely a second thought than a second purchase.
        return (
            isinstance(event, e.Bought)
            and event.player == self.player
            and event.chips * self.chips > 0
        )

    def decide(self, evening: Evening) -> list[Event]:
        check_chips(evening)
        if not self.chips:
            raise Refusal("buys_nothing")
        return [e.Bought(player=self.player, chips=self.chips)]
