"""Buying chips."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.rules.entries import Player


@dataclass(frozen=True)
class BuyChips(Command):
    player: Player
    chips: int

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Bought(player=self.player, chips=self.chips)]
