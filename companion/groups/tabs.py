"""Gathering evenings' bills and a group's own payments into tabs, one for each denomination."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count

from companion.evening.events import Logged, Paid
from companion.evening.reports.bills import FROM_TAB, billing_of, unit_of
from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.groups.debts import Bill, Credit, Tab
from companion.groups.events import DebtPaid, DebtsMoved, Denomination, Member, SessionId
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment, sums_by_pair
from companion.rules.entries import Player
from companion.rules.games import game_key

Entry = Logged[DebtPaid | DebtsMoved]


def denomination_of(evening: Evening | Outline) -> Denomination:
    return evening.rate.currency if evening.rate else game_key(evening.rules)


def tabs_of(
    evenings: Mapping[SessionId, Outline],
    members_of: Callable[[SessionId], Mapping[Player, Member]],
    entries: Iterable[Entry],
    resolved: Callable[[Member], Member],
) -> dict[Denomination, Tab]:
    sessions: defaultdict[Denomination, list[SessionId]] = defaultdict(list)
    own: defaultdict[Denomination, list[Entry]] = defaultdict(list)
    for session, evening in evenings.items():
        if evening.makes_debts:
            sessions[denomination_of(evening)].append(session)
    for entry in entries:
        own[entry.event.account].append(entry)
    tabs = {}
    for account in [*(sessions | own)]:
        # An older rate may count in smaller coins than a newer one.
        digits = [unit_of(evenings[each]).digits for each in sessions[account]]
        digits += [each.event.digits for each in own[account]]
        unit = Unit(account if account.isupper() else None, max(digits))
        items: list[Bill | Credit] = [
            bill
            for each in sessions[account]
            for bill in bills_of(each, evenings[each], members_of(each), unit)
        ]
        items += (item for entry in own[account] for item in _items(entry, unit, resolved))
        bills = (each for each in items if isinstance(each, Bill))
        tabs[account] = Tab(unit, bills, (each for each in items if isinstance(each, Credit)))
    return tabs


def bills_of(
    session: SessionId, evening: Evening | Outline, members: Mapping[Player, Member], unit: Unit
) -> list[Bill]:
    """An evening's bills, with their ticks, as between members."""
    billing = billing_of(evening)
    scale, at = 10 ** (unit.digits - billing.unit.digits), evening.first_closed_on

    def on_tab(payment: Payment) -> Payment:
        return Payment(members[payment.payer], members[payment.payee], payment.amount * scale)

    bills = {
        each[:2]: Bill(on_tab(each), at or evening.started_at, "evening", session, each[:2])
        for each in billing.bills
    }
    for made in billing.made:
        is_told = made.id.startswith(FROM_TAB)
        tick = Credit(
            made.id, on_tab(made.payment), made.at, "told" if is_told else "paid", session
        )
        bills[made.payment[:2]].ticks.append(tick)
    return list(bills.values())


def _items(
    entry: Entry, unit: Unit, resolved: Callable[[Member], Member]
) -> Iterator[Bill | Credit]:
    event = entry.event
    if isinstance(event, DebtPaid):
        paid = Payment(resolved(event.payer), resolved(event.payee), unit.to_coins(event.amount))
        yield Credit(event.payment, paid, entry.at, "paid")
        return
    for payer, payee, coins in event.changes:
        scaled = abs(coins) * 10 ** (unit.digits - event.digits)
        payment = Payment(resolved(payer), resolved(payee), scaled)
        if coins > 0:
            yield Bill(payment, entry.at, event.why)
        else:
            yield Credit(event.id, payment, entry.at, event.why)


def changes_to(tab: Tab, plan: Iterable[Payment]) -> tuple[Payment, ...]:
    """By how much each debt must rise or fall for the tab to ask for these payments."""
    sums = sums_by_pair([*plan, *(each._replace(amount=-each.amount) for each in tab.due)])
    return tuple(Payment(*pair, coins) for pair, coins in sums.items() if coins)


def settled_on_tab(tab: Tab, session: SessionId, evening: Outline) -> list[Paid]:
    """What a session must be told when it goes on without its group, as a copy or for good.

    That leaves out set-offs, which open again on both sides.
    """
    unit = unit_of(evening)
    scale = 10 ** (tab.unit.digits - unit.digits)
    covered = (
        (x.players, sum(coins for _, coins in x.covers) // scale) for x in tab.bills_of(session)
    )
    # Not random, so that the same session gives the same file.
    unused = (x for n in count(1) if (x := f"{FROM_TAB}{n}") not in evening.payments)
    return [
        Paid(payment=next(unused), payer=payer, payee=payee, amount=unit.from_coins(coins))
        for (payer, payee), coins in covered
        if coins
    ]
