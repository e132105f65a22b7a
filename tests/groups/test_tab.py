"""What two members owe each other, and which member has which seat."""

from decimal import Decimal

import pytest

from companion.evening import events as e
from companion.evening.reports.outline import Outline
from companion.evening.topics import Seen
from companion.groups import events as g
from companion.groups.commands.base import StoreImplied
from companion.groups.commands.members import AddMembers, Merge, RenameMember, Retire
from companion.groups.commands.paying import Net, RecordPayment, UndoEntry
from companion.groups.played import counted
from companion.groups.state import Group
from companion.rules.accounts.money import Rate
from companion.rules.entries import Adjustment
from companion.rules.limits import MOST_MEMBERS
from companion.rules.refusal import Refusal
from tests.evening.memory import NAMES, InMemory, big, logged

USUAL = NAMES[:4]


def closed(amounts, names=USUAL, **start):
    table = InMemory(size=len(amounts), names=names, **start)
    table.enter(Adjustment(dict(zip("abcdefgh", amounts, strict=False)), "the evening"))
    table.do(e.Closed())
    return table


def group_of(*tables, log=()):
    evenings = {str(n): Outline.of(table.evening) for n, table in enumerate(tables)}
    return Group.replay(log, evenings, {})


def run(group, command):
    return command.carry_out(group, Seen(again=True))[0]


def stored(*tables):
    return run(group_of(*tables), StoreImplied()).log


def older(*events):
    """A log from before revision 0004, as that leaves it."""
    return [logged(event, seq) for seq, event in enumerate([*events, g.Upgraded()], 1)]


def due(group, account="slovak"):
    return sorted((group.names[a], group.names[b], n) for a, b, n in group.tabs[account].due)


def still_open(group, session):
    return [(*bill.players, bill.open) for bill in group.tab_of(session).bills_of(session)]


def pay(group, payer, payee, chips):
    two = map(group.roster.named, (payer, payee))
    return run(group, RecordPayment("slovak", *two, Decimal(chips)))


def test_no_two_denominations_are_added_up():
    cents, mills = (Rate("EUR", Decimal("0.05"), digits) for digits in (2, 3))
    tables = (closed([10, -10, 0, 0], rate=rate) for rate in (cents, mills, None))
    group = group_of(*tables, InMemory())
    assert (due(group, "EUR"), due(group)) == ([("Béla", "Anna", 1000)], [("Béla", "Anna", 10)])


def test_nobody_is_sent_to_someone_from_another_evening():
    group = group_of(closed([7, -7, 0, 0]), closed([-7, 0, 7], ["Anna", "Dóra", "Emil"]))
    assert due(group) == [("Anna", "Emil", 7), ("Béla", "Anna", 7)]


def test_opposite_debts_between_the_same_two_are_set_off():
    group = group_of(closed([5, -5, 0, 0]), closed([-8, 8, 0, 0]))
    assert due(group) == [("Anna", "Béla", 3)]
    assert (still_open(group, "0"), still_open(group, "1")) == ([("b", "a", 0)], [("a", "b", 3)])


def test_a_payment_on_the_tab_covers_the_oldest_bill_first():
    group = pay(group_of(closed([5, -5, 0, 0]), closed([9, -9, 0, 0])), "Béla", "Anna", 6)
    assert (still_open(group, "0"), still_open(group, "1")) == ([("b", "a", 0)], [("b", "a", 8)])


def test_a_payment_that_no_bill_asks_for_is_owed_back():
    group = pay(group_of(closed([5, -5, 0, 0])), "Cyril", "Dóra", 3)
    assert due(pay(group, "Béla", "Anna", 7)) == [("Anna", "Béla", 2), ("Dóra", "Cyril", 3)]


def test_netting_explains_itself_on_each_bill_and_can_be_undone():
    before = group_of(closed([7, -7, 0, 0]), closed([-7, 0, 7, 0]))
    group = run(before, Net.of("slovak", before.tabs["slovak"]))
    assert due(group) == [("Béla", "Cyril", 7)]
    for session in "01":
        (bill,) = group.tab_of(session).bills_of(session)
        assert (bill.open, [credit.why for credit, _ in bill.covers]) == (0, ["netted"])
    assert due(run(group, UndoEntry(*group.entries))) == due(before)
    with pytest.raises(Refusal, match="changed_meanwhile"):
        run(pay(before, "Béla", "Anna", 1), Net.of("slovak", before.tabs["slovak"]))


