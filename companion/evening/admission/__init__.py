"""The checks on new events, for commands and the importer. Stored logs never come this way.

So a check here can be tightened, and a limit lowered, without locking any session.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.evening import events as e
from companion.evening import fold, topics
from companion.evening.admission.kinds import check_event, check_start
from companion.evening.drafting import check_draft
from companion.evening.events import IN_PLAY, Event, Logged
from companion.evening.state import Evening
from companion.evening.steps import Slot
from companion.rules.accounts import ledger
from companion.rules.entries import Round
from companion.rules.limits import (
    MOST_CHANGES,
    MOST_CLAIMS,
    MOST_EVENTS,
    MOST_HISTORY,
    SPARE_EVENTS,
)
from companion.rules.refusal import Refusal


def admit_log(log: Sequence[Logged[Event]]) -> Evening:
    """The session that a whole new log leads to, or a refusal."""
    if not log or not isinstance(log[0].event, e.Started):
        raise Refusal("no_start")
    check_start(log[0].event)
    return admit(fold.begin(log[0]), log[1:])


def admit(evening: Evening, log: Sequence[Logged[Event]]) -> Evening:
    """The session with these events, or a refusal if any round would no longer make sense."""
    entered = {x.event.id for x in log if isinstance(x.event, e.Entered | e.Corrected)}
    after = fold.extended(evening, log, _Checks(entered))
    _check_histories(evening, after)
    _check_drafts(evening, after)
    return after


def as_if_stored(evening: Evening, events: Sequence[Event]) -> Evening:
    """The session as it would be. Nothing is stored."""
    return admit(evening, fold.stamped(events, evening.version))


@dataclass
class _Checks(fold.Gate):
    entered: set[str]  # A fault in any other entry is one that these have caused.

    def admit(self, evening: Evening, logged: Logged[Event]) -> None:
        if max(logged.seq - MOST_EVENTS, len(evening.log) - MOST_HISTORY) > SPARE_EVENTS:
            raise Refusal("full")
        if e.holds_claim(logged.event) and evening.claim_count >= MOST_CLAIMS:
            raise Refusal("too_many_claims", most=MOST_CLAIMS)
        check_event(logged.event, evening)

    def settle(self, evening: Evening, before: ledger.Standing, slot: Slot) -> ledger.Line:
        try:
            return ledger.settle(before, slot.entry)
        except Refusal as cause:
            if slot.id in self.entered:
                raise
            done = len(evening.numbers)
            if isinstance(slot.entry, Round):
                raise Refusal("breaks_round", number=done + 1, cause=cause) from None
            raise Refusal("breaks_entry", number=done, cause=cause) from None


def _check_histories(before: Evening, after: Evening) -> None:
    changed = (x.history for i, x in after.slots.items() if x is not before.slots.get(i))
    if max(map(len, (after.rulings, *changed))) > MOST_CHANGES + 1:
        raise Refusal("too_many_changes", most=MOST_CHANGES)


def _check_drafts(before: Evening, after: Evening) -> None:
    for entry_id, draft in after.drafts.items():
        if entry_id != IN_PLAY and after.slots[entry_id].undone:
            continue  # Its round can come back only under the rules that it had.
        try:
            check_draft(after, entry_id, draft)
        except Refusal as cause:
            if after.changed.get(topics.draft(entry_id), 0) > before.version:
                raise
            if entry_id != IN_PLAY:
                raise Refusal("breaks_added_cards", number=after.places[entry_id]) from None
            raise Refusal("breaks_draft", cause=cause) from None
