"""What a group itself records of money: payments for no one bill, netting, and accounts."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from companion.evening.events import PaymentUndone, new_id
from companion.groups import events as g
from companion.groups.commands.base import GroupCommand
from companion.groups.commands.members import check_member
from companion.groups.debts import Credit, Tab
from companion.groups.events import Denomination, GroupEvent, Member
from companion.groups.state import Group
from companion.groups.tabs import changes_to
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.money import check_amount
from companion.rules.accounts.payments import Payment, few_payments
from companion.rules.limits import LARGEST_PAYMENT
from companion.rules.refusal import Refusal

RECENT = timedelta(minutes=30)


def _tab(group: Group, account: Denomination) -> Tab:
    if account not in group.tabs:
        raise Refusal("not_due")
    return group.tabs[account]


@dataclass(frozen=True)
class RecordPayment(GroupCommand):
    account: Denomination
    payer: Member
    payee: Member
    amount: Decimal
    is_whole: bool = False  # It is meant as all that is owed, which must still be this.

    def repeats(self, group: Group) -> bool:
        tab, since = group.tabs[self.account], datetime.now(UTC) - RECENT
        this = self.payer, self.payee, tab.unit.to_coins(self.amount)
        made = (x for x in tab.between(self.payer, self.payee).items if isinstance(x, Credit))
        return not self.is_whole and any(x.at > since and x.payment == this for x in made)

    def decide(self, group: Group) -> list[GroupEvent]:
        tab = _tab(group, self.account)
        check_member(group, self.payer, self.payee)
        check_amount(self.amount, LARGEST_PAYMENT)
        if self.payer == self.payee:
            raise Refusal("same_member")
        if tab.unit.to_coins(self.amount) != tab.owed(self.payer, self.payee) and self.is_whole:
            raise Refusal("not_due")
        paid = g.DebtPaid(
            payment=new_id(),
            account=self.account,
            digits=tab.unit.digits,
            payer=self.payer,
            payee=self.payee,
            amount=self.amount,
        )
        return [paid]


def fewer_payments(tab: Tab) -> list[Payment]:
    """What the tab would ask for if netted across people, or the same if that saves nothing."""
    plan = few_payments(tab.balances)
    return plan if len(plan) < len(tab.due) else tab.due


@dataclass(frozen=True)
class Net(GroupCommand):
    account: Denomination
    changes: tuple[Payment, ...]  # As previewed.
    shown: tuple[Payment, ...]  # What was due then.

    def decide(self, group: Group) -> list[GroupEvent]:
        tab = _tab(group, self.account)
        if not self.changes or set(tab.due) != set(self.shown):
            raise Refusal("changed_meanwhile")
        moved = g.DebtsMoved(
            id=new_id(),
            why="netted",
            account=self.account,
            digits=tab.unit.digits,
            changes=self.changes,
        )
        return [moved]

    @classmethod
    def of(cls, account: Denomination, tab: Tab) -> "Net":
        return cls(account, changes_to(tab, fewer_payments(tab)), tuple(tab.due))


@dataclass(frozen=True)
class UndoEntry(GroupCommand):
    """Take back a payment or a netting."""

    entry: str

    def decide(self, group: Group) -> list[GroupEvent]:
        event = group.entries[self.entry].event if self.entry in group.entries else None
        if not event or (isinstance(event, g.DebtsMoved) and event.why != "netted"):
            raise Refusal("undone_already")
        return [PaymentUndone(payment=self.entry)]


@dataclass(frozen=True)
class SetPayTo(GroupCommand):
    member: Member
    pay_to: PayTo
    may_replace_any: bool = False  # Else only an account that the same phone gave.

    def decide(self, group: Group) -> list[GroupEvent]:
        check_member(group, self.member)
        old = group.pay_notes.get(self.member, PayTo())
        if old == self.pay_to:
            return []
        if not (self.may_replace_any or may_replace(old, self.pay_to.giver)):
            raise Refusal("not_your_account")
        # The group's link may mend it, and its owner still can afterwards.
        giver = old.giver if old and self.pay_to.iban == old.iban else self.pay_to.giver
        return [g.PayToSet(member=self.member, **replace(self.pay_to, giver=giver).details())]


def may_replace(old: PayTo, giver: str) -> bool:
    return not old or old.giver == giver
