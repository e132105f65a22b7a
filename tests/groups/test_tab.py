"""One ledger of debts."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from companion.evening import events as e
from companion.evening.reports.outline import Outline
from companion.evening.topics import Seen
from companion.groups.commands.base import StoreLinks
from companion.groups.commands.members import Merge
from companion.groups.commands.paying import MarkPaidOnTab
from companion.groups.events import Merged, TabPaid
from companion.groups.state import Group
from companion.rules.accounts import payments
from companion.rules.accounts.money import Rate
from companion.rules.entries import Adjustment
from companion.rules.refusal import Refusal
from tests.evening.memory import InMemory, big, logged

EUR = Rate("EUR", Decimal("0.05"), 2)
USUAL = ["Anna", "Béla", "Cyril", "Dóra"]


def closed(amounts, names=USUAL, **start):
    table = InMemory(size=len(amounts), names=names, **start)
    table.enter(Adjustment(dict(zip("abcdefgh", amounts, strict=False)), "the evening"))
    table.do(e.Closed())
    return table


def group_of(*tables, log=()):
    outlines = {str(n): Outline.of(table.evening) for n, table in enumerate(tables)}
    return Group.replay(log, outlines, {})


def older(*events):
    return [logged(event, seq) for seq, event in enumerate(events, 1)]


def due(group, account="slovak"):
    lines = group.ledger.tabs[account].debts.due
    return [(group.names[payer], group.names[payee], coins) for payer, payee, coins in lines]


def member(group, name):
    return next(each for each, label in group.names.items() if label == name)


def pay(group, payer, payee, chips, session=None):
    people = member(group, payer), member(group, payee)
    command = MarkPaidOnTab("slovak", *people, Decimal(chips), session)
    return command.carry_out(group, Seen(again=True))[0]


def test_the_tab_nets_closed_sessions_by_currency():
    unfinished = InMemory(rate=EUR)
    unfinished.play(**big("c"))
    group = group_of(
        closed([10, -10, 0, 0], rate=EUR),
        closed([-1, 1, 0, 0], rate=replace(EUR, chip=Decimal("0.2"))),
        closed([0, 0, 4, -4]),
        unfinished,
    )
    assert list(group.ledger.tabs) == ["EUR", "slovak"]
    assert (due(group, "EUR"), due(group)) == ([("Béla", "Anna", 30)], [("Dóra", "Cyril", 4)])


def test_debts_that_cancel_are_set_off_on_both_summaries():
    ledger = group_of(closed([10, -10, 0, 0]), closed([-4, 4, 0, 0])).ledger
    first, second = ledger.debts_in("0"), ledger.debts_in("1")
    assert (first.due, first.on_tab) == ([("b", "a", 6)], {"a": 4, "b": -4})
    assert (second.due, second.on_tab) == ([], {"a": -4, "b": 4})


def test_the_tab_pays_the_oldest_evening_first_and_a_summary_its_own():
    group = group_of(closed([10, -10, 0, 0]), closed([5, -5, 0, 0]))
    for session, left in [(None, [7, 5]), ("1", [10, 2])]:
        ledger = pay(group, "Béla", "Anna", 3, session).ledger
        assert [ledger.debts_in(each).owed("b", "a") for each in "01"] == left


def test_a_payment_on_the_tab_is_listed_on_each_evening_that_it_paid_for():
    group = group_of(closed([10, -10, 0, 0]), closed([5, -5, 0, 0]))
    for session, parts in [(None, [10, 2]), ("1", [7, 5])]:
        ledger = pay(group, "Béla", "Anna", 12, session).ledger
        for debts, coins in zip(map(ledger.debts_in, "01"), parts, strict=True):
            assert [(x.payment, x.is_part) for x in debts.made] == [(("b", "a", coins), True)]
            assert debts.on_tab == {}


def test_a_payment_between_two_who_turn_out_to_be_one_is_not_told_to_a_session():
    group = group_of(closed([9, -9, 0, 0]), closed([9, -9, 0], ["Bela", "Anna", "Emil"]))
    group = pay(group, "Béla", "Bela", 9)
    merge = Merge(member(group, "Bela"), member(group, "Béla"))
    ledger = merge.carry_out(group, Seen())[0].ledger
    assert ledger.debts_in("0").made == []
    assert [(x.payer, x.payee, x.amount) for x in ledger.settled_here("0")] == [("b", "a", 9)]


def test_a_summary_that_is_out_of_date_does_not_pay_for_another_evening():
    group = pay(group_of(closed([5, -5, 0, 0]), closed([9, -9, 0, 0])), "Béla", "Anna", 5)
    with pytest.raises(Refusal, match="not_due"):
        pay(group, "Béla", "Anna", 5, "0")


def test_a_correction_after_paying_puts_the_difference_on_that_summary():
    table, later = closed([10, -10, 0, 0]), closed([0, 0, 1, -1])
    log = pay(group_of(table, later), "Béla", "Anna", 10).log
    table.do(e.Corrected(id="r1", entry=Adjustment({"a": 7, "b": -7}, "recounted")))
    assert group_of(table, later, log=log).ledger.debts_in("0").due == [("a", "b", 3)]


@pytest.mark.parametrize("name", ["Béla K", "BÉLA"])
def test_a_player_who_is_renamed_stays_the_member_who_paid(name):
    table = closed([10, -10, 0, 0])
    log = pay(group_of(table), "Béla", "Anna", 10).log
    table.do(e.Named(player="b", name=name))
    group = group_of(table, log=log)
    assert (due(group), list(group.names.values())) == ([], ["Anna", name, "Cyril", "Dóra"])


def test_a_slip_of_a_name_that_is_put_right_takes_its_payments_along():
    first, second = closed([0, 0, 1, -1]), closed([5, -5, 0, 0], ["Anna", "Bla", "Cyril", "Dóra"])
    log = pay(group_of(first, second), "Bla", "Anna", 5).log
    second.do(e.Named(player="b", name="Béla"))
    group = group_of(first, second, log=log)
    assert (due(group), list(group.names.values())) == ([("Dóra", "Cyril", 1)], USUAL)


def test_the_wrong_member_at_a_table_is_replaced_there_alone():
    first, second = (
        closed([0, 3, -3, 0]),
        closed([0, 0, 0, 1], ["Anna", "Emil", "Cyril", "Dóra"], game="hungarian"),
    )
    third = closed([5, -5, 0, 0])
    log = pay(group_of(first, second, third), "Béla", "Anna", 2, "2").log
    third.do(e.Named(player="b", name="Emil"))
    assert sorted(due(group_of(first, second, third, log=log))) == [
        ("Cyril", "Béla", 3),
        ("Emil", "Anna", 3),
    ]


def test_older_merges_and_payments_by_name_come_to_the_same_debts():
    tables = closed([5, -5, 0, 0]), closed([2, -2, 0, 0], ["ANNA", "Bela", "Cyril", "Dóra"])
    paid = TabPaid(payment="t", account="slovak", digits=0, payer="Bela", payee="Anna", amount=1)
    log = older(paid, Merged(spelling="Bela", into="Béla"))
    group = group_of(*tables, log=log)
    assert due(group) == [("Béla", "Anna", 6)]
    stored = StoreLinks().carry_out(group, Seen())[0]
    assert (due(stored), stored.unstored) == (due(group), [])
    parted = group_of(
        *tables, log=older(*(x.event for x in log), Merged(spelling="Bela", into=None))
    )
    assert sorted(due(parted)) == [("Bela", "Anna", 1), ("Béla", "Anna", 5)]
    with pytest.raises(Refusal, match="played_together"):
        Merge(member(parted, "Bela"), member(parted, "Anna")).decide(parted)


def test_a_small_group_pays_in_the_fewest_payments_even_across_evenings():
    group = group_of(closed([7, -7, 0, 0]), closed([-7, 0, 7], ["Anna", "Dóra", "Emil"]))
    assert due(group) == [("Béla", "Emil", 7)]
    assert group.ledger.tabs["slovak"].debts.is_fewest


def test_a_club_pays_table_by_table_with_no_long_search(monkeypatch):
    random, searched, split = Random(1), [], payments._split
    monkeypatch.setattr(payments, "_split", lambda x: searched.append(len(x)) or split(x))
    tables = []
    for names in (range(6), range(6, 12), range(12, 17)):
        amounts = [random.randrange(100, 999) * (-1) ** n for n in names[1:]]
        tables.append(closed([-sum(amounts), *amounts], [f"Member {n}" for n in names]))
    group = group_of(*tables)
    assert not group.ledger.tabs["slovak"].debts.is_fewest
    others = [group.ledger.debts_in(each).due for each in "01"]
    for payer, payee, chips in group.ledger.debts_in("2").due:
        names = tables[2].evening.names
        group = pay(group, names[payer], names[payee], chips, "2")
    assert [group.ledger.debts_in(each).due for each in "012"] == [*others, []]
    assert max(searched) <= payments.MOST_FOR_QUICK_SEARCH
