"""A step of a session, and the state that Undo takes back with it."""

from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import Any, NamedTuple

from companion.evening.events import (
    Challenged,
    ClaimJudged,
    Draft,
    Entered,
    Event,
    Logged,
    Paid,
)
from companion.rules.accounts.money import Rate
from companion.rules.entries import Entry, Player
from companion.rules.house import HouseRules
from companion.rules.table.schedule import Turn
from companion.rules.table.seating import Seating


@dataclass(frozen=True, slots=True)
class Slot:
    """An entry's place on the sheet, with all that has happened to it."""

    id: str
    entry: Entry
    history: tuple[Logged[Event], ...]
    entered_at: int
    voided: bool = False
    undone: bool = False
    meta: Mapping[str, Any] = field(default_factory=dict)
    seat: int | None = None  # Forehand's seat in the schedule.
    # The table before and after a round was saved, and its last draft.
    seatings: tuple[Seating, Seating] | None = None
    draft: Draft | None = None
    wound_back: bool = False  # Voiding it took the deal back to it.
    claim: ClaimJudged | None = None


@dataclass(frozen=True, slots=True)
class Challenge:
    raised: Challenged
    upheld: bool | None = None  # None while it is open.
    corrected: bool = False


class Purchase(NamedTuple):
    player: Player
    chips: int
    after: str | None  # The last entry on the sheet at the time.
    seller: Player | None


@dataclass(kw_only=True)
class Undoable:
    """The state that Undo takes back, besides entries and drafts. New state belongs here."""

    date: date  # Of play.
    title: str
    note: str = ""
    names: dict[Player, str]
    persons: dict[Player, str] = field(default_factory=dict)  # Of seats that were handed on.
    first_rules: HouseRules
    seating: Seating
    plan: tuple[Turn, ...]  # Every turn of the schedule, in order.
    skipped: set[Turn] = field(default_factory=set)
    rulings: tuple[Logged[Event], ...] = ()  # On the round in progress.
    challenges: dict[str, Challenge] = field(default_factory=dict)
    first_stack: int | None
    bought: dict[Player, int] = field(default_factory=dict)
    purchases: tuple[Purchase, ...] = ()
    scored_on: datetime  # When the balances last changed.
    closed: bool = False
    wants_points_only: bool = False
    rate: Rate | None
    payments: dict[str, Logged[Paid]] = field(default_factory=dict)
    billed_against: tuple[Paid, ...] = ()  # The payments when the balances last changed.

    def snapshot(self) -> "Undoable":
        names = Undoable.__dataclass_fields__
        return Undoable(**{name: own_copy(getattr(self, name)) for name in names})


def own_copy(value: Any) -> Any:
    return copy(value) if isinstance(value, dict | list | set) else value


@dataclass(frozen=True, slots=True)
class Step:
    """One thing done: its events, and the state as it was before and after."""

    events: tuple[Logged[Event], ...]
    states: tuple[Undoable, Undoable]
    slots: Mapping[str, tuple[Slot | None, Slot]]
    drafts: Mapping[str, tuple[Draft | None, Draft | None]]

    @property
    def changed(self) -> set[str]:
        """The names of the fields that differ between its two states."""
        before, after = map(vars, self.states)
        return {name for name in before if before[name] != after[name]}

    @property
    def seq(self) -> int:
        return self.events[0].seq

    def holds(self, seq: int) -> bool:
        return self.seq <= seq <= self.events[-1].seq

    @property
    def saved(self) -> str | None:
        """The entry that it added at the end of the sheet, if it changed no other."""
        events = (each.event for each in self.events)
        added = (each.id for each in events if isinstance(each, Entered) and not each.before)
        return next(added, None) if len(self.slots) == 1 else None
