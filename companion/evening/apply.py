"""What each event does to a session. Scores are left to the ledger, which runs afterwards."""

from dataclasses import replace
from functools import singledispatch

from companion.evening import checks
from companion.evening import events as e
from companion.evening.events import IN_PLAY, Draft, Event, Logged
from companion.evening.state import Challenge, Evening, Slot
from companion.rules.entries import Adjustment, Entry, Round, RuleChange
from companion.rules.house import Number
from companion.rules.limits import LARGEST_NUMBER, MOST_PLAYERS, MOST_ROUNDS
from companion.rules.money import CHIPS, check_amount
from companion.rules.names import check_name
from companion.rules.refusal import N_, Refusal
from companion.rules.seating import CHAIRS

LARGEST_PAYMENT = LARGEST_NUMBER**2


def in_context(evening: Evening, logged: Logged[Event]) -> Logged[Event]:
    """The event, with what its effect owes to the draft in play."""
    event, draft = logged.event, evening.drafts.get(IN_PLAY)
    if isinstance(event, e.Voided) and draft and draft.has_taps:
        return replace(logged, event=event.model_copy(update={"played_on": True}))
    return logged


def apply(evening: Evening, logged: Logged[Event]) -> None:
    _apply(logged.event, evening, logged)


@singledispatch
def _apply(event: Event, evening: Evening, logged: Logged[Event]) -> None:
    raise Refusal(N_("A session's history must begin with its start."))


# The sheet


def _note(evening: Evening, entry_id: str, logged: Logged[Event]) -> None:
    slot = evening.slot(entry_id)
    evening.slots[entry_id] = replace(slot, history=(*slot.history, logged))


def _rescore(evening: Evening, index: int, logged: Logged[Event]) -> None:
    evening.settled_up_to = min(evening.settled_up_to, index)
    evening.scored_on = logged.at


def _change(evening: Evening, slot: Slot, logged: Logged[Event]) -> None:
    evening.slots[slot.id] = replace(slot, changed_at=logged.seq, history=(*slot.history, logged))
    _rescore(evening, evening.order.index(slot.id), logged)
    _set_draft(evening, slot.id, None, logged)


def _set_draft(evening: Evening, entry_id: str, draft: Draft | None, logged: Logged[Event]) -> None:
    if draft:
        evening.drafts[entry_id] = draft
    elif not evening.drafts.pop(entry_id, None):
        return
    evening.drafted_at[entry_id] = logged.seq


def _admit(evening: Evening, entry: Entry) -> None:
    checks.admit_entry(evening, entry)
    if isinstance(entry, Adjustment):
        checks.check_note(entry.reason)


def _is_latest_round(evening: Evening, slot: Slot) -> bool:
    later = (evening.slots[i] for i in evening.order[evening.order.index(slot.id) + 1 :])
    return not any(isinstance(each.entry, Round) and not each.voided for each in later)


