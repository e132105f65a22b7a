"""A command that puts rounds under other rules, with the facts that they then need."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from companion.evening import drafting, fold, topics
from companion.evening import events as e
from companion.evening.admission import as_if_stored
from companion.evening.commands.base import Command
from companion.evening.effects import effect
from companion.evening.events import IN_PLAY, Draft, Event
from companion.evening.reports.claims import with_claims_rejudged
from companion.evening.state import Evening
from companion.evening.topics import Seen, Topic
from companion.rules.context import RoundContext
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Round, RuleChange, Tally
from companion.rules.missing_answers import known_answers, refitted
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Gap:
    """A round that doesn't say all that its rules ask."""

    entry_id: str
    context: RoundContext
    known: Tally


@dataclass(frozen=True)
class WithFacts(Command):
    command: Command
    completed: Mapping[str, Round] = field(default_factory=dict)  # For each gap's entry.

    @property
    def depends_on(self) -> Sequence[Topic]:
        return [topics.entry(entry_id) for entry_id in self.completed]

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        self.command.check_fresh(evening, seen)
        super().check_fresh(evening, seen)

    def gaps(self, evening: Evening, seen: Seen) -> list[Gap]:
        self.check_fresh(evening, seen)
        gaps = []
        for entry_id, context in _unsettled(evening, self.command.decide(evening)):
            if not refitted(context):
                line = evening.lines.get(entry_id)
                said = line.progress if line and line.entry == context.round else None
                gaps.append(
                    Gap(entry_id, context, known_answers(context, said.tally if said else {}))
                )
        asked = {gap.entry_id: gap.context.round for gap in gaps}
        WithFacts(self.command, asked).check_fresh(evening, seen)
        return gaps

    def decide(self, evening: Evening) -> list[Event]:
        events = self.command.decide(evening)
        for entry_id, context in _unsettled(evening, events):
            round_ = refitted(context) or self.completed.get(entry_id)
            if round_ and round_ != context.round:
                events.append(e.Corrected(id=entry_id, entry=round_))
        return with_claims_rejudged(evening, [*events, *_drafts_refitted(evening, events)])


def _unsettled(evening: Evening, events: Sequence[Event]) -> list[tuple[str, RoundContext]]:
    """The rounds that the events alter or put under other rules. The ledger might refuse them."""
    after = evening.copy()
    for logged in fold.stamped(events, evening.version):
        effect(logged.event, after, logged)
    rules, rounds = after.first_rules, []
    for slot in (after.slots[entry_id] for entry_id in after.order):
        line = evening.lines.get(slot.id)
        if slot.voided:
            continue
        if isinstance(slot.entry, RuleChange):
            rules = rules.changed(slot.entry.rules)
        as_it_was = line and (line.entry, line.before.rules) == (slot.entry, rules)
        if isinstance(slot.entry, Round) and not as_it_was:
            rounds.append((slot.id, RoundContext(slot.entry, rules)))
    return rounds


def _drafts_refitted(evening: Evening, events: Sequence[Event]) -> Iterator[Event]:
    """Drop the taps that don't fit the new rules. The round is then told by its tally."""
    if not evening.drafts:
        return
    without_drafts = evening.copy()
    without_drafts.drafts.clear()
    after = as_if_stored(without_drafts, events)
    for entry_id, draft in evening.drafts.items():
        old, new = (each.context(draft.round, entry_id) for each in (evening, after))
        is_gone = draft.round.contract not in new.rules.book.contracts
        if old.rules == new.rules or is_gone or not draft.has_taps:
            continue
        afresh = None if entry_id != IN_PLAY else Draft(draft.round.unplayed_yet())
        try:
            goes_on = drafting.advanced(after, draft, entry_id)
        except Refusal:
            goes_on = None
        if goes_on is None or _lacks_ticks(old, new):
            yield e.Drafted(id=entry_id, draft=afresh)
        elif not evening.closed:
            yield from (event for event in goes_on if isinstance(event, e.Entered))


def _lacks_ticks(old: RoundContext, new: RoundContext) -> bool:
    """Whether its tricks lack cards that count now, but didn't when they were recorded."""
    was, now = old.contract, new.contract
    if not (old.round.tricks and isinstance(was, TrickContract) and isinstance(now, TrickContract)):
        return False
    return not now.counting_cards(new) <= was.counting_cards(old)
