"""Events in, a settled snapshot out. Loading, appending and previewing all come this way."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from companion.evening import checks, topics, undoing
from companion.evening import events as e
from companion.evening.drafting import check_draft
from companion.evening.effects import effect
from companion.evening.events import (
    IN_PLAY,
    Corrected,
    Drafted,
    Entered,
    Event,
    Logged,
    Started,
    Voided,
    Was,
)
from companion.evening.state import Evening
from companion.rules.accounts import ledger
from companion.rules.cards import deck_for
from companion.rules.entries import Player, Round
from companion.rules.house import rules_of
from companion.rules.limits import MOST_EVENTS, MOST_HISTORY, MOST_PLAYERS, SPARE_EVENTS
from companion.rules.names import check_name
from companion.rules.options import Number
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS, Seating


def replay(log: Iterable[Logged[Event]]) -> Evening:
    events = iter(log)
    first = next(events, None)
    if first is None or not isinstance(first.event, Started):
        raise Refusal("no_start")
    return extended(_begin(first.event, first), events)


def extended(evening: Evening, log: Iterable[Logged[Event]]) -> Evening:
    """A new snapshot, or a refusal if any round would no longer make sense."""
    result = evening.copy()
    steps = _in_steps(log)
    subjects = {
        x.event.id for step in steps for x in step if isinstance(x.event, Entered | Corrected)
    }
    latest = next((step for step in reversed(steps) if any(map(_is_told, step))), None)
    before = None
    for step in steps:
        if step is latest:
            with suppress(Refusal):  # An older log doesn't say which of its events belong together.
                _settle(result, subjects)
            before = _final(result)
        with undoing.noted(result, step):
            for logged in step:
                _apply(result, logged)
    _settle(result, subjects)
    if before:
        result.moved = ledger.gains(before, _final(result))
    for entry_id, draft in result.drafts.items():
        if entry_id != IN_PLAY and result.slots[entry_id].undone:
            continue  # Its round can come back only under the rules that it had.
        try:
            check_draft(result, entry_id, draft)
        except Refusal as cause:
            if result.changed.get(topics.draft(entry_id), 0) > evening.version:
                raise
            if entry_id != IN_PLAY:
                raise Refusal("breaks_added_cards", number=result.places[entry_id]) from None
            raise Refusal("breaks_draft", cause=cause) from None
    return result


def stamped(
    events: Sequence[Event], after: int = 0, by: Player | None = None
) -> list[Logged[Event]]:
    now = datetime.now(UTC)
    return [Logged(event, seq, now, by) for seq, event in enumerate(events, after + 1)]


def as_if_stored(evening: Evening, events: Sequence[Event]) -> Evening:
    """The session as it would be. Nothing is stored."""
    return extended(evening, stamped(events, evening.version))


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
    if max(logged.seq - MOST_EVENTS, len(evening.log) - MOST_HISTORY) > SPARE_EVENTS:
        raise Refusal("full")
    logged = _in_context(evening, logged)
    effect(logged.event, evening, logged)
    evening.version = logged.seq
    if not isinstance(logged.event, Drafted):
        evening.log.append(logged)


def _in_context(evening: Evening, logged: Logged[Event]) -> Logged[Event]:
    """The event, with what it replaces and what its effect owes to the draft in play."""
    match event := logged.event:
        case Voided() if (draft := evening.drafts.get(IN_PLAY)) and draft.has_taps:
            return replace(logged, event=event.model_copy(update={"played_on": True}))
        case Corrected():
            was = Was(entry=evening.slot(event.id).entry)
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


def _begin(start: Started, logged: Logged[Event]) -> Evening:
    if len(start.players) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    names = list(start.players.values())
    for index, name in enumerate(names):
        check_name(name, names[:index])
    checks.check_people(start.people)
    checks.check_note(start.title)
    checks.check_rate(start.rate)
    if start.stack is not None:
        Number(1).read("stack", start.stack)
    if start.dealer not in start.people[:CHAIRS]:
        raise Refusal("dealer_sits_out")
    rules = rules_of(start.game, start.rules, start.rulebook)
    rules.book.check_deck(deck_for(len(start.people), rules.removed))
    if (start.schedule is None) != rules.book.has_bidding:
        raise Refusal("schedule_misplaced")
    if start.schedule:
        start.schedule.check()
    seating = Seating.start(start.people, start.dealer)
    evening = Evening(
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
        rate=start.rate,
        wants_points_only=start.points_only,
        standing=ledger.opening(list(start.players), rules),
        version=logged.seq,
        log=[logged],
    )
    checks.check_players(evening, *start.people)
    return evening


def _settle(evening: Evening, subjects: set[str]) -> None:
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
        try:
            line = ledger.settle(standing, slot.entry)
        except Refusal as cause:
            if entry_id in subjects:
                raise
            if isinstance(slot.entry, Round):
                raise Refusal(
                    "breaks_round", number=len(evening.numbers) + 1, cause=cause
                ) from None
            raise Refusal("breaks_entry", number=len(evening.numbers), cause=cause) from None
        evening.lines[entry_id], standing = line, line.after
        if isinstance(slot.entry, Round):
            evening.numbers[entry_id] = len(evening.numbers) + 1
    evening.standing = standing
    evening.settled_up_to = len(evening.order)
