"""Settling up: who still owes whom, in chips or money."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property

from companion.evening.outline import Outline
from companion.evening.state import Evening
from companion.rules.accounts.money import CHIPS, Unit, check_amount
from companion.rules.accounts.payments import Payment, after_payments, still_to_pay
from companion.rules.limits import LARGEST_PAYMENT
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Made:
    id: str
    payment: Payment
    at: datetime


@dataclass(frozen=True)
class Debts:
    """Amounts are in the unit's smallest coin."""

    unit: Unit
    balances: Mapping[str, int]
    made: Sequence[Made]
    scored_on: datetime

    @cached_property
    def outstanding(self) -> dict[str, int]:
        return after_payments(self.balances, [each.payment for each in self.made])

    @cached_property
    def due(self) -> list[Payment]:
        # The plan is drawn up anew when a score changes, and holds while people pay.
        earlier = [each.payment for each in self.made if each.at < self.scored_on]
        later = [each.payment for each in self.made if each.at >= self.scored_on]
        return still_to_pay(after_payments(self.balances, earlier), later)

    def check_payment(self, payer: str, payee: str, amount: Decimal) -> None:
        check_amount(amount, LARGEST_PAYMENT)
        owed = next((p.amount for p in self.due if (p.payer, p.payee) == (payer, payee)), 0)
        if not owed:
            raise Refusal("not_due")
        if self.unit.to_coins(amount) > owed:
            raise Refusal("more_than_owed")


def debts_of(evening: Evening | Outline) -> Debts:
    """With any pot shared out, as closing does."""
    chips, rate = evening.as_if_closed.balances, evening.rate
    unit = rate.unit if rate else CHIPS
    made = [
        Made(
            i,
            Payment(paid.event.payer, paid.event.payee, unit.to_coins(paid.event.amount)),
            paid.at,
        )
        for i, paid in evening.payments.items()
    ]
    return Debts(unit, rate.coins(chips) if rate else chips, made, evening.scored_on)
