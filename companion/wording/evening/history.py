"""The log in words: what each event did."""

from collections.abc import Mapping, Sequence
from itertools import takewhile
from typing import Any

from companion.evening import events as e
from companion.evening.events import Logged, Was
from companion.evening.state import Evening
from companion.evening.steps import Step
from companion.rules.accounts.money import Rate
from companion.rules.entries import Round, RuleChange
from companion.rules.house import HouseRules
from companion.wording import N_, say
from companion.wording.evening.recorded import (
    compared,
    described,
    entry_title,
    facts,
    round_title,
    sale,
)
from companion.wording.languages import _
from companion.wording.people import name
from companion.wording.rules import contracts, editing, house, reasons

_RULINGS = {
    "play_on": N_("Ruling: play on"),
    "redeal": N_("Ruling: redeal"),
    "foul": N_("Ruling: foul"),
}


def details(evening: Evening, logged: Logged[e.Event]) -> list[str]:
    """The values that an event set, and those that they replaced."""
    was, seq = logged.was, logged.seq
    match event := logged.event:
        case e.Corrected() if was.entry:
            old = facts(evening, event.id, was.entry, seq - 1)
            return compared(old, facts(evening, event.id, event.entry, seq))
        case e.Described() if was.description:
            new = e.Description(event.date, event.title, event.note)
            return compared(described(was.description), described(new))
        case e.Entered(entry=RuleChange(rules=rules)):
            return _rules_compared(evening.standing_before(event.id).rules, rules)
        case e.RulesCorrected(rulebook=dict(book)) if was.rules:
            return books_compared(evening, was.rules, was.rules.with_rulebook(book))
        case e.RulesCorrected(rules=rules) if was.rules:
            return _rules_compared(was.rules, rules)
        case e.Entered():
            return [
                f"{label}: {value}" for label, value in facts(evening, event.id, event.entry, seq)
            ]
    return []


def books_compared(evening: Evening, old: HouseRules, new: HouseRules) -> list[str]:
    schedule = evening.start.schedule
    if not schedule or not new.rulebook or old.rulebook == new.rulebook:
        return []
    return list(editing.differences(old, schedule.contracts(old), new))


def _rules_compared(old: HouseRules, new: Mapping[str, Any]) -> list[str]:
    before = old.spelt_out()
    return [
        f"{house.label(key)}: {house.value(before.get(key, '–'))} → {house.value(chosen)}"
        for key, chosen in house.spoken(new).items()
    ]


def _worth(rate: Rate | None) -> str:
    return say.money(rate.chip, rate.currency) if rate else "–"


def _payment(event: e.Paid, was: Was) -> str:
    amount = (
        say.money(event.amount, was.rate.currency) if was.rate else say.chips(int(event.amount))
    )
    return f"{name(event.payer)} → {name(event.payee)}, {amount}"


def _reseated(event: e.Reseated, was: Was) -> str:
    came = say.names(player for player in event.people if player not in was.people)
    left = say.names(player for player in was.people if player not in event.people)
    moved = [old for old, new in zip(was.people, event.people, strict=False) if old != new]
    if came and left:
        return _("%(name)s takes the place of %(other)s", name=came, other=left)
    if came or left:
        return _("%(name)s joins", name=came) if came else _("%(name)s leaves", name=left)
    return _("Seats swapped: %(names)s", names=say.names(moved or event.people))


