"""What every command has in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

from companion.evening import fold, topics
from companion.evening.changes import Change
from companion.evening.events import Event, Logged, read_back
from companion.evening.state import Evening
from companion.evening.topics import TURN, Seen, Topic
from companion.rules.entries import Player
from companion.rules.refusal import Refusal


class Stale(Refusal):
    """What the command depends on has changed. Sent again from a fresh screen, it may do."""


class Command(ABC):
    """Plain data. It says what it depends on, and decides on events or raises a `Refusal`."""

    @property
    def depends_on(self) -> Sequence[Topic]:
        return ()

    @abstractmethod
    def decide(self, evening: Evening) -> list[Event]: ...

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        for topic in self.depends_on:
            if topic == TURN:
                if seen.turn not in (None, evening.turn_mark):
                    raise Stale("moved_on")
            elif seen.version is not None and evening.changed.get(topic, 0) > seen.version:
                raise Stale("changed_meanwhile")

    def carry_out(
        self, evening: Evening, seen: Seen, by: Player | None = None
    ) -> tuple[Evening, list[Logged[Event]]]:
        """The session afterwards, and what to store for it."""
        self.check_fresh(evening, seen)
        history = fold.stamped(self.decide(evening), evening.version, by)
        if seen.previewed not in (None, evening.last_step):
            raise Stale("preview_outdated")
        return fold.extended(evening, read_back(history)) if history else evening, history

    def preview(self, evening: Evening, seen: Seen = Seen()) -> Change:  # noqa: B008
        return Change(evening, self.carry_out(evening, seen)[0])


@dataclass(frozen=True)
class OnThisTurn(Command):
    """For the round in progress, and for no other."""

    @property
    def depends_on(self) -> Sequence[Topic]:
        return (TURN,)


@dataclass(frozen=True)
class OnEntry(Command):
    """For one entry of the sheet, as it stood."""

    entry_id: str

    @property
    def depends_on(self) -> Sequence[Topic]:
        return (topics.entry(self.entry_id),)
