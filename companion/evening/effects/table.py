"""What events do around the sheet: to the people, their disputes and their payments."""

from dataclasses import replace

from companion.evening import events as e
from companion.evening.effects.sheet import bill_anew, change, effect, note, set_draft
from companion.evening.events import IN_PLAY, Draft, Event, Logged
from companion.evening.state import Evening
from companion.evening.steps import Challenge, Purchase
from companion.evening.topics import SEATS
from companion.rules.accounts.bank import PayTo
from companion.rules.entries import Player, with_players
from companion.rules.table.schedule import Turn
from companion.rules.table.seating import CHAIRS

# The people


@effect.register
def _dealer_changed(event: e.DealerChanged, evening: Evening, logged: Logged[Event]) -> None:
    chairs = evening.seating.chairs
    forehand = chairs[(chairs.index(event.dealer) + 1) % len(chairs)]
    evening.seating = evening.seating.with_forehand(forehand)
    schedule = evening.start.schedule
    if schedule and all(slot.voided or slot.seat is None for slot in evening.slots.values()):
        first = evening.seating.holders.index(forehand)
        evening.plan = schedule.turns(evening.first_rules, len(chairs), first)
    set_draft(evening, IN_PLAY, None, logged)


@effect.register
def _named(event: e.Named, evening: Evening, logged: Logged[Event]) -> None:
    if event.player not in evening.names:
        evening.settled_up_to = 0
    evening.names[event.player] = evening.ever_named[event.player] = event.name
    if event.person:
        evening.persons[event.player] = event.person


@effect.register
def _reseated(event: e.Reseated, evening: Evening, logged: Logged[Event]) -> None:
    if event.people[:CHAIRS] != evening.seating.chairs:
        set_draft(evening, IN_PLAY, None, logged)
    evening.seating, evening.changed[SEATS] = evening.seating.reseated(event.people), logged.seq


@effect.register
def _seated(event: e.Seated, evening: Evening, logged: Logged[Event]) -> None:
    evening.seating = event.seating


def turns_in(text: str) -> list[Turn]:
    return [(key, int(at)) for key, _, at in (each.partition(":") for each in text.split())]


@effect.register
def _rescheduled(event: e.Rescheduled, evening: Evening, logged: Logged[Event]) -> None:
    evening.plan, evening.skipped = tuple(turns_in(event.plan)), set(turns_in(event.skipped))


@effect.register
def _swapped(event: e.Swapped, evening: Evening, logged: Logged[Event]) -> None:
    others = {event.player: event.other, event.other: event.player}

    def swap(player: Player) -> Player:
        return others.get(player, player)

    def swapped(draft: Draft) -> Draft:
        passes = tuple(map(swap, draft.passes))
        return replace(draft, round=with_players(draft.round, swap), passes=passes)

    entries = evening.entries_from(event.since)
    for slot in [evening.slots[entry_id] for entry_id in entries]:
        entry, claim, added = (
            with_players(slot.entry, swap),
            slot.claim,
            evening.drafts.get(slot.id),
        )
        if claim:
            hands = {swap(player): hand for player, hand in claim.hands.items()}
            claim = claim.model_copy(update={"hands": hands, "leader": swap(claim.leader)})
        if entry != slot.entry:
            tables = slot.seatings and (
                slot.seatings[0].renamed(others),
                slot.seatings[1].renamed(others),
            )
            change(evening, replace(slot, entry=entry, claim=claim, seatings=tables), logged)
            set_draft(evening, slot.id, added and swapped(added), logged)
    for key, case in evening.challenges.items():
        if case.raised.version and case.upheld is None and case.raised.id in entries:
            version = {"version": with_players(case.raised.version, swap)}
            evening.challenges[key] = replace(case, raised=case.raised.model_copy(update=version))
    if set(others) <= set(evening.seating.people):
        evening.seating, draft = evening.seating.renamed(others), evening.drafts.get(IN_PLAY)
        set_draft(evening, IN_PLAY, draft and swapped(draft), logged)
        evening.changed[SEATS] = logged.seq


@effect.register
def _bought(event: e.Bought, evening: Evening, logged: Logged[Event]) -> None:
    evening.bought[event.player] = evening.bought.get(event.player, 0) + event.chips
    if event.seller:
        evening.bought[event.seller] = evening.bought.get(event.seller, 0) - event.chips
    last = evening.order[-1] if evening.order else None
    evening.purchases += (Purchase(event.player, event.chips, last, event.seller),)


@effect.register
def _stack_corrected(event: e.StackCorrected, evening: Evening, logged: Logged[Event]) -> None:
    evening.first_stack = event.stack


@effect.register
def _described(event: e.Described, evening: Evening, logged: Logged[Event]) -> None:
    evening.date, evening.title, evening.note = event.date, event.title, event.note


# Disputes


@effect.register
def _challenged(event: e.Challenged, evening: Evening, logged: Logged[Event]) -> None:
    evening.challenges[event.challenge] = Challenge(event)
    note(evening, event.id, logged)


@effect.register
def _challenge_settled(event: e.ChallengeSettled, evening: Evening, logged: Logged[Event]) -> None:
    challenge = evening.challenges[event.challenge]
    evening.challenges[event.challenge] = replace(
        challenge, upheld=event.upheld, corrected=event.corrected
    )
    note(evening, challenge.raised.id, logged)


# The close


@effect.register
def _closed(event: e.Closed, evening: Evening, logged: Logged[Event]) -> None:
    evening.closed, evening.first_closed_on = True, evening.first_closed_on or logged.at
    bill_anew(evening, logged)


@effect.register
def _reopened(event: e.Reopened, evening: Evening, logged: Logged[Event]) -> None:
    evening.closed = False


@effect.register
def _played_again(event: e.PlayedAgain, evening: Evening, logged: Logged[Event]) -> None:
    evening.played_again += 1


@effect.register
def _link_replaced(event: e.LinkReplaced, evening: Evening, logged: Logged[Event]) -> None:
    """Change nothing. Links are stored apart, and this only tells the history and the phones."""


@effect.register
def _rate_set(event: e.RateSet, evening: Evening, logged: Logged[Event]) -> None:
    evening.rate = event.rate
    bill_anew(evening, logged)


@effect.register
def _points_only_set(event: e.PointsOnlySet, evening: Evening, logged: Logged[Event]) -> None:
    evening.wants_points_only = event.points_only
    bill_anew(evening, logged)


@effect.register
def _paid(event: e.Paid, evening: Evening, logged: Logged[Event]) -> None:
    evening.payments[event.payment] = Logged(event, logged.seq, logged.at, logged.by, logged.was)


@effect.register
def _payment_undone(event: e.PaymentUndone, evening: Evening, logged: Logged[Event]) -> None:
    evening.payments.pop(event.payment, None)


@effect.register
def _pay_note_set(event: e.PayNoteSet, evening: Evening, logged: Logged[Event]) -> None:
    told = event.note, event.iban, event.holder, event.shown
    evening.pay_notes[event.player] = PayTo(*told, logged.at, event.giver)
