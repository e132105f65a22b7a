"""Paying up after a session."""

from decimal import Decimal

import pytest

from companion.evening import events as e
from companion.evening.reports.debts import debts_of
from companion.rules.accounts.money import Rate
from companion.rules.entries import Adjustment
from companion.rules.refusal import Refusal
from tests.evening.memory import InMemory

EUR = Rate("EUR", Decimal("0.05"), 2)
PLAN = [("c", "a", 125), ("d", "b", 50), ("d", "a", 25)]


def closed(amounts, **start):
    table = InMemory(**start)
    table.enter(Adjustment(dict(zip("abcd", amounts, strict=True)), "the evening"))
    table.do(e.Closed())
    return table


def paid(payer, payee, amount):
    return e.Paid(payment="p1", payer=payer, payee=payee, amount=Decimal(amount))


def test_a_payment_shortens_only_its_own_line_and_can_be_undone():
    table = closed([30, 10, -25, -15], rate=EUR)
    assert debts_of(table.evening).due == PLAN
    table.do(paid("c", "a", "1.20"))
    assert debts_of(table.evening).due == [("c", "a", 5), *PLAN[1:]]
    assert "is fixed" in table.refusal(e.RateSet(rate=None))
    table.do(e.PaymentUndone(payment="p1"))
    assert debts_of(table.evening).due == PLAN


@pytest.mark.parametrize(
    ("payer", "amount", "cause"),
    [("c", "1.26", "more_than_owed"), ("b", "1", "not_due"), ("c", "0.001", "decimal")],
)
def test_only_what_is_due_can_be_paid(payer, amount, cause):
    debts = debts_of(closed([30, 10, -25, -15], rate=EUR).evening)
    debts.check_payment("c", "a", Decimal("1.25"))
    with pytest.raises(Refusal, match=cause):
        debts.check_payment(payer, "a", Decimal(amount))