def told(evening: Evening, event: e.Event, was: Was = Was()) -> str:  # noqa: B008
    match event:
        case e.Started():
            used = {key: x for key, x in event.rules.items() if key in evening.rules_in_use}
            names, rules = say.listed(event.players.values()), house.changes(used)
            return _("Started by %(names)s. %(rules)s", names=names, rules=rules)
        case e.Described():
            return _("Date, title or note changed")
        case e.Entered():
            return _("Inserted afterwards") if event.before else _("Entered")
        case e.Corrected():
            return _("Corrected")
        case e.Voided():
            return _("Undone") if event.undo else _("Voided")
        case e.Restored():
            return _("Restored")
        case e.Undone():
            return _("Undone: %(what)s", what=step(evening, was.events))
        case e.Redone():
            return _("Restored: %(what)s", what=step(evening, was.events))
        case e.Ruled(infraction=infraction) if infraction:
            return f"{reasons.infraction_title(infraction)}. {_(_RULINGS[event.choice])}"
        case e.Ruled():
            return _(_RULINGS[event.choice])
        case e.ClaimJudged():
            hands = (
                f"{name(p)}: {', '.join(map(say.card_name, x))}" for p, x in event.hands.items()
            )
            return _("Claim with these hands: %(hands)s.", hands="; ".join(hands))
        case e.RulesCorrected(rulebook=dict()):
            return _("The rulebook was changed")
        case e.Rescheduled() if not event.also:
            return _("Another series was added")
        case e.RulesCorrected():
            return _("Rules corrected from the start")
        case e.DealerChanged(instead_of=str(old)):
            return _("Dealer") + f": {name(old)} → {name(event.dealer)}"
        case e.DealerChanged():
            return _("New dealer: %(name)s", name=name(event.dealer))
        case e.Skipped():
            return _("Skipped: %(contract)s", contract=contracts.title(event.contract))
        case e.Picked(round=round_) if (
            evening.start.schedule and evening.start.schedule.order == "chosen"
        ):
            return f"{name(round_.forehand)}: {contracts.title(round_.contract)}"
        case e.Picked(round=round_):
            contract, who = contracts.title(round_.contract), name(round_.forehand)
            return _(
                "Played out of order: %(contract)s, led by %(name)s", contract=contract, name=who
            )
        case e.LeadSold(round=round_):
            return _("Lead bought") + ": " + (sale(round_.lead) if round_.lead else _("Nobody"))
        case e.Named() if was.name and event.person:
            return _("%(new)s plays in place of %(old)s", old=was.name, new=event.name)
        case e.Named() if was.name:
            return _("Renamed: %(old)s → %(new)s", old=was.name, new=event.name)
        case e.Named():
            return _("New name at the table: %(name)s", name=event.name)
        case e.Reseated():
            return _reseated(event, was)
        case e.Swapped():
            names, number = say.names((event.player, event.other)), evening.places[event.since]
            return _(
                "Results swapped from round %(number)s on: %(names)s", number=number, names=names
            )
        case e.Bought():
            chips = say.chips(event.chips, sign=True)
            who = " → ".join(map(name, filter(None, (event.seller, event.player))))
            return _("Chips bought: %(name)s, %(chips)s", name=who, chips=chips)
        case e.StackCorrected():
            return f"{_('Chips that each player starts with')}: {event.stack or '–'}"
        case e.Closed():
            return _("Closed")
        case e.Reopened():
            return _("Reopened")
        case e.Challenged() if event.player and event.note:
            return _("%(name)s challenges: “%(note)s”", name=name(event.player), note=event.note)
        case e.Challenged():
            more = (event.player and name(event.player), say.isolated(event.note))
            return " · ".join(filter(None, (_("Not agreed yet"), *more)))
        case e.ChallengeSettled(corrected=True):
            return _("Challenge settled: the round was corrected")
        case e.ChallengeSettled(upheld=True):
            return _("Challenge settled: the other version replaces it")
        case e.ChallengeSettled():
            return _("Challenge settled: the round stands")
        case e.RateSet():
            worth = f"{_worth(was.rate)} → {_worth(event.rate)}"
            return _("Value of a chip: %(amount)s", amount=worth)
        case e.PointsOnlySet():
            return f"{_('Points only')}: {house.value(event.points_only)}"
        case e.Paid():
            return _("Marked as paid: %(payment)s", payment=_payment(event, was))
        case e.PaymentUndone() if was.events and isinstance(paid := was.events[0].event, e.Paid):
            return _(
                "No longer marked as paid: %(payment)s", payment=_payment(paid, was.events[0].was)
            )
        case e.PayNoteSet():
            return _("“Pay me at” note changed: %(name)s", name=name(event.player))
        case e.LinkReplaced(role="watch"):
            return _("The watching link was replaced")
        case e.LinkReplaced():
            return _("The scoring link was replaced")
        case e.PlayedAgain():
            return _("The next session was started")
    return ""


