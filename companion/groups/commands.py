"""Everything that can be done to a group."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from companion.evening.commands.base import Repeated
from companion.evening.events import Logged, PaymentUndone, new_id
from companion.evening.topics import Seen
from companion.groups.events import (
    Denomination,
    GroupEvent,
    GroupLinkReplaced,
    GroupNamed,
    Merged,
    TabPaid,
)
from companion.groups.state import Group, Member
from companion.rules.entries import Player
from companion.rules.refusal import Refusal

RECENT = timedelta(minutes=30)


class GroupCommand(ABC):
    @abstractmethod
    def decide(self, group: Group) -> GroupEvent: ...

    def repeats(self, group: Group) -> bool:
        """For a command that can rightly be given twice: whether it has just been."""
        return False

    def carry_out(
        self, group: Group, seen: Seen, by: Player | None = None
    ) -> tuple[Group, list[Logged[GroupEvent]]]:
        history = [Logged(self.decide(group), len(group.log) + 1, datetime.now(UTC))]
        if not seen.again and self.repeats(group):
            raise Repeated(())
        return Group.replay([*group.log, *history], group.evenings), history


@dataclass(frozen=True)
class RenameGroup(GroupCommand):
    name: str

    def decide(self, group: Group) -> GroupEvent:
        return GroupNamed(name=self.name)


@dataclass(frozen=True)
class Merge(GroupCommand):
    spelling: Member
    into: Member

    def decide(self, group: Group) -> GroupEvent:
        both = {self.spelling, self.into}
        if len(both & set(group.names)) < 2:
            raise Refusal("same_member")
        if any(both <= set(group.members_of(each).values()) for each in group.evenings.values()):
            raise Refusal("played_together")
        return Merged(spelling=group.names[self.spelling], into=group.names[self.into])


@dataclass(frozen=True)
class Unmerge(GroupCommand):
    spelling: Member

    def decide(self, group: Group) -> GroupEvent:
        if self.spelling not in group.merges:
            raise Refusal("undone_already")
        return Merged(spelling=group.merges[self.spelling].spelling, into=None)


@dataclass(frozen=True)
class MarkPaidOnTab(GroupCommand):
    denomination: Denomination
    payer: Member
    payee: Member
    amount: Decimal

    def repeats(self, group: Group) -> bool:
        since = datetime.now(UTC) - RECENT
        recent = (each.event for each in group.payments.values() if each.at > since)
        return any(
            self == MarkPaidOnTab(p.account, group.member(p.payer), group.member(p.payee), p.amount)
            for p in recent
        )

    def decide(self, group: Group) -> GroupEvent:
        if (debts := group.tab.get(self.denomination)) is None:
            raise Refusal("not_due")
        debts.check_payment(self.payer, self.payee, self.amount)
        return TabPaid(
            payment=new_id(),
            account=self.denomination,
            digits=debts.unit.digits,
            payer=group.names[self.payer],
            payee=group.names[self.payee],
            amount=self.amount,
        )


@dataclass(frozen=True)
class UnmarkPaidOnTab(GroupCommand):
    payment: str

    def decide(self, group: Group) -> GroupEvent:
        if self.payment not in group.payments:
            raise Refusal("undone_already")
        return PaymentUndone(payment=self.payment)


@dataclass(frozen=True)
class ReplaceGroupLink(GroupCommand):
    def decide(self, group: Group) -> GroupEvent:
        return GroupLinkReplaced()
