"""Correcting an adjustment."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.commands.base import OnEntry
from companion.evening.events import Event
from companion.evening.state import Evening
from companion.rules.entries import Adjustment, Player
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class CorrectAdjustment(OnEntry):
    amounts: Mapping[Player, int]
    reason: str

    def decide(self, evening: Evening) -> list[Event]:
        amounts = {player: amount for player, amount in self.amounts.items() if amount}
        if not amounts:
            raise Refusal("adjusts_nothing")
        adjustment = Adjustment(amounts, self.reason)
        if adjustment == evening.slot(self.entry_id).entry:
            raise Refusal("no_change")
        return [e.Corrected(id=self.entry_id, entry=adjustment)]