_OF_CHIPS = (e.Bought, e.StackCorrected, e.RateSet, e.Paid, e.PaymentUndone, e.PayNoteSet)


def shown(evening: Evening) -> list[Logged[e.Event]]:
    """The log without what was done with chips, while the table plays for nothing."""

    def is_of_chips(logged: Logged[e.Event]) -> bool:
        return any(isinstance(each.event, _OF_CHIPS) for each in (logged, *logged.was.events))

    return [each for each in evening.log if not (evening.points_only and is_of_chips(each))]


def _gist(history: Sequence[Logged[e.Event]]) -> Logged[e.Event]:
    """The event that stands for its step. A newcomer is named before they are seated."""
    return next((each for each in history if isinstance(each.event, e.Reseated)), history[0])


def _title(evening: Evening, entry_id: str) -> str:
    is_round = isinstance(evening.slots[entry_id].entry, Round)
    return (
        _("Round %(number)s", number=evening.places[entry_id])
        if is_round
        else entry_title(evening, entry_id)
    )


def step(evening: Evening, history: Sequence[Logged[e.Event]]) -> str:
    """One thing done, in a line."""
    logged = _gist(history)
    said = told(evening, logged.event, logged.was)
    if not (entry_id := getattr(logged.event, "id", None)):
        return said
    entry = evening.slots[entry_id].entry
    if isinstance(logged.event, e.Entered) and not (
        logged.event.before and isinstance(entry, Round)
    ):
        amounts = (f"{label} {value}" for label, value in facts(evening, entry_id, entry))
        said = round_title(entry) if isinstance(entry, Round) else ", ".join(amounts)
    return f"{_title(evening, entry_id)} · {said}"


_LABELS = {
    "entered": N_("Inserted round"),
    "corrected": N_("Correction"),
    "voided": N_("Voiding"),
    "restored": N_("Restoring"),
    "ruled": N_("Ruling"),
    "rules_corrected": N_("House rules"),
    "dealer_changed": N_("Dealer"),
    "skipped": N_("Skipping"),
    "picked": N_("Contract"),
    "rescheduled": N_("Schedule"),
    "lead_sold": N_("Lead bought"),
    "named": N_("Name"),
    "reseated": N_("Seats"),
    "swapped": N_("Swap"),
    "bought": N_("Chips"),
    "stack_corrected": N_("Chips"),
    "closed": N_("Closing"),
    "reopened": N_("Reopening"),
    "challenged": N_("Challenge"),
    "challenge_settled": N_("Challenge"),
    "rate_set": N_("Value of a chip"),
    "points_only_set": N_("Points only"),
    "paid": N_("Payment"),
    "payment_undone": N_("Payment"),
}


def step_label(evening: Evening, done: Step) -> str:
    """A step in words short enough for the Undo button."""
    event = _gist(done.events).event
    if isinstance(event, e.Entered) and isinstance(event.entry, RuleChange):
        return _("House rules")
    if done.saved:
        return _title(evening, done.saved)
    return _(_LABELS.get(event.kind, _LABELS["corrected"]))


def why_outdated(evening: Evening, version: int | None) -> str:
    """Why a form drawn at that version is out of date, by the last thing that it missed."""
    missed = list(takewhile(lambda each: each.seq > (version or 0), reversed(evening.log)))
    begun = next((n for n, each in enumerate(missed) if not each.event.also), None)
    if begun is None:
        return _(
            "Not saved: a round with another dealer, other players or another contract is due."
        )
    what = step(evening, missed[begun::-1])
    return _("Not saved: something changed meanwhile (%(what)s).", what=what)
