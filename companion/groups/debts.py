"""What two people owe each other: their bills less their payments, and nothing else."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import Literal

from companion.groups.events import Member, SessionId
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment, after_payments
from companion.rules.entries import Player

Moved = Literal["netted", "carried", "left"]


@dataclass(frozen=True)
class Credit:
    """What lowers a debt. It is `told` if an earlier group had settled it in some way."""

    id: str
    payment: Payment
    at: datetime
    why: Literal["paid", "told"] | Moved
    session: SessionId | None = None  # Whose bill was ticked.


@dataclass(eq=False)
class Bill:
    """An evening's, or one that took the place of others. `Between` fills in what covers it."""

    payment: Payment
    at: datetime
    why: Literal["evening"] | Moved
    session: SessionId | None = None
    players: tuple[Player, Player] = ("", "")  # Payer and payee, as the session knows them.
    ticks: list[Credit] = field(default_factory=list)
    covers: list[tuple[Credit, int]] = field(default_factory=list)  # From the tab, with coins.
    set_off: int = 0  # Against what its payee owes its payer.

    @property
    def unpaid(self) -> int:
        ticked = sum(each.payment.amount for each in self.ticks)
        return self.payment.amount - ticked - sum(coins for _, coins in self.covers)

    @property
    def open(self) -> int:
        return self.unpaid - self.set_off


@dataclass
class Between:
    """Two people's bills, and the credits that were given for no bill in particular."""

    bills: list[Bill] = field(default_factory=list)
    credits: list[Credit] = field(default_factory=list)
    owed: Payment | None = None

    def settle(self, one: Member, other: Member) -> None:
        """Cover the oldest bills first, and set off what remains."""
        # What left with a session comes first, to use up the payment that went with it.
        self.bills.sort(key=lambda bill: (bill.why != "left", bill.at))
        self.credits.sort(key=lambda credit: credit.at)
        sides = [[x for x in self.bills if x.payment.payer == who] for who in (one, other)]
        spare = [
            _cover(bills, [x for x in self.credits if x.payment.payer == who])
            for who, bills in zip((one, other), sides, strict=True)
        ]
        unpaid = [sum(bill.unpaid for bill in bills) for bills in sides]
        for bills in sides if min(unpaid) else ():
            left = min(unpaid)
            for bill in bills:
                bill.set_off = min(left, bill.unpaid)
                left -= bill.set_off
        if net := (unpaid[0] - spare[0]) - (unpaid[1] - spare[1]):
            self.owed = Payment(one, other, net) if net > 0 else Payment(other, one, -net)

    @property
    def items(self) -> list[Bill | Credit]:
        """All that makes up what is owed, the latest first."""
        ticks = (tick for bill in self.bills for tick in bill.ticks)
        items: list[Bill | Credit] = [*self.bills, *ticks, *self.credits]
        return sorted(items, key=lambda each: each.at)[::-1]


def _cover(bills: Sequence[Bill], credits: Sequence[Credit]) -> int:
    """Lay the credits on the bills in order, and return what is left over."""
    waiting, spare = [bill for bill in reversed(bills) if credits and bill.unpaid], 0
    for credit in credits:
        left = credit.payment.amount
        while left and waiting:
            coins = min(left, waiting[-1].unpaid)
            waiting[-1].covers.append((credit, coins))
            left -= coins
            if not waiting[-1].unpaid:
                waiting.pop()
        spare += left
    return spare


class Tab:
    """Debts in one denomination. Amounts are in the unit's smallest coin."""

    def __init__(self, unit: Unit, bills: Iterable[Bill], credits: Iterable[Credit]) -> None:
        self.unit = unit
        self._pairs: dict[frozenset[Member], Between] = {}
        self._of_session: dict[SessionId | None, list[Bill]] = {}
        for bill in bills:
            self._pair(bill.payment).bills.append(bill)
            self._of_session.setdefault(bill.session, []).append(bill)
        for credit in credits:
            self._pair(credit.payment).credits.append(credit)
        self._pairs = {pair: x for pair, x in self._pairs.items() if len(pair) == 2}  # Or merged.
        for pair, between in self._pairs.items():
            between.settle(*sorted(pair))

    def _pair(self, payment: Payment) -> Between:
        return self._pairs.setdefault(frozenset(payment[:2]), Between())

    def between(self, one: Member, other: Member) -> Between:
        return self._pairs.get(frozenset((one, other))) or Between()

    def bills_of(self, session: SessionId) -> list[Bill]:
        return self._of_session.get(session, [])

    def owed(self, payer: Member, payee: Member) -> int:
        owed = self.between(payer, payee).owed
        return owed.amount if owed and owed.payer == payer else 0

    @cached_property
    def due(self) -> list[Payment]:
        return [each.owed for each in self._pairs.values() if each.owed]

    @cached_property
    def balances(self) -> dict[Member, int]:
        """What each is still owed in all. Negative if they owe."""
        return {who: -coins for who, coins in after_payments({}, self.due).items() if coins}

    @cached_property
    def payments(self) -> list[Credit]:
        """All that has been paid, the latest first."""
        items = (item for each in self._pairs.values() for item in each.items)
        paid = (x for x in items if isinstance(x, Credit) and x.why in ("paid", "told"))
        return sorted(paid, key=lambda each: each.at)[::-1]
