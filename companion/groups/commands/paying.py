"""Payments on the tab, whichever page they are marked on."""

from dataclasses import asdict, dataclass
from datetime import UTC, datetime, timedelta
from decimal import Decimal

from companion.evening.events import PaymentUndone, new_id
from companion.groups.commands.base import GroupCommand
from companion.groups.events import DebtPaid, Denomination, GroupEvent, Member, PayToSet, SessionId
from companion.groups.state import Group
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.payments import Payment
from companion.rules.refusal import Refusal

RECENT = timedelta(minutes=30)


@dataclass(frozen=True)
class MarkPaidOnTab(GroupCommand):
    denomination: Denomination
    payer: Member
    payee: Member
    amount: Decimal
    session: SessionId | None = None  # On whose summary.

    def repeats(self, group: Group) -> bool:
        tab, since = group.ledger.tabs[self.denomination], datetime.now(UTC) - RECENT
        this = self.payer, self.payee, tab.unit.to_coins(self.amount)
        return any(each.made.at > since and each.made.payment == this for each in tab.paid)

    def decide(self, group: Group) -> list[GroupEvent]:
        if (tab := group.ledger.tabs.get(self.denomination)) is None:
            raise Refusal("not_due")
        tab.debts.check_payment(self.payer, self.payee, self.amount)
        due = tab.due_from(self.session) if self.session else ()
        part = sum(each.amount for each in due if each[:2] == (self.payer, self.payee))
        if self.session and not part:  # What the two still owe is from another evening.
            raise Refusal("not_due")
        payment = Payment(self.payer, self.payee, tab.unit.to_coins(self.amount))
        covered = tab.covered_by(payment, self.session)
        paid = DebtPaid(
            payment=new_id(),
            account=self.denomination,
            digits=tab.unit.digits,
            payer=self.payer,
            payee=self.payee,
            amount=self.amount,
            session=self.session,
            part=min(self.amount, tab.unit.from_coins(part)),
            covered={session: tab.unit.from_coins(x) for session, x in covered.items()},
        )
        return [paid]


@dataclass(frozen=True)
class UnmarkPaidOnTab(GroupCommand):
    payment: str

    def decide(self, group: Group) -> list[GroupEvent]:
        if self.payment not in group.payments:
            raise Refusal("undone_already")
        return [PaymentUndone(payment=self.payment)]


@dataclass(frozen=True)
class SetPayTo(GroupCommand):
    member: Member
    pay_to: PayTo

    def decide(self, group: Group) -> list[GroupEvent]:
        if self.member not in group.roster.people:
            raise Refusal("not_a_member")
        return [PayToSet(member=self.member, **asdict(self.pay_to))]
