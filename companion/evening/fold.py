"""Events in, a settled snapshot out. It refuses nothing, so that every stored log opens.

New events come through `admission`, which checks each of them on its way in.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from companion.evening import events as e
from companion.evening import undoing
from companion.evening.effects import effect
from companion.evening.events import (
    IN_PLAY,
    Corrected,
    Drafted,
    Event,
    Logged,
    Started,
    Voided,
    Was,
)
from companion.evening.state import Evening
from companion.evening.steps import Slot
from companion.rules.accounts import ledger
from companion.rules.entries import Player, Round
from companion.rules.house import rules_of
from companion.rules.refusal import Refusal
from companion.rules.table.seating import Seating


class Gate:
    """What each event and entry passes on its way in. This one lets everything through."""

    def admit(self, evening: Evening, logged: Logged[Event]) -> None:
        pass

    def settle(self, evening: Evening, before: ledger.Standing, slot: Slot) -> ledger.Line:
        return ledger.settle_stored(before, slot.entry)


_OPEN = Gate()


def replay(log: Iterable[Logged[Event]]) -> Evening:
    first, *rest = log
    return extended(begin(first), rest)


def extended(evening: Evening, log: Iterable[Logged[Event]], gate: Gate = _OPEN) -> Evening:
    """A new snapshot, with these events after those of the old one."""
    result, steps = evening.copy(), _in_steps(log)
    latest = next((step for step in reversed(steps) if any(map(_is_told, step))), None)
    before = None
    for step in steps:
        if step is latest:
            with suppress(Refusal):  # An older log doesn't say which of its events belong together.
                _settle(result, gate)
            before = _final(result)
        with undoing.noted(result, step):
            for logged in step:
                gate.admit(result, logged)
                _apply(result, logged)
    _settle(result, gate)
    if before:
        result.moved = ledger.gains(before, _final(result))
    return result


def stamped(
    events: Sequence[Event], after: int = 0, by: Player | None = None
) -> list[Logged[Event]]:
    now = datetime.now(UTC)
    return [Logged(event, seq, now, by) for seq, event in enumerate(events, after + 1)]


def _in_steps(log: Iterable[Logged[Event]]) -> list[list[Logged[Event]]]:
    steps: list[list[Logged[Event]]] = []
    for logged in log:
        if steps and logged.event.also and not _stands_alone(logged, steps[-1][0]):
            steps[-1].append(logged)
        else:
            steps.append([logged])
    return steps


def _stands_alone(*history: Logged[Event]) -> bool:
    return any(isinstance(logged.event, e.Undone | e.Redone) for logged in history)


def _is_told(logged: Logged[Event]) -> bool:
    return undoing.is_step(logged.event) or _stands_alone(logged)


def _final(evening: Evening) -> ledger.Standing:
    """The final standing. `Evening.final` would cache what is still being folded."""
    return ledger.closed(evening.standing) if evening.closed else evening.standing


def _apply(evening: Evening, logged: Logged[Event]) -> None:
    logged = _in_context(evening, logged)
    effect(logged.event, evening, logged)
    evening.version = logged.seq
    evening.claim_count += e.holds_claim(logged.event)
    if not isinstance(logged.event, Drafted):
        evening.log.append(logged)


def _in_context(evening: Evening, logged: Logged[Event]) -> Logged[Event]:
    """The event, with what it replaces and what its effect owes to the draft in play."""
    match event := logged.event:
        case Voided() if (draft := evening.drafts.get(IN_PLAY)) and draft.has_taps:
            return replace(logged, event=event.model_copy(update={"played_on": True}))
        case Corrected():
            was = Was(entry=evening.slots[event.id].entry)
        case e.RulesCorrected():
            was = Was(rules=evening.first_rules)
        case e.Named():
            was = Was(name=evening.names.get(event.player))
        case e.Described():
            was = Was(description=evening.description)
        case e.Reseated():
            was = Was(people=evening.seating.people)
        case e.RateSet() | e.Paid():
            was = Was(rate=evening.rate)
        case e.PaymentUndone() if event.payment in evening.payments:
            was = Was(events=(evening.payments[event.payment],))
        case e.Undone() if evening.steps:
            was = Was(events=evening.steps[-1].events)
        case e.Redone() if evening.undone:
            was = Was(events=evening.undone[-1].events)
        case _:
            return logged
    return replace(logged, was=was)


def begin(logged: Logged[Event]) -> Evening:
    """The session after its first event."""
    start = logged.event
    assert isinstance(start, Started)
    rules = rules_of(start.game, start.rules, start.rulebook)
    seating = Seating.start(start.people, start.dealer)
    return Evening(
        start=start,
        started_at=logged.at,
        date=start.date or logged.at.date(),
        title=start.title,
        scored_on=logged.at,
        names=dict(start.players),
        ever_named=dict(start.players),
        first_rules=rules,
        seating=seating,
        plan=start.schedule.turns(rules, len(seating.chairs), seating.forehand)
        if start.schedule
        else (),
        first_stack=start.stack,
        rate=start.rate,
        wants_points_only=start.points_only,
        standing=ledger.opening(list(start.players), rules),
        version=logged.seq,
        log=[logged],
    )


def _settle(evening: Evening, gate: Gate) -> None:
    """Run the ledger on from the first entry that changed."""
    stale = evening.order[evening.settled_up_to :]
    for entry_id in stale:
        evening.lines.pop(entry_id, None)
        evening.numbers.pop(entry_id, None)
    last = next(reversed(evening.lines.values()), None)
    standing = last.after if last else ledger.opening(list(evening.names), evening.first_rules)
    for entry_id in stale:
        slot = evening.slots[entry_id]
        if slot.voided:
            continue
        line = gate.settle(evening, standing, slot)
        evening.lines[entry_id], standing = line, line.after
        if isinstance(slot.entry, Round):
            evening.numbers[entry_id] = len(evening.numbers) + 1
    evening.standing = standing
    evening.settled_up_to = len(evening.order)
