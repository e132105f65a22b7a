"""Taking back the last thing done, and bringing it back."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.checks import check_open
from companion.evening.commands.base import Command, OnThisTurn
from companion.evening.events import Event
from companion.evening.state import Evening


@dataclass(frozen=True)
class Undo(Command):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.Voided(id=self.entry_id, undo=True)]


@dataclass(frozen=True)
class Redo(OnThisTurn):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        check_open(evening)
        return [e.Restored(id=self.entry_id)]
