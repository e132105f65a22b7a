"""Events in, a settled snapshot out. Loading, appending and previewing all come this way."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime

from companion.evening import checks, topics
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
)
from companion.evening.state import Evening
from companion.rules.accounts import ledger
from companion.rules.entries import Player, Round
from companion.rules.house import HouseRules
from companion.rules.limits import MOST_EVENTS, MOST_HISTORY, MOST_PLAYERS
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
    subjects = set()
    for logged in log:
        if logged.seq > MOST_EVENTS or len(result.log) > MOST_HISTORY:
            raise Refusal("full")
        logged = _in_context(result, logged)
        effect(logged.event, result, logged)
        result.version = logged.seq
        if isinstance(logged.event, Entered | Corrected):
            subjects.add(logged.event.id)
        if not isinstance(logged.event, Drafted):
            result.log.append(logged)
    _settle(result, subjects)
    for entry_id, draft in result.drafts.items():
        try:
            check_draft(result, entry_id, draft)
        except Refusal as cause:
            if (
                result.changed.get(topics.draft(entry_id), 0) > evening.version
                or entry_id != IN_PLAY
            ):
                raise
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


def _in_context(evening: Evening, logged: Logged[Event]) -> Logged[Event]:
    """The event, with what its effect owes to the draft in play."""
    event, draft = logged.event, evening.drafts.get(IN_PLAY)
    if isinstance(event, Voided) and draft and draft.has_taps:
        return replace(logged, event=event.model_copy(update={"played_on": True}))
    return logged


def _begin(start: Started, logged: Logged[Event]) -> Evening:
    if len(start.players) > MOST_PLAYERS:
        raise Refusal("too_many_players", most=MOST_PLAYERS)
    names = list(start.players.values())
    for index, name in enumerate(names):
        check_name(name, names[:index])
    checks.check_people(start.game, start.people)
    checks.check_note(start.title)
    checks.check_rate(start.rate)
    if start.stack is not None:
        Number(1).read("stack", start.stack)
    if start.dealer not in start.people[:CHAIRS]:
        raise Refusal("dealer_sits_out")
    rules = HouseRules(start.game).with_values(start.rules)
    if (start.schedule is not None) != rules.in_points:
        raise Refusal("schedule_misplaced")
    if start.schedule:
        start.schedule.check()
    seating = Seating.start(start.people, start.dealer)
    evening = Evening(
        start=start,
        started_at=logged.at,
        scored_on=logged.at,
        names=dict(start.players),
        first_rules=rules,
        seating=seating,
        first_seat=seating.forehand,
        rate=start.rate,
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
