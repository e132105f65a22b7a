"""The chips that people hold: those that they start with, and those that they buy."""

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
    seller: Player | None = None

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
        if self.seller and self.chips > (held := evening.chips_held(self.seller) or 0):
            raise Refusal("seller_lacks", player=self.seller, count=max(held, 0))
        return [e.Bought(player=self.player, chips=self.chips, seller=self.seller)]


@dataclass(frozen=True)
class CorrectStack(Command):
    stack: int | None

    def decide(self, evening: Evening) -> list[Event]:
        check_chips(evening)
        if self.stack == evening.first_stack:
            raise Refusal("no_change")
        return [e.StackCorrected(stack=self.stack)]
