"""What events do to the sheet and to the round in progress."""

from dataclasses import replace
from functools import singledispatch

from companion.evening import events as e
from companion.evening import topics
from companion.evening.events import IN_PLAY, Draft, Event, Logged
from companion.evening.state import Evening
from companion.evening.steps import Slot
from companion.evening.topics import RULES, TURN
from companion.rules.entries import Round, RuleChange
from companion.rules.table.schedule import Turn, lap_of, place, seat_of
from companion.rules.table.seating import CHAIRS


@singledispatch
def effect(event: Event, evening: Evening, logged: Logged[Event]) -> None:
    """Apply an event to the session, with no check: those are in `admission`."""
    raise NotImplementedError(event.kind)


# The sheet


def note(evening: Evening, entry_id: str, logged: Logged[Event]) -> None:
    slot = evening.slots[entry_id]
    evening.slots[entry_id] = replace(slot, history=(*slot.history, logged))


def _rescore(evening: Evening, index: int, logged: Logged[Event]) -> None:
    evening.settled_up_to = min(evening.settled_up_to, index)
    bill_anew(evening, logged)


def bill_anew(evening: Evening, logged: Logged[Event]) -> None:
    """Note that the balances have changed, and which payments the new bills must allow for."""
    evening.scored_on = logged.at
    evening.billed_against = tuple(each.event for each in evening.payments.values())


def change(evening: Evening, slot: Slot, logged: Logged[Event]) -> None:
    evening.slots[slot.id] = replace(slot, history=(*slot.history, logged))
    evening.changed[topics.entry(slot.id)] = logged.seq
    _rescore(evening, evening.order.index(slot.id), logged)
    set_draft(evening, slot.id, None, logged)


def set_draft(evening: Evening, entry_id: str, draft: Draft | None, logged: Logged[Event]) -> None:
    if draft:
        evening.drafts[entry_id] = draft
    elif not evening.drafts.pop(entry_id, None):
        return
    evening.changed[topics.draft(entry_id)] = logged.seq


@effect.register
def _entered(event: e.Entered, evening: Evening, logged: Logged[Event]) -> None:
    entry, at_end = event.entry, event.before is None
    slot = Slot(event.id, entry, (logged,), logged.seq, meta=event.meta)
    if isinstance(entry, Round) and at_end:
        slot = _finish_round(evening, slot, entry, event.lap, logged)
    elif isinstance(entry, Round):
        slot = replace(slot, seat=_seat(evening, entry, event.seat))
    elif isinstance(entry, RuleChange):
        evening.changed[TURN] = evening.changed[RULES] = logged.seq
    _fill_turn(evening, slot, logged)
    index = evening.order.index(event.before) if event.before else len(evening.order)
    evening.order.insert(index, slot.id)
    if event.before:
        evening.changed[topics.gap_before(event.before)] = logged.seq
    evening.slots[slot.id] = slot
    _rescore(evening, index, logged)


def _seat(evening: Evening, round_: Round, stated: int | None) -> int:
    return evening.seat_of(round_) if stated is None else abs(stated)


def _fill_turn(evening: Evening, slot: Slot, logged: Logged[Event]) -> None:
    """Take a round's turn off those that are skipped or still to be played."""
    if evening.start.schedule and isinstance(slot.entry, Round):
        turn, draft = (slot.entry.contract, slot.seat or 0), evening.drafts.get(IN_PLAY)
        evening.skipped.discard(turn)
        is_for_it = draft and (draft.round.contract, evening.seat_of(draft.round)) == turn
        if draft and is_for_it and not draft.has_taps and not lap_of(evening.plan[-1]):
            set_draft(evening, IN_PLAY, None, logged)
        plan_ahead(evening, turn)


def plan_ahead(evening: Evening, done: Turn) -> None:
    """Add a lap to the plan, so that a game to a limit always has one that is not begun."""
    schedule, rules, last = evening.start.schedule, evening.first_rules, lap_of(evening.plan[-1])
    if schedule and schedule.is_open_ended(rules) and lap_of(done) >= last:
        lap = 1 + max(map(lap_of, evening.plan))
        seats = len(evening.seating.holders)
        first = next(seat_of(turn) for turn in evening.plan if lap_of(turn) == last)
        turns = schedule.turns(rules, seats, first % seats)
        evening.plan += tuple((key, place(at, lap)) for key, at in turns)