def test_no_change_of_name_moves_a_seat():
    first, second = closed([10, -10, 0, 0]), closed([0, 0, 0, 0], ["Anna", "Emil", "Cyril", "Dóra"])
    log = stored(first, second)
    first.do(e.Named(player="b", name="Emil"))
    assert due(group_of(first, second, log=log)) == [("Béla", "Anna", 10)]


def test_a_guest_under_a_members_former_name_is_someone_else():
    first = closed([1, -1, 0, 0])
    group = group_of(first)
    log = run(group, RenameMember(group.roster.named("Anna"), "Anna K.")).log
    second = closed([20, -6, -14], ["Anna K.", "Anna", "Cyril"])
    assert ("Anna", "Anna K.", 6) in due(group_of(first, second, log=log))


def test_an_older_group_that_held_two_seats_as_one_member_opens_with_them_apart():
    table = closed([-6, 20, -14], ["Anna", "Anna K.", "Cyril"])
    log = older(g.MemberAdded(member="m", name="Anna"), g.MemberRenamed(member="m", name="Anna K."))
    group = group_of(table, log=log)
    assert due(group) == [("Anna", "Anna K.", 6), ("Cyril", "Anna K.", 14)]
    assert group.members_of("0")["b"] == "m"


def test_an_older_group_that_was_settled_by_netting_stays_settled():
    tables = closed([7, -7, 0, 0]), closed([-7, 0, 7, 0])
    paid = g.TabPaid(payment="t", account="slovak", digits=0, payer="Béla", payee="Cyril", amount=7)
    group = run(group_of(*tables, log=older(paid)), StoreImplied())
    assert (due(group), group.unstored, still_open(group, "0")) == ([], [], [("b", "a", 0)])
    later = closed([0, 2, 0, -2]), closed([2, -2, 0, 0])
    assert due(group_of(*tables, *later, log=group.log)) == [
        ("Béla", "Anna", 2),
        ("Dóra", "Béla", 2),
    ]


def test_older_merges_and_payments_by_name_come_to_the_same_debts():
    tables = closed([5, -5, 0, 0]), closed([2, -2, 0, 0], ["ANNA", "Bela", "Cyril", "Dóra"])
    paid = g.TabPaid(payment="t", account="slovak", digits=0, payer="Bela", payee="Anna", amount=1)
    group = group_of(*tables, log=older(paid, g.Merged(spelling="Bela", into="Béla")))
    assert due(group) == [("Béla", "Anna", 6)]
    with pytest.raises(Refusal, match="played_together"):
        Merge(*map(group.roster.named, ("Béla", "Anna"))).decide(group)


def test_an_older_rename_that_named_another_member_still_moves_that_seat():
    first, second = closed([0, 0, 1, -1]), closed([5, -5, 0, 0], ["Anna", "Bla", "Cyril", "Dóra"])
    log = older(*(each.event for each in stored(first, second)))
    second.do(e.Named(player="b", name="Béla"))
    assert ("Béla", "Anna", 5) in due(group_of(first, second, log=log))


def test_what_an_older_group_kept_of_a_session_that_left_still_counts():
    members = [g.MemberAdded(member=name, name=name) for name in USUAL]
    kept = g.BalancesKept(account="slovak", digits=0, balances={"Cyril": 4, "Dóra": -4})
    assert due(group_of(log=older(*members, kept))) == [("Dóra", "Cyril", 4)]


def test_only_evenings_with_a_result_count_and_only_those_who_played():
    empty, five = InMemory(), InMemory(size=5)
    five.play(**big("a"))
    for table in (empty, five):
        table.do(e.Closed())
    group = group_of(empty, five)
    (played,) = counted(group)
    assert [group.names[member] for member in played.results] == USUAL


def test_retiring_someone_makes_room_in_a_full_group():
    group = run(group_of(), AddMembers([f"M{n}" for n in range(MOST_MEMBERS)]))
    with pytest.raises(Refusal, match="too_many_members"):
        run(group, AddMembers(["Zita"]))
    assert run(run(group, Retire(group.roster.named("M1"))), AddMembers(["Zita"])).room == 0
