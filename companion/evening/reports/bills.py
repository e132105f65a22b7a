"""An evening's bills: the fewest payments between its own players that settle it."""

from collections.abc import Mapping
from datetime import datetime
from typing import NamedTuple

from companion.evening.events import Paid
from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.rules.accounts.money import CHIPS, Unit
from companion.rules.accounts.payments import Payment, after_payments, bills_for, sums_by_pair
from companion.rules.entries import Player

FROM_TAB = "tab"  # Begins the id of a payment that a session was told of by its group.


class Made(NamedTuple):
    """A payment in the session's own log."""

    id: str
    payment: Payment
    at: datetime


class Billing(NamedTuple):
    """Amounts are in the unit's smallest coin."""

    unit: Unit
    balances: Mapping[Player, int]  # Won or lost, with any pot shared out.
    bills: list[Payment]
    made: list[Made]

    def unpaid(self, payer: Player, payee: Player) -> int:
        paid = sums_by_pair(each.payment for each in self.made)
        return sums_by_pair(self.bills).get((payer, payee), 0) - paid.get((payer, payee), 0)


def unit_of(evening: Evening | Outline) -> Unit:
    return evening.rate.unit if evening.rate and not evening.points_only else CHIPS


def billing_of(evening: Evening | Outline) -> Billing:
    chips, rate, unit = evening.as_if_closed.balances, evening.rate, unit_of(evening)
    if not evening.makes_debts:
        return Billing(unit, dict.fromkeys(chips, 0), [], [])
    balances = rate.coins(chips) if rate else chips
    made = [Made(i, _in_coins(x.event, unit), x.at) for i, x in evening.payments.items()]
    earlier = [_in_coins(each, unit) for each in evening.billed_against]
    return Billing(unit, balances, bills_for(balances, earlier, [x.payment for x in made]), made)


def _in_coins(paid: Paid, unit: Unit) -> Payment:
    return Payment(paid.payer, paid.payee, unit.to_coins(paid.amount))


def left_to_settle(evening: Evening, player: Player) -> int:
    """What someone who leaves early is owed, with no share in the pot. Negative if they owe."""
    if not evening.makes_debts:
        return 0
    made = [_in_coins(each.event, unit_of(evening)) for each in evening.payments.values()]
    chips, rate = evening.standing.balances[player], evening.rate
    return after_payments({player: rate.nearest(chips) if rate else chips}, made)[player]