@_apply.register
def _entered(event: e.Entered, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_open(evening)
    _admit(evening, event.entry)
    if event.id in evening.slots:
        raise Refusal(N_("This has been entered already."))
    # A change of the rules takes a place of its own, and every round may come with one.
    if len(evening.order) >= 2 * MOST_ROUNDS or len(evening.numbers) >= MOST_ROUNDS:
        raise Refusal(N_("A session can have at most %(most)s rounds."), most=MOST_ROUNDS)
    entry, at_end = event.entry, event.before is None
    slot = Slot(event.id, entry, (logged,), logged.seq, logged.seq, meta=event.meta)
    if isinstance(entry, Round) and at_end:
        slot = _finish_round(evening, slot, entry, logged)
    elif isinstance(entry, Round):
        slot = replace(slot, seat=evening.turn_of(entry)[1])
    elif isinstance(entry, RuleChange):
        evening.turn_at = evening.rules_at = logged.seq
    _fill_turn(evening, slot, logged)
    index = (
        evening.order.index(evening.slot(event.before).id) if event.before else len(evening.order)
    )
    evening.order.insert(index, slot.id)
    evening.slots[slot.id] = slot
    _rescore(evening, index, logged)


def _fill_turn(evening: Evening, slot: Slot, logged: Logged[Event]) -> None:
    """A round that counts is neither skipped nor still to be played."""
    if evening.start.schedule and isinstance(slot.entry, Round):
        turn, draft = (slot.entry.contract, slot.seat or 0), evening.drafts.get(IN_PLAY)
        evening.skipped.discard(turn)
        if draft and not draft.has_taps and evening.turn_of(draft.round) == turn:
            _set_draft(evening, IN_PLAY, None, logged)


def _finish_round(evening: Evening, slot: Slot, round_: Round, logged: Logged[Event]) -> Slot:
    seating = evening.seating
    if round_.seats != seating.chairs:  # Only an imported record seats people this way.
        bench = [player for player in seating.people if player not in round_.seats]
        waiting = bench[:CHAIRS] if len(round_.seats) == CHAIRS else []
        evening.seating = seating = seating.reseated([*round_.seats, *waiting])
    seat = evening.turn_of(round_)[1]
    evening.seating = seating.with_forehand(round_.forehand).moved_on()
    slot = replace(
        slot,
        history=(*evening.rulings, logged),
        seat=seat,
        seatings=(seating, evening.seating),
        draft=evening.drafts.get(IN_PLAY),
    )
    _set_draft(evening, IN_PLAY, None, logged)
    evening.rulings, evening.turn_at = (), logged.seq
    return slot


@_apply.register
def _corrected(event: e.Corrected, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slot(event.id)
    _admit(evening, event.entry)
    if slot.voided:
        raise Refusal(N_("This entry is void. Restore it first."))
    if type(slot.entry) is not type(event.entry):
        raise Refusal(N_("A correction must be the same kind of entry as the one it replaces."))
    old, new, seat = slot.entry, event.entry, slot.seat
    if isinstance(old, Round) and isinstance(new, Round) and old.forehand != new.forehand:
        seat = evening.turn_of(new)[1]
    _change(evening, replace(slot, entry=new, seat=seat, draft=None), logged)


@_apply.register
def _voided(event: e.Voided, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slot(event.id)
    if slot.voided:
        raise Refusal(N_("This was already undone or voided."))
    if event.undo:
        checks.check_open(evening)
    if isinstance(slot.entry, Round) and _is_latest_round(evening, slot):
        if event.undo or not event.played_on:
            _wind_back(evening, slot, slot.entry, event.undo, logged)
            slot = replace(slot, wound_back=True)
    elif isinstance(slot.entry, Round) and event.undo:
        raise Refusal(N_("Another round has been saved since. Void this one from the sheet."))
    _change(evening, replace(slot, voided=True, undone=event.undo), logged)


def _wind_back(
    evening: Evening, slot: Slot, round_: Round, undo: bool, logged: Logged[Event]
) -> None:
    """The latest round goes, so its dealer deals again."""
    checks.check_no_taps(evening)
    if slot.seatings and evening.seating == slot.seatings[1]:
        evening.seating = slot.seatings[0]
    evening.seating = evening.seating.with_forehand(round_.forehand)
    resumes = undo and round_.seats == evening.seating.chairs
    resumed = slot.draft if slot.draft and slot.draft.has_taps else Draft(round_.unplayed_yet())
    _set_draft(evening, IN_PLAY, resumed if resumes else None, logged)
    evening.turn_at = logged.seq


@_apply.register
def _restored(event: e.Restored, evening: Evening, logged: Logged[Event]) -> None:
    slot = evening.slot(event.id)
    if not slot.voided:
        raise Refusal(N_("This entry is not void."))
    round_, draft, seating = slot.entry, evening.drafts.get(IN_PLAY), evening.seating
    if isinstance(round_, Round) and slot.wound_back and _is_latest_round(evening, slot):
        if draft != slot.draft:
            checks.check_no_taps(evening)
        _set_draft(evening, IN_PLAY, None, logged)
        evening.turn_at = logged.seq
        if round_.seats == seating.chairs:
            evening.seating = seating.with_forehand(round_.forehand).moved_on()
            slot = replace(slot, seatings=slot.seatings and (seating, evening.seating))
    _fill_turn(evening, slot, logged)
    _change(evening, replace(slot, voided=False, undone=False, wound_back=False), logged)


@_apply.register
def _rules_corrected(event: e.RulesCorrected, evening: Evening, logged: Logged[Event]) -> None:
    evening.first_rules = evening.first_rules.with_values(event.rules)
    evening.turn_at = evening.rules_at = logged.seq
    _rescore(evening, 0, logged)


# The round in progress


@_apply.register
def _drafted(event: e.Drafted, evening: Evening, logged: Logged[Event]) -> None:
    if event.id != IN_PLAY:
        evening.slot(event.id)
    if event.draft:
        checks.admit_entry(evening, event.draft.round)
        if event.id == IN_PLAY and event.draft.round.seats != evening.seating.chairs:
            raise Refusal(N_("The seats have changed."))
    _set_draft(evening, event.id, event.draft, logged)


@_apply.register
def _ruled(event: e.Ruled, evening: Evening, logged: Logged[Event]) -> None:
    if event.id != IN_PLAY:
        _note(evening, event.id, logged)
        return
    checks.check_open(evening)
    evening.rulings = (*evening.rulings, logged)
    if event.choice == "redeal":
        draft = evening.drafts.get(IN_PLAY)
        again = draft and Draft(replace(draft.round.unplayed_yet(), announced=False))
        _set_draft(evening, IN_PLAY, again, logged)
        evening.turn_at = logged.seq


@_apply.register
def _claim_judged(event: e.ClaimJudged, evening: Evening, logged: Logged[Event]) -> None:
    checks.count_claim(evening)
    _note(evening, event.id, logged)


@_apply.register
def _skipped(event: e.Skipped, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_open(evening)
    checks.check_no_taps(evening)
    evening.skipped.add((event.contract, event.seat))
    _set_draft(evening, IN_PLAY, None, logged)


# The people


@_apply.register
def _dealer_changed(event: e.DealerChanged, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_open(evening)
    checks.check_no_taps(evening)
    chairs = evening.seating.chairs
    if event.dealer not in chairs:
        raise Refusal(N_("%(player)s is not playing in this round."), player=event.dealer[:60])
    forehand = chairs[(chairs.index(event.dealer) + 1) % len(chairs)]
    evening.seating = evening.seating.with_forehand(forehand)
    if all(slot.voided or slot.seat is None for slot in evening.slots.values()):
        evening.first_seat = evening.seating.holders.index(forehand)
    _set_draft(evening, IN_PLAY, None, logged)


@_apply.register
def _named(event: e.Named, evening: Evening, logged: Logged[Event]) -> None:
    check_name(event.name, (name for p, name in evening.names.items() if p != event.player))
    if event.player not in evening.names:
        if len(evening.names) == MOST_PLAYERS:
            raise Refusal(N_("A session can have at most %(most)s players."), most=MOST_PLAYERS)
        evening.settled_up_to = 0
    evening.names[event.player] = event.name


@_apply.register
def _reseated(event: e.Reseated, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_open(evening)
    checks.check_players(evening, *event.people)
    checks.check_people(evening.game, event.people)
    if event.people[:CHAIRS] != evening.seating.chairs:
        checks.check_no_taps(evening)
        _set_draft(evening, IN_PLAY, None, logged)
    evening.seating, evening.seated_at = evening.seating.reseated(event.people), logged.seq


@_apply.register
def _bought(event: e.Bought, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_players(evening, event.player)
    total = evening.bought.get(event.player, 0) + Number(-LARGEST_NUMBER).read("chips", event.chips)
    if total < 0:
        raise Refusal(N_("Nobody can hand back more chips than they bought."))
    evening.bought[event.player] = total


# Disputes


@_apply.register
def _challenged(event: e.Challenged, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_players(evening, event.player)
    checks.check_note(event.note)
    slot = evening.slot(event.id)
    if not isinstance(slot.entry, Round):
        raise Refusal(N_("Only a round can be challenged."))
    if slot.voided:
        raise Refusal(N_("This entry is void. Restore it first."))
    if event.version:
        checks.admit_entry(evening, event.version)
    evening.challenges[event.challenge] = Challenge(event)
    _note(evening, event.id, logged)


@_apply.register
def _challenge_settled(event: e.ChallengeSettled, evening: Evening, logged: Logged[Event]) -> None:
    challenge = evening.challenges.get(event.challenge)
    if not challenge or challenge.upheld is not None:
        raise Refusal(N_("This challenge has been settled already."))
    evening.challenges[event.challenge] = replace(challenge, upheld=event.upheld)
    _note(evening, challenge.raised.id, logged)


# The close


@_apply.register
def _closed(event: e.Closed, evening: Evening, logged: Logged[Event]) -> None:
    evening.closed = evening.ever_closed = True
    evening.scored_on = logged.at


@_apply.register
def _reopened(event: e.Reopened, evening: Evening, logged: Logged[Event]) -> None:
    evening.closed = False


@_apply.register
def _rate_set(event: e.RateSet, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_rate(event.rate)
    if evening.payments:
        raise Refusal(N_("The value of a chip is fixed once a payment is marked. Undo them first."))
    evening.rate, evening.scored_on = event.rate, logged.at


@_apply.register
def _paid(event: e.Paid, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_players(evening, event.payer, event.payee)
    check_amount(event.amount, LARGEST_PAYMENT)
    (evening.rate.unit if evening.rate else CHIPS).to_coins(event.amount)
    evening.payments[event.payment] = Logged(event, logged.seq, logged.at, logged.by)


@_apply.register
def _payment_undone(event: e.PaymentUndone, evening: Evening, logged: Logged[Event]) -> None:
    if not evening.payments.pop(event.payment, None):
        raise Refusal(N_("This was already undone or voided."))


@_apply.register
def _pay_note_set(event: e.PayNoteSet, evening: Evening, logged: Logged[Event]) -> None:
    checks.check_players(evening, event.player)
    checks.check_note(event.note)
    evening.pay_notes[event.player] = event.note
