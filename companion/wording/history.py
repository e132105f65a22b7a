"""The log in words: what each event did, and what an entry said at the time."""

from collections.abc import Iterator, Mapping
from typing import Any

from companion.evening import events as e
from companion.evening.state import Evening
from companion.evening.topics import RULES
from companion.rules.context import RoundContext
from companion.rules.entries import Adjustment, Entry, Round, RuleChange
from companion.rules.judge import claim_verdict, examine
from companion.rules.refusal import Refusal
from companion.wording import N_, basics, contracts, house, reasons
from companion.wording.basics import name, short
from companion.wording.languages import _

_RULINGS = {
    "play_on": N_("Ruling: play on"),
    "redeal": N_("Ruling: redeal"),
    "foul": N_("Ruling: foul"),
}
_CALLS = {"pass": N_("Pass"), "small": N_("Small"), "big": N_("Big")}


def call(key: str) -> str:
    return _(_CALLS[key])


def round_title(round_: Round) -> str:
    title = contracts.title(round_.contract)
    return f"{title}: {short(round_.bidder)}" if round_.bidder else title


def entry_title(evening: Evening, entry_id: str) -> str:
    entry = evening.slots[entry_id].entry
    if isinstance(entry, Adjustment):
        return _("Adjustment")
    if isinstance(entry, RuleChange):
        return _("New house rules")
    if entry_id in evening.numbers:
        return _("Round %(number)s", number=evening.numbers[entry_id])
    return _("Void round")


def _answer(key: str, answer: Any) -> str:
    if isinstance(answer, bool):
        return contracts.yes_no(key, answer)
    if isinstance(answer, int):  # The form doesn't ask which of the middle tricks it was.
        return _("2 to 7") if 1 < answer < 8 else str(answer)
    if isinstance(answer, Mapping):
        return (
            ", ".join(f"{short(player)} {count}" for player, count in answer.items() if count)
            or "0"
        )
    return short(answer) if isinstance(answer, str) else ", ".join(map(short, answer))


def _round_facts(context: RoundContext) -> Iterator[tuple[str, str]]:
    round_, progress = context.round, examine(context)
    yield _("Contract"), round_title(round_)
    yield _("Dealer"), short(round_.dealer)
    if round_.bids:
        yield _("Bids"), ", ".join(f"{short(player)}: {call(key)}" for player, key in round_.bids)
    if round_.lead:
        yield _("Lead bought"), f"{short(round_.lead.buyer)}, {basics.points(round_.lead.price)}"
    for key, answer in progress.tally.items() if progress.over else ():
        if key != "all_tricks" or answer:
            yield contracts.question(round_.contract, key), _answer(key, answer)
    if round_.announced:
        yield _("King announced"), _("Yes")
    if progress.verdict:
        yield _("Claim"), _(reasons.VERDICTS[progress.verdict.kind][0])
    if round_.foul:
        agreed = f", {basics.points(round_.foul.points)}" if round_.foul.points else ""
        yield _("Foul"), short(round_.foul.by) + agreed


def rules_for(evening: Evening, entry_id: str, round_: Round, seq: int | None) -> RoundContext:
    """The round under the rules at its place, as they stood at event `seq`."""
    context = evening.context(round_, entry_id)
    if seq is None or seq > evening.changed.get(RULES, 0):
        return context
    first = evening.first_rules.with_values(evening.start.rules)
    for logged in evening.log:
        if logged.seq < seq and isinstance(logged.event, e.RulesCorrected):
            first = first.with_values(logged.event.rules)
    since_start = context.rules.differing(evening.first_rules)
    return RoundContext(round_, first.with_values(since_start))


def facts(
    evening: Evening, entry_id: str, entry: Entry, seq: int | None = None
) -> list[tuple[str, str]]:
    """An entry as labels and values."""
    if isinstance(entry, RuleChange):
        return [(house.label(key), house.value(chosen)) for key, chosen in entry.rules.items()]
    if isinstance(entry, Adjustment):
        amounts = [(name(player), basics.signed(n)) for player, n in entry.adjust.items() if n]
        return [*amounts, (_("Reason"), entry.reason)]
    try:
        return list(_round_facts(rules_for(evening, entry_id, entry, seq)))
    except Refusal as refusal:
        return [(round_title(entry), basics.say_refusal(refusal))]


def _claim(evening: Evening, event: e.ClaimJudged) -> str:
    entry = evening.slots[event.id].entry
    hands = "; ".join(
        f"{name(player)}: {', '.join(map(basics.card_name, cards))}"
        for player, cards in event.hands.items()
    )
    said = _("Claim with these hands: %(hands)s.", hands=hands)
    try:
        if isinstance(entry, Round):
            context = evening.context(entry, event.id)
            kind = claim_verdict(
                context, event.hands, context.seated(event.leader), event.trick
            ).kind
            return f"{said} {_(reasons.VERDICTS[kind][0])}."
    except Refusal:
        pass  # The round has been corrected into another contract since.
    return said


def told(evening: Evening, event: e.Event) -> str:
    match event:
        case e.Started():
            rules = house.changes(event.rules)
            return _(
                "Started by %(names)s. %(rules)s",
                names=basics.listed(event.players.values()),
                rules=rules,
            )
        case e.Entered():
            return _("Inserted afterwards") if event.before else _("Entered")
        case e.Corrected():
            return _("Corrected")
        case e.Voided():
            return _("Undone") if event.undo else _("Voided")
        case e.Restored():
            return _("Restored")
        case e.Ruled(infraction=infraction) if infraction:
            return f"{reasons.infraction_title(infraction)}. {_(_RULINGS[event.choice])}"
        case e.Ruled():
            return _(_RULINGS[event.choice])
        case e.ClaimJudged():
            return _claim(evening, event)
        case e.RulesCorrected():
            return _("Rules corrected from the start. %(rules)s", rules=house.changes(event.rules))
        case e.DealerChanged():
            return _("New dealer: %(name)s", name=name(event.dealer))
        case e.Skipped():
            return _("Skipped: %(contract)s", contract=contracts.title(event.contract))
        case e.Named():
            return _("New name at the table: %(name)s", name=event.name)
        case e.Reseated():
            return _("At the table now: %(names)s", names=basics.names(event.people))
        case e.Bought():
            chips = basics.chips(event.chips, sign=True)
            return _("Chips bought: %(name)s, %(chips)s", name=name(event.player), chips=chips)
        case e.Closed():
            return _("Closed")
        case e.Reopened():
            return _("Reopened")
        case e.Challenged():
            return _("%(name)s challenges: “%(note)s”", name=name(event.player), note=event.note)
        case e.ChallengeSettled(upheld=True):
            return _("Challenge settled: the other version replaces it")
        case e.ChallengeSettled():
            return _("Challenge settled: the round stands")
        case e.RateSet(rate=rate):
            worth = basics.money(rate.chip, rate.currency) if rate else "–"
            return _("Value of a chip: %(amount)s", amount=worth)
        case e.Paid():
            paid = f"{name(event.payer)} → {name(event.payee)}, {event.amount:f}"
            return _("Marked as paid: %(payment)s", payment=paid)
        case e.PaymentUndone():
            return _("A payment was unmarked")
        case e.PayNoteSet():
            return _("“Pay me at” note changed: %(name)s", name=name(event.player))
    return ""


def told_since(evening: Evening, version: int | None) -> str:
    """The last thing that a form drawn at that version has missed."""
    last = evening.log[-1]
    return told(evening, last.event) if last.seq > (version or 0) else _("Another contract")
