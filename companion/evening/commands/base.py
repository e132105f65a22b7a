"""What every command has in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.evening import events as e
from companion.evening import fold, topics, turns
from companion.evening.admission import admit
from companion.evening.capacity import check_capacity
from companion.evening.changes import Change
from companion.evening.event_json import read_back
from companion.evening.events import Event, Logged
from companion.evening.reports.evidence import with_cards_kept
from companion.evening.state import Evening
from companion.evening.steps import Step
from companion.evening.topics import TURN, Seen, Topic
from companion.rules.entries import Player
from companion.rules.refusal import Refusal


class Stale(Refusal):
    """What the command depends on has changed. Sent again from a fresh screen, it may do."""


class Unconfirmed(Refusal):
    """The command would drop something that was entered, and that has not been shown yet."""


class Repeated(Stale):
    """The same was done a moment ago. Only the table knows whether this is another."""

    def __init__(self, history: Sequence[Logged[Event]]) -> None:
        super().__init__("repeated")
        self.history = history


# To drop a part of the round is what these are for.
_DELIBERATE = (e.Drafted, e.Ruled, e.LeadSold, e.Undone, e.Redone)


class Command(ABC):
    """Plain data. It says what it depends on, and decides on events or raises a `Refusal`."""

    @property
    def depends_on(self) -> Sequence[Topic]:
        return ()

    @abstractmethod
    def decide(self, evening: Evening) -> list[Event]: ...

    def repeats(self, event: Event) -> bool:
        """For a command that can rightly be given twice: whether this event did the same."""
        return False

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        for topic in self.depends_on:
            if topic == TURN:
                if seen.turn not in (None, evening.turn_token):
                    raise Stale("moved_on")
            elif seen.version is not None and evening.changed.get(topic, 0) > seen.version:
                raise Stale("changed_meanwhile")

    def carry_out(
        self, evening: Evening, seen: Seen, by: Player | None = None
    ) -> tuple[Evening, list[Logged[Event]]]:
        """The session afterwards, and what to store for it."""
        after, history = self._applied(evening, seen, by)
        if seen.previewed not in (None, evening.last_step):
            raise Stale("preview_outdated")
        is_unwarned = seen.version is not None and seen.previewed is None
        may_surprise = history and not isinstance(history[0].event, _DELIBERATE)
        if is_unwarned and may_surprise and Change(evening, after).losses:
            raise Unconfirmed("unconfirmed")
        return after, history

    def preview(self, evening: Evening, seen: Seen = Seen()) -> Change:  # noqa: B008
        return Change(evening, self._applied(evening, seen)[0])

    def _applied(
        self, evening: Evening, seen: Seen, by: Player | None = None
    ) -> tuple[Evening, list[Logged[Event]]]:
        for step in _recent(evening, seen):
            if any(self.repeats(each.event) for each in step.events):
                raise Repeated(step.events)
        self.check_fresh(evening, seen)
        events = with_cards_kept(evening, self.decide(evening))
        if not events:
            return evening, []
        check_capacity(evening, events)
        if evening.plan:
            events = [turns.with_place(evening, event) for event in events]
        history = fold.stamped(_as_one_step(events), evening.version, by)
        after = admit(evening, read_back(history))
        if evening.plan and not isinstance(events[0], e.Undone):
            turns.check_played_once(evening, after)
        if evening.plan and turns.is_overtaken(evening, after):
            history = fold.stamped(
                _as_one_step([*events, e.Drafted(draft=None)]), evening.version, by
            )
            after = admit(evening, read_back(history))
        return after, history


def _recent(evening: Evening, seen: Seen) -> Iterator[Step]:
    """The steps back to the latest round, and any that the phone has not seen."""
    if seen.version is None or seen.again:
        return
    last = evening.last_round_id
    since = min(seen.version + 1, evening.slots[last].entered_at if last else 0)
    yield from (step for step in reversed(evening.steps) if step.events[-1].seq >= since)


def _as_one_step(events: Sequence[Event]) -> list[Event]:
    # An export leaves drafts out, so none can begin a step.
    first = next(
        (n for n, event in enumerate(events) if not isinstance(event, e.Drafted)), len(events)
    )
    return [x.model_copy(update={"also": True}) if n > first else x for n, x in enumerate(events)]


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
