"""Paying up after a session, and a group's running tab."""

from dataclasses import replace
from decimal import Decimal

import pytest

from companion.evening import events as e
from companion.evening.debts import debts_of
from companion.evening.outline import Outline
from companion.groups.commands import Merge
from companion.groups.events import Merged, TabPaid
from companion.groups.state import Group
from companion.rules.accounts.money import Rate
from companion.rules.entries import Adjustment
from companion.rules.refusal import Refusal
from tests.evening.memory import InMemory, big, logged

EUR = Rate("EUR", Decimal("0.05"), 2)
PLAN = [("c", "a", 125), ("d", "b", 50), ("d", "a", 25)]


def closed(amounts, **start):
    table = InMemory(**start)
    table.enter(Adjustment(dict(zip("abcd", amounts, strict=True)), "the evening"))
    table.do(e.Closed())
    return table


def paid(payer, payee, amount):
    return e.Paid(payment="p1", payer=payer, payee=payee, amount=Decimal(amount))


def group_of(*tables, events=()):
    log = [logged(event, seq) for seq, event in enumerate(events, 1)]
    return Group.replay(log, {str(n): Outline.of(table.evening) for n, table in enumerate(tables)})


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


def test_a_correction_after_paying_puts_the_difference_on_the_tab():
    table = closed([10, -10, 0, 0])
    table.do(paid("b", "a", 10))
    assert group_of(table).tab["slovak"].due == []
    table.do(e.Corrected(id="r1", entry=Adjustment({"a": 7, "b": -7}, "recounted")))
    assert group_of(table).tab["slovak"].due == [("anna", "béla", 3)]


def test_the_tab_nets_closed_sessions_by_currency():
    unfinished = InMemory(rate=EUR)
    unfinished.play(**big("c"))
    tables = [
        closed([10, -10, 0, 0], rate=EUR),
        closed([-1, 1, 0, 0], rate=replace(EUR, chip=Decimal("0.2"))),
        closed([0, 0, 4, -4]),
        closed([1, 0, 0, 0], game="hungarian"),
        unfinished,
    ]
    tab = group_of(*tables).tab
    assert list(tab) == ["EUR", "slovak", "hungarian"]
    assert (tab["EUR"].due, tab["slovak"].due) == ([("béla", "anna", 30)], [("dóra", "cyril", 4)])

    payment = TabPaid(
        payment="t1", account="EUR", digits=2, payer="Béla", payee="Anna", amount=Decimal("0.3")
    )
    cleared = group_of(*tables, events=[payment])
    assert cleared.tab["EUR"].due == []
    assert [cleared.paid_on_tab_since(Outline.of(table.evening)) for table in tables[1:3]] == [
        True,
        False,
    ]
    undone = group_of(*tables, events=[payment, e.PaymentUndone(payment="t1")])
    assert undone.tab["EUR"].due == tab["EUR"].due


def test_two_spellings_are_merged_and_parted_again():
    tables = closed([5, -5, 0, 0]), closed([2, -2, 0, 0], names=["ANNA", "Bela", "Cyril", "Dóra"])
    tables[0].do(e.Reopened())
    tables[0].play(**big("a"))
    apart = group_of(*tables)
    assert list(apart.names) == ["anna", "béla", "cyril", "dóra", "bela"]
    merge = Merge("bela", "béla").decide(apart)
    merged = group_of(*tables, events=[merge])
    assert merged.tab["slovak"].outstanding == {"anna": 67, "béla": -27, "cyril": -20, "dóra": -20}
    standings = merged.standings(merged.counted("slovak", 2024).values())
    assert [(m, r.evenings, r.wins, r.chips) for m, r in standings[::3]] == [
        ("anna", 2, 1, 67),
        ("béla", 2, 0, -27),
    ]
    assert (
        group_of(*tables, events=[merge, Merged(spelling="Bela", into=None)]).names == apart.names
    )
    with pytest.raises(Refusal, match="played_together"):
        Merge("bela", "anna").decide(apart)
