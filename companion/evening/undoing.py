"""Undo. The fold notes what each step changed, so that no command has to know its own reverse."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from companion.evening import events as e
from companion.evening import topics
from companion.evening.effects.sheet import change, effect, set_draft
from companion.evening.events import IN_PLAY, Draft, Event, Logged
from companion.evening.state import Evening
from companion.evening.steps import Slot, Step
from companion.rules.entries import Round, RuleChange

MOST_STEPS = 100  # Stored logs count on it, so it can only grow.

_NO_STEP = (e.Drafted, e.PayNoteSet, e.LinkReplaced, e.PlayedAgain, e.Undone, e.Redone)


def is_step(event: Event) -> bool:
    """Whether Undo can take it back. Taps, and a "play on" among them, have Take back."""
    plays_on = isinstance(event, e.Ruled) and event.choice == "play_on" and not event.id
    is_passed_over = isinstance(event, e.Described) and not event.undoable
    return not (plays_on or is_passed_over or isinstance(event, _NO_STEP))


@contextmanager
def noted(evening: Evening, history: Sequence[Logged[Event]]) -> Iterator[None]:
    """Make one step of the events that are folded inside."""
    if not any(is_step(each.event) for each in history):
        yield
        return
    before = evening.snapshot()
    drafts, logged_before = dict(evening.drafts), len(evening.log)
    slots = {i: evening.slots.get(i) for each in history for i in _subjects(evening, each.event)}
    yield
    step = Step(
        tuple(evening.log[logged_before:]),
        (before, evening.snapshot()),
        {i: (old, evening.slots[i]) for i, old in slots.items() if old is not evening.slots[i]},
        {
            i: (drafts.get(i), evening.drafts.get(i))
            for i in {*drafts, *evening.drafts}
            if drafts.get(i) != evening.drafts.get(i)
        },
    )
    evening.steps, evening.undone = (*evening.steps[1 - MOST_STEPS :], step), ()


def _subjects(evening: Evening, event: Event) -> list[str]:
    if isinstance(event, e.Swapped):
        return evening.entries_from(event.since)
    if isinstance(event, e.Entered | e.Corrected | e.Voided | e.Restored | e.ClaimJudged):
        return [event.id]
    return []


def moves_the_round(step: Step) -> bool:
    """Whether the round in progress is another one on its two sides."""
    tables = {(s.chairs, s.forehand, s.holders) for s in (each.seating for each in step.states)}
    return (
        len(tables) > 1
        or IN_PLAY in step.drafts
        or not {"plan", "skipped"}.isdisjoint(step.changed)
    )


@effect.register
def _undone(event: e.Undone, evening: Evening, logged: Logged[Event]) -> None:
    step = evening.steps[-1]
    evening.steps, evening.undone = evening.steps[:-1], (*evening.undone, step)
    _return_to(evening, step, 0, logged)
    for before, after in step.slots.values():
        # A bid that was saved with its result stands, as one that was stored earlier does.
        is_bid = isinstance(after.entry, Round) and after.entry.bidder
        if is_bid and not before and after.seatings and IN_PLAY not in evening.drafts:
            set_draft(evening, IN_PLAY, Draft(evening.round(after.id).unplayed_yet()), logged)


@effect.register
def _redone(event: e.Redone, evening: Evening, logged: Logged[Event]) -> None:
    step = evening.undone[-1]
    evening.steps, evening.undone = (*evening.steps, step), evening.undone[:-1]
    _return_to(evening, step, 1, logged)


def _return_to(evening: Evening, step: Step, side: int, logged: Logged[Event]) -> None:
    stale = [topics.TURN] if moves_the_round(step) else []
    for entry_id, sides in step.slots.items():
        slot = sides[side] or _never_entered(sides[1])
        kept = evening.slots[entry_id]
        stale += [topics.TURN, topics.RULES] if isinstance(slot.entry, RuleChange) else []
        added = evening.drafts.get(entry_id)
        change(evening, replace(slot, history=kept.history), logged)
        set_draft(evening, entry_id, added, logged)
    # Only what the step changed: a "play on" since then is no step, and stays.
    state = step.states[side].snapshot()
    values = {name: getattr(state, name) for name in step.changed}
    vars(evening).update(values)
    if moves_the_round(step):
        set_draft(evening, IN_PLAY, None, logged)
    for entry_id, drafts in step.drafts.items():
        set_draft(evening, entry_id, drafts[side], logged)
    if "names" in values or "first_rules" in values:
        evening.settled_up_to = 0
        evening.pay_notes = {p: n for p, n in evening.pay_notes.items() if p in evening.names}
    stale += [topics.TURN, topics.RULES] if "first_rules" in values else []
    stale += [topics.SEATS] if any(isinstance(x.event, e.Reseated) for x in step.events) else []
    evening.changed.update(dict.fromkeys(stale, logged.seq))


def _never_entered(slot: Slot) -> Slot:
    """The slot, hidden. It keeps its place, so that its page and history can be read."""
    return replace(slot, voided=True, undone=True, wound_back=bool(slot.seatings))