def _finish_round(
    evening: Evening, slot: Slot, round_: Round, lap: int, logged: Logged[Event]
) -> Slot:
    seating = evening.seating
    if round_.seats != seating.chairs:  # Only an imported record seats people this way.
        bench = [player for player in seating.people if player not in round_.seats]
        waiting = bench[:CHAIRS] if len(round_.seats) == CHAIRS else []
        evening.seating = seating = seating.reseated([*round_.seats, *waiting])
    seat = place(evening.seat_of(round_), lap)
    evening.seating = seating.with_forehand(round_.forehand).moved_on()
    slot = replace(
        slot,
        history=(*evening.rulings, logged),
        seat=seat,
        seatings=(seating, evening.seating),
        draft=evening.drafts.get(IN_PLAY),
    )
    set_draft(evening, IN_PLAY, None, logged)
    evening.rulings, evening.changed[TURN] = (), logged.seq
    return slot


@effect.register
def _corrected(event: e.Corrected, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slots[event.id]
    old, new, seat = slot.entry, event.entry, slot.seat
    if (
        isinstance(old, Round)
        and isinstance(new, Round)
        and (old.forehand != new.forehand or event.seat is not None)
    ):
        seat = _seat(evening, new, event.seat)
    change(evening, replace(slot, entry=new, seat=seat, draft=None), logged)


@effect.register
def _voided(event: e.Voided, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slots[event.id]
    is_dealt_again = event.undo or not event.played_on
    if isinstance(slot.entry, Round) and evening.is_latest_round(slot.id) and is_dealt_again:
        _wind_back(evening, slot, slot.entry, event.undo, logged)
        slot = replace(slot, wound_back=True)
    change(evening, replace(slot, voided=True, undone=event.undo), logged)


def _wind_back(
    evening: Evening, slot: Slot, round_: Round, undo: bool, logged: Logged[Event]
) -> None:
    """Take the deal back to the latest round, so that its dealer deals again."""
    if slot.seatings and evening.seating == slot.seatings[1]:
        evening.seating = slot.seatings[0]
    evening.seating = evening.seating.with_forehand(round_.forehand)
    resumes = undo and round_.seats == evening.seating.chairs
    resumed = slot.draft if slot.draft and slot.draft.has_taps else Draft(round_.unplayed_yet())
    set_draft(evening, IN_PLAY, resumed if resumes else None, logged)
    evening.changed[TURN] = logged.seq


@effect.register
def _restored(event: e.Restored, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slots[event.id]
    round_, seating = slot.entry, evening.seating
    if isinstance(round_, Round) and slot.wound_back and evening.is_latest_round(slot.id):
        set_draft(evening, IN_PLAY, None, logged)
        evening.changed[TURN] = logged.seq
        if round_.seats == seating.chairs:
            evening.seating = seating.with_forehand(round_.forehand).moved_on()
            slot = replace(slot, seatings=slot.seatings and (seating, evening.seating))
    _fill_turn(evening, slot, logged)
    change(evening, replace(slot, voided=False, undone=False, wound_back=False), logged)


@effect.register
def _rules_corrected(event: e.RulesCorrected, evening: Evening, logged: Logged[Event]) -> None:
    rules = evening.first_rules.with_values(event.rules)
    evening.first_rules = rules if event.rulebook is None else rules.with_rulebook(event.rulebook)
    evening.changed[TURN] = evening.changed[RULES] = logged.seq
    _rescore(evening, 0, logged)


# The round in progress


@effect.register
def _drafted(event: e.Drafted, evening: Evening, logged: Logged[Event]) -> None:
    set_draft(evening, event.id, event.draft, logged)


@effect.register
def _ruled(event: e.Ruled, evening: Evening, logged: Logged[Event]) -> None:
    if event.id != IN_PLAY:
        note(evening, event.id, logged)
        return
    evening.rulings = (*evening.rulings, logged)
    if event.choice == "redeal":
        draft = evening.drafts.get(IN_PLAY)
        again = draft and Draft(replace(draft.round.unplayed_yet(), announced=False, doubled=()))
        set_draft(evening, IN_PLAY, again, logged)
        evening.changed[TURN] = logged.seq


@effect.register
def _claim_judged(event: e.ClaimJudged, evening: Evening, logged: Logged[Event]) -> None:
    note(evening, event.id, logged)
    evening.slots[event.id] = replace(evening.slots[event.id], claim=event)


@effect.register
def _prepared(event: e.Picked | e.LeadSold, evening: Evening, logged: Logged[Event]) -> None:
    _drafted(e.Drafted(draft=Draft(event.round)), evening, logged)


@effect.register
def _skipped(event: e.Skipped, evening: Evening, logged: Logged[Event]) -> None:
    evening.skipped.add((event.contract, event.seat))
    if evening.plan:
        plan_ahead(evening, (event.contract, event.seat))
    set_draft(evening, IN_PLAY, None, logged)
