"""Putting the sheet right."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.evening import events as e
from companion.evening import topics
from companion.evening.commands.base import Command, OnEntry
from companion.evening.events import Event, new_id
from companion.evening.state import Evening
from companion.evening.topics import Topic
from companion.rules.entries import Adjustment, Player, Round
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class CorrectRound(OnEntry):
    round: Round

    def decide(self, evening: Evening) -> list[Event]:
        if self.round == evening.round(self.entry_id):
            raise Refusal("no_change")
        return [e.Corrected(id=self.entry_id, entry=self.round)]


def forgotten_round(evening: Evening, before: str) -> Round:
    """What was most likely played there."""
    follower = evening.round(before)
    due = evening.due_round() or follower
    return Round(contract=due.contract, forehand=follower.forehand, seats=follower.seats)


@dataclass(frozen=True)
class InsertRound(Command):
    before: str
    round: Round

    @property
    def depends_on(self) -> Sequence[Topic]:
        return (topics.gap_before(self.before),)  # Another phone may have missed the same round.

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Entered(id=new_id(), entry=self.round, before=self.before)]


@dataclass(frozen=True)
class Void(Command):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Voided(id=self.entry_id)]


@dataclass(frozen=True)
class Restore(Command):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Restored(id=self.entry_id)]


@dataclass(frozen=True)
class Adjust(Command):
    amounts: Mapping[Player, int]
    reason: str

    def decide(self, evening: Evening) -> list[Event]:
        amounts = {player: amount for player, amount in self.amounts.items() if amount}
        if not amounts:
            raise Refusal("no_change")
        return [e.Entered(id=new_id(), entry=Adjustment(amounts, self.reason))]
