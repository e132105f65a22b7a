"""Changing the house rules, from some round on or from the start."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.events import Event, new_id
from companion.evening.state import Evening
from companion.evening.topics import RULES
from companion.rules.entries import RuleChange
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class ChangeRules(Command):
    rules: HouseRules
    since: str | None = None  # A round's id, or from now on.

    depends_on = (RULES,)

    def decide(self, evening: Evening) -> list[Event]:
        changed = self.rules.differing(evening.rules)
        if self.since and not changed:  # The rules of now are to start earlier.
            changed = self.rules.differing(evening.standing_before(self.since).rules)
        if not changed:
            raise Refusal("no_change")
        entered = e.Entered(id=new_id(), entry=RuleChange(changed), before=self.since)
        return [entered, *(_overruled(evening, self.since, changed) if self.since else ())]


def _overruled(evening: Evening, since: str, changed: Mapping[str, Any]) -> Iterator[Event]:
    """A rule holds from its round on, so later changes of the same rule must give way."""
    for entry_id in evening.order[evening.order.index(since) :]:
        slot = evening.slots[entry_id]
        if isinstance(slot.entry, RuleChange) and not slot.voided:
            kept = {key: value for key, value in slot.entry.rules.items() if key not in changed}
            if not kept:
                yield e.Voided(id=entry_id)
            elif kept != slot.entry.rules:
                yield e.Corrected(id=entry_id, entry=RuleChange(kept))


@dataclass(frozen=True)
class CorrectFirstRules(Command):
    rules: HouseRules

    depends_on = (RULES,)

    def decide(self, evening: Evening) -> list[Event]:
        changed = self.rules.differing(evening.first_rules)
        if not changed:
            raise Refusal("no_change")
        return [e.RulesCorrected(rules=changed)]
