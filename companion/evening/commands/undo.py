"""Taking back the last thing done, and bringing it back."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening.checks import check_no_taps
from companion.evening.commands.base import Command, Stale
from companion.evening.events import IN_PLAY, Event
from companion.evening.state import Evening
from companion.evening.steps import Step
from companion.evening.undoing import moves_the_round
from companion.rules.refusal import Refusal


def _check_round_can_go(evening: Evening, step: Step, side: int) -> None:
    """Refuse if taps made since belong to a round that would no longer be in progress."""
    as_left = step.drafts.get(IN_PLAY, (None, None))[side]
    if moves_the_round(step) and evening.drafts.get(IN_PLAY) != as_left:
        check_no_taps(evening)


@dataclass(frozen=True)
class Undo(Command):
    step: int  # The one that the phone was shown, by the `seq` of one of its events.

    def decide(self, evening: Evening) -> list[Event]:
        if any(step.holds(self.step) for step in evening.undone):
            raise Refusal("undone_already")
        if not evening.steps or not evening.steps[-1].holds(self.step):
            raise Stale("done_since")
        _check_round_can_go(evening, evening.steps[-1], 1)
        return [e.Undone()]


@dataclass(frozen=True)
class Redo(Command):
    step: int

    def decide(self, evening: Evening) -> list[Event]:
        if any(step.holds(self.step) for step in evening.steps):
            return []
        if not evening.undone or not evening.undone[-1].holds(self.step):
            raise Stale("moved_on")
        _check_round_can_go(evening, evening.undone[-1], 0)
        return [e.Redone()]
