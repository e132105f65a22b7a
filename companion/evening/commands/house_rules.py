"""Changing the house rules, from some round on or from the start."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from companion.evening import events as e
from companion.evening import replanning, topics
from companion.evening.commands.base import Command, OnEntry
from companion.evening.events import Event, new_id
from companion.evening.state import Evening
from companion.evening.topics import RULES, Topic
from companion.rules.cards import deck_for
from companion.rules.entries import RuleChange
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal


def _place(evening: Evening, entry_id: str | None) -> int:
    return evening.order.index(evening.slot(entry_id).id) if entry_id else len(evening.order)


def _changes(evening: Evening, entry_ids: Sequence[str]) -> dict[str, RuleChange]:
    entries = ((i, evening.lines[i].entry) for i in entry_ids if i in evening.lines)
    return {i: entry for i, entry in entries if isinstance(entry, RuleChange)}


def rules_at(evening: Evening, since: str | None, without: str | None = None) -> HouseRules:
    """The rules of a round, or of the next one, if the change `without` had not been made."""
    rules = evening.first_rules
    for entry_id, change in _changes(evening, evening.order[: _place(evening, since)]).items():
        if entry_id != without:
            rules = rules.changed(change.rules)
    return rules


def first_round_under(evening: Evening, entry_id: str) -> str | None:
    later = evening.order[_place(evening, entry_id) :]
    return next((each for each in later if each in evening.numbers), None)


@dataclass(frozen=True)
class ChangeRules(Command):
    """All of `rules` hold in the round `since`, or from now on."""

    rules: HouseRules
    since: str | None = None

    depends_on = (RULES,)

    def decide(self, evening: Evening) -> list[Event]:
        place = _place(evening, self.since)
        if changed := self.rules.differing(rules_at(evening, self.since)):
            entered = e.Entered(id=new_id(), entry=RuleChange(changed), before=self.since)
            return [entered, *_overruled(_changes(evening, evening.order[place:]), changed)]
        earlier = list(_changes(evening, evening.order[:place]))
        if not self.since or not earlier:
            raise Refusal("no_change")
        # They hold there already, so the change that brought them is to start only there.
        return CorrectRuleChange(earlier[-1], self.rules, self.since).decide(evening)


def _overruled(later: Mapping[str, RuleChange], changed: Mapping[str, Any]) -> Iterator[Event]:
    """The events that take these rules out of later changes.

    A rule holds from its round on, so later changes of the same rule must give way.
    """
    for entry_id, change in later.items():
        kept = {key: value for key, value in change.rules.items() if key not in changed}
        if not kept:
            yield e.Voided(id=entry_id)
        elif kept != change.rules:
            yield e.Corrected(id=entry_id, entry=RuleChange(kept))


@dataclass(frozen=True)
class CorrectRuleChange(OnEntry):
    """Other values for a change, or another round for it to start with. Other changes stay."""

    rules: HouseRules
    since: str | None

    @property
    def depends_on(self) -> Sequence[Topic]:
        return RULES, topics.entry(self.entry_id)

    def decide(self, evening: Evening) -> list[Event]:
        if self.entry_id not in evening.lines:
            raise Refusal("void")
        moves = self.since != first_round_under(evening, self.entry_id)
        base = rules_at(evening, self.since if moves else self.entry_id, without=self.entry_id)
        change = RuleChange(self.rules.differing(base))
        if not moves and self.rules == evening.lines[self.entry_id].after.rules:
            raise Refusal("no_change")
        if not change.rules:
            return [e.Voided(id=self.entry_id)]
        if not moves:
            return [e.Corrected(id=self.entry_id, entry=change)]
        return [e.Entered(id=new_id(), entry=change, before=self.since), e.Voided(id=self.entry_id)]


@dataclass(frozen=True)
class CorrectFirstRules(Command):
    rules: HouseRules

    depends_on = (RULES,)

    def decide(self, evening: Evening) -> list[Event]:
        changed = self.rules.differing(evening.first_rules)
        if not changed:
            raise Refusal("no_change")
        return [e.RulesCorrected(rules=changed)]


@dataclass(frozen=True)
class ChangeRulebook(Command):
    """From the start, for a points game. The rounds played are settled again under it."""

    description: Mapping[str, Any]

    depends_on = (RULES,)

    def decide(self, evening: Evening) -> list[Event]:
        schedule, rules = (
            evening.start.schedule,
            evening.first_rules.with_rulebook(self.description),
        )
        if not schedule:
            raise Refusal("rulebook_misplaced")
        if rules == evening.first_rules:
            raise Refusal("no_change")
        rules.book.check_deck(deck_for(len(evening.seating.chairs), rules.removed))
        for entry_id, round_, _ in evening.rounds():
            if round_.contract not in rules.book.contracts:
                number = evening.numbers[entry_id]
                raise Refusal("contract_played", contract=round_.contract, number=number)
        gone = [
            i for i, x in evening.drafts.items() if x.round.contract not in rules.book.contracts
        ]
        return [
            e.RulesCorrected(rules={}, rulebook=rules.description),
            replanning.for_rules(evening, schedule, rules),
            *(e.Drafted(id=entry_id, draft=None) for entry_id in gone),
        ]
