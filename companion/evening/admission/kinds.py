"""What each kind of event must satisfy, given the session just before it."""

from companion.evening import checks
from companion.evening import events as e
from companion.evening.effects.table import turns_in
from companion.evening.events import IN_PLAY, Event
from companion.evening.state import Evening
from companion.rules.accounts.money import CHIPS, Unit, check_amount
from companion.rules.cards import deck_for
from companion.rules.entries import Round
from companion.rules.house import rules_of
from companion.rules.limits import LARGEST_NUMBER, LARGEST_PAYMENT, MOST_PLAYERS, MOST_ROUNDS
from companion.rules.names import check_name
from companion.rules.options import Number
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS


def check_start(start: e.Started) -> None:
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
    for player in start.people:
        if player not in start.players:
            raise Refusal("unknown_player", player=player[:60])


def check_event(event: Event, evening: Evening) -> None:
    if isinstance(event, e.Started):
        raise Refusal("no_start")
    for check in (_on_sheet, _in_play, _at_table, _in_dispute, _at_close):
        check(event, evening)


def _on_sheet(event: Event, evening: Evening) -> None:
    match event:
        case e.Entered():
            if event.before:
                evening.slot(event.before)
            else:
                checks.check_open(evening)
            checks.check_entry(evening, event.entry)
            if event.id in evening.slots:
                raise Refusal("entered_already")
            # A change of the rules takes a place of its own, and every round may come with one.
            if len(evening.order) >= 2 * MOST_ROUNDS or len(evening.numbers) >= MOST_ROUNDS:
                raise Refusal("too_many_rounds", most=MOST_ROUNDS)
        case e.Corrected():
            slot = evening.slot(event.id)
            checks.check_entry(evening, event.entry)
            if slot.voided:
                raise Refusal("void")
            if type(slot.entry) is not type(event.entry):
                raise Refusal("other_kind")
        case e.Voided():
            _check_void(event, evening)
        case e.Restored():
            slot = evening.slot(event.id)
            if not slot.voided:
                raise Refusal("not_void")
            moves_deal = slot.wound_back and evening.is_latest_round(slot.id)
            if moves_deal and evening.drafts.get(IN_PLAY) != slot.draft:
                checks.check_no_taps(evening)
        case e.RulesCorrected(rulebook=dict()) if not evening.plan:
            raise Refusal("rulebook_misplaced")
        case e.Undone() if not evening.steps:
            raise Refusal("nothing_to_take_back")
        case e.Redone() if not evening.undone:
            raise Refusal("nothing_to_take_back")


def _check_void(event: e.Voided, evening: Evening) -> None:
    slot = evening.slot(event.id)
    if slot.voided:
        raise Refusal("undone_already")
    if event.undo:
        checks.check_open(evening)
    if event.undo and isinstance(slot.entry, Round):
        if not evening.is_latest_round(slot.id):
            raise Refusal("not_latest")
        checks.check_no_taps(evening)


def _in_play(event: Event, evening: Evening) -> None:
    match event:
        case e.Drafted():
            if event.id != IN_PLAY:
                evening.slot(event.id)
            if event.draft:
                _check_drafted(evening, event.draft.round, event.id)
        case e.Picked() | e.LeadSold():
            _check_drafted(evening, event.round, IN_PLAY)
        case e.Ruled() if event.id == IN_PLAY:
            checks.check_open(evening)
        case e.Ruled() | e.ClaimJudged():
            evening.slot(event.id)
        case e.Skipped():
            checks.check_open(evening)
            checks.check_no_taps(evening)
        case e.Rescheduled():
            plan, contracts = turns_in(event.plan), evening.first_rules.book.contracts
            is_sound = len(set(plan)) == len(plan) and all(key in contracts for key, _ in plan)
            if not (evening.plan and plan and is_sound):
                raise Refusal("not_on_schedule")


def _check_drafted(evening: Evening, round_: Round, entry_id: str) -> None:
    checks.check_entry(evening, round_)
    if entry_id == IN_PLAY and round_.seats != evening.seating.chairs:
        raise Refusal("seats_changed")


def _at_table(event: Event, evening: Evening) -> None:
    match event:
        case e.DealerChanged():
            checks.check_open(evening)
            checks.check_no_taps(evening)
            if event.dealer not in evening.seating.chairs:
                raise Refusal("not_seated", player=event.dealer[:60])
        case e.Named():
            check_name(event.name, (name for p, name in evening.names.items() if p != event.player))
            if event.player not in evening.names and len(evening.names) >= MOST_PLAYERS:
                raise Refusal("too_many_players", most=MOST_PLAYERS)
        case e.Reseated():
            checks.check_open(evening)
            checks.check_players(evening, *event.people)
            checks.check_people(event.people)
            if event.people[:CHAIRS] != evening.seating.chairs:
                checks.check_no_taps(evening)
        case e.Seated():
            checks.check_players(evening, *event.seating.people)
            checks.check_people(event.seating.people)
            if not event.seating.is_sound():
                raise Refusal("seats_changed")
        case e.Swapped():
            checks.check_players(evening, event.player, event.other)
            evening.slot(event.since)
        case e.Bought():
            checks.check_players(evening, event.player)
            Number(1 if event.seller else -LARGEST_NUMBER).read("chips", event.chips)
            if event.seller:
                checks.check_players(evening, event.seller)
            if event.seller == event.player:
                raise Refusal("own_seller")
            if event.chips < 0 and evening.bought.get(event.player, 0) + event.chips < 0:
                raise Refusal("not_bought")
        case e.StackCorrected(stack=int(stack)):
            Number(1).read("stack", stack)
        case e.Described():
            checks.check_note(event.title)
            checks.check_note(event.note)


def _in_dispute(event: Event, evening: Evening) -> None:
    match event:
        case e.Challenged():
            checks.check_players(evening, *filter(None, [event.player]))
            checks.check_note(event.note)
            slot = evening.slot(event.id)
            if not isinstance(slot.entry, Round):
                raise Refusal("not_a_round")
            if slot.voided:
                raise Refusal("void")
            if event.version:
                checks.check_entry(evening, event.version)
        case e.ChallengeSettled():
            challenge = evening.challenges.get(event.challenge)
            if not challenge or challenge.upheld is not None:
                raise Refusal("challenge_settled")


def _at_close(event: Event, evening: Evening) -> None:
    match event:
        case e.RateSet():
            checks.check_rate(event.rate)
            _check_payments_stay(evening, event.rate.unit if event.rate else CHIPS)
        case e.Paid():
            checks.check_players(evening, event.payer, event.payee)
            check_amount(event.amount, LARGEST_PAYMENT)
            (evening.rate.unit if evening.rate else CHIPS).to_coins(event.amount)
        case e.PaymentUndone() if event.payment not in evening.payments:
            raise Refusal("undone_already")
        case e.PayNoteSet():
            checks.check_players(evening, event.player)
            checks.check_note(event.note)


def _check_payments_stay(evening: Evening, unit: Unit) -> None:
    """Refuse a unit in which what has been paid would mean something else."""
    amounts = [each.event.amount for each in evening.payments.values()]
    currency = evening.rate.currency if evening.rate else None
    if amounts and (currency != unit.currency or any(x.scaleb(unit.digits) % 1 for x in amounts)):
        raise Refusal("rate_fixed")
