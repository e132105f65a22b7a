"""An evening's bills."""

from decimal import Decimal

from companion.evening import events as e
from companion.evening.commands.adjustments import CorrectAdjustment
from companion.evening.commands.settling import SetRate
from companion.evening.reports.bills import billing_of
from companion.rules.accounts.money import Rate
from companion.rules.entries import Adjustment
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


def bills(table):
    return billing_of(table.evening).bills


def test_paying_and_taking_it_back_changes_no_bill():
    table = closed([30, 10, -25, -15], rate=EUR)
    for event in paid("c", "a", "1.20"), e.PaymentUndone(payment="p1"):
        table.do(event)
        assert bills(table) == PLAN


def test_what_was_paid_stays_a_paid_bill_through_a_correction():
    table = closed([10, -10, 0, 0])
    table.do(paid("b", "a", 10))
    change = table.run(CorrectAdjustment("r1", {"b": -10, "c": 10}, "It was Cyril"))
    assert bills(table) == [("b", "a", 10), ("a", "c", 10)]
    assert change.bills == [("a", "c", 0, 10)]
    table.do(e.PaymentUndone(payment="p1"))
    assert bills(table) == [("b", "a", 10), ("a", "c", 10)]


def test_a_paid_evening_can_be_repriced_in_its_own_currency_alone():
    table = closed([10, -10, 0, 0], rate=EUR)
    table.do(paid("b", "a", "0.50"))
    assert "another currency" in table.refusal(e.RateSet(rate=None))
    change = table.run(SetRate(Rate("EUR", Decimal("0.10"), 2)))
    assert change.bills == [("b", "a", 50, 100)]
