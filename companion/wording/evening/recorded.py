"""What an entry of the sheet is called, and what it says or once said."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from companion.evening import events as e
from companion.evening.state import Evening
from companion.evening.topics import RULES
from companion.rules.cards import REMOVED
from companion.rules.context import RoundContext
from companion.rules.entries import Adjustment, Entry, Lead, Round, RuleChange
from companion.rules.judge import Progress, examine
from companion.rules.missing_answers import known_answers
from companion.rules.names import isolated
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS
from companion.wording import N_, say
from companion.wording.languages import _
from companion.wording.people import name, short
from companion.wording.rules import clauses, contracts, house, reasons

_CALLS = {"pass": N_("Pass"), "small": N_("Small"), "big": N_("Big")}


def call(key: str) -> str:
    return _(_CALLS[key])


def round_title(round_: Round) -> str:
    title = contracts.title(round_.contract)
    return f"{title}: {short(round_.bidder)}" if round_.bidder else title


def sale(lead: Lead) -> str:
    return f"{short(lead.buyer)}, {say.points(lead.price)}"


def entry_title(evening: Evening, entry_id: str) -> str:
    entry = evening.slots[entry_id].entry
    if isinstance(entry, Adjustment):
        return _("Adjustment")
    if isinstance(entry, RuleChange):
        return _("New house rules")
    if entry_id in evening.numbers:
        return _("Round %(number)s", number=evening.numbers[entry_id])
    return _("Round %(number)s (void)", number=evening.places[entry_id])


def _round_facts(context: RoundContext, with_seats: bool) -> Iterator[tuple[str, str]]:
    round_ = context.round
    try:
        progress = examine(context)
    except Refusal:  # An earlier or a void version, which today's rules would ask more of.
        progress = Progress(known_answers(context), over=True)
    yield _("Contract"), round_title(round_)
    yield _("Dealer"), short(round_.dealer)
    if with_seats:
        yield _("Players"), ", ".join(map(short, round_.seats))
    if round_.bids:
        yield _("Bids"), ", ".join(f"{short(player)}: {call(key)}" for player, key in round_.bids)
    if round_.lead:
        yield _("Lead bought"), sale(round_.lead)
    contract = context.contract
    for key, answer in progress.tally.items() if progress.over else ():
        if key != "all_tricks" or answer:
            yield contracts.question(contract, key), contracts.answer(context, key, answer)
    if doubled := [key for key in round_.doubled if key in contract.doublable()]:
        yield _("Doubled"), say.listed(contracts.question(contract, key) for key in doubled)
    if round_.announced:
        yield _("King announced"), _("Yes")
    if progress.verdict:
        yield _("Claim"), _(reasons.VERDICTS[progress.verdict.kind][0])
    if round_.foul:
        agreed = f", {say.points(round_.foul.points)}" if round_.foul.points else ""
        yield _("Foul"), short(round_.foul.by) + agreed


def rules_for(evening: Evening, entry_id: str, round_: Round, seq: int | None) -> RoundContext:
    """The round under the rules at its place, as they stood at event `seq`."""
    rules = evening.context(round_, entry_id).rules
    if seq is not None and seq <= evening.changed.get(RULES, 0):
        first = evening.first_rules.with_values(evening.start.rules)
        corrections = [x for x in evening.log if isinstance(x.event, e.RulesCorrected)]
        for logged in corrections:
            if logged.seq < seq and isinstance(logged.event, e.RulesCorrected):
                first = first.with_values(logged.event.rules)
        if then := next((x.was.rules for x in corrections if x.seq > seq), None):
            first = replace(first, game=then.game, rulebook=then.rulebook)
        rules = first.with_values(rules.differing(evening.first_rules))
    if round_.contract not in rules.book.contracts:
        rules = evening.rules_that_had(round_.contract) or rules
    return RoundContext(round_, rules)


def facts(
    evening: Evening, entry_id: str, entry: Entry, seq: int | None = None
) -> list[tuple[str, str]]:
    """An entry as labels and values."""
    if isinstance(entry, RuleChange):
        return [(house.label(key), house.value(chosen)) for key, chosen in entry.rules.items()]
    if isinstance(entry, Adjustment):
        amounts = [(name(player), say.signed(n)) for player, n in entry.adjust.items() if n]
        return [*amounts, (_("Reason"), isolated(entry.reason))]
    try:
        with_seats = len(evening.ever_named) > len(entry.seats)
        return list(_round_facts(rules_for(evening, entry_id, entry, seq), with_seats))
    except Refusal as refusal:
        return [(round_title(entry), say.say_refusal(refusal))]


Facts = Iterable[tuple[str, str]] | Mapping[str, str]


def compared(old: Facts, new: Facts) -> list[str]:
    """The facts that differ, each with both its values."""
    old, new = dict(old), dict(new)
    labels = (label for label in old | new if old.get(label) != new.get(label))
    return [f"{label}: {old.get(label, '–')} → {new.get(label, '–')}" for label in labels]


def described(description: e.Description) -> list[tuple[str, str]]:
    return [
        (_("Date of play"), say.day(description.date)),
        (_("Title"), isolated(description.title) or "–"),
        (_("Note"), isolated(description.note) or "–"),
    ]


def before_the_round(evening: Evening, round_: Round) -> str:
    """What the table must know before it plays: cards to take out or put back, and a sold lead."""
    last, said = evening.last_round_id, []
    before = len(evening.round(last).seats) if last else CHAIRS
    if len(round_.seats) != before:
        cards = clauses.cards(REMOVED[evening.rules.removed])
        fewer = _("Take out: %(cards)s. Ten cards each.", cards=cards)
        more = _("Put back: %(cards)s. Eight cards each.", cards=cards)
        said.append(fewer if len(round_.seats) < before else more)
    if lead := round_.lead:
        name = say.short(lead.buyer)
        said.append(_("%(name)s bought the lead for %(price)s", name=name, price=lead.price) + ".")
    return " ".join(said)
