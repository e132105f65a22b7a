"""Settling up: who still owes whom, in chips or money."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.rules.accounts.money import CHIPS, Unit, check_amount
from companion.rules.accounts.payments import Payment, after_payments, are_fewest, still_to_pay
from companion.rules.entries import Player
from companion.rules.limits import LARGEST_PAYMENT
from companion.rules.refusal import Refusal

FROM_TAB = "tab"  # Begins the id of a payment that a session was told of by its group.


@dataclass(frozen=True)
class Made:
    id: str
    payment: Payment
    at: datetime
    kept_by: str | None = None  # The session whose log holds it, in a list of a group's payments.
    is_part: bool = False  # The rest went towards other evenings.

    @property
    def is_from_tab(self) -> bool:
        """Whether a group told of it. It may then be a set-off, with no money changing hands."""
        return self.id.startswith(FROM_TAB)

    def part(self, coins: int) -> "Made":
        payment = self.payment._replace(amount=coins)
        return replace(self, payment=payment, is_part=coins < self.payment.amount)


@dataclass(frozen=True)
class Debts:
    """What a page shows. Amounts are in the unit's smallest coin."""

    unit: Unit
    balances: Mapping[str, int]  # Won or lost, before any payment.
    made: Sequence[Made]
    due: Sequence[Payment]
    # Of a session: how much of each result its group's tab has set off against other evenings.
    on_tab: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def outstanding(self) -> dict[str, int]:
        owed = after_payments(dict.fromkeys(self.balances, 0), self.due)
        return {account: -amount for account, amount in owed.items()}

    @cached_property
    def is_fewest(self) -> bool:
        return are_fewest(self.due)

    def owed(self, payer: str, payee: str) -> int:
        return next((each.amount for each in self.due if each[:2] == (payer, payee)), 0)

    def check_payment(self, payer: str, payee: str, amount: Decimal) -> None:
        check_amount(amount, LARGEST_PAYMENT)
        if not self.owed(payer, payee):
            raise Refusal("not_due")
        if self.unit.to_coins(amount) > self.owed(payer, payee):
            raise Refusal("more_than_owed")


class Winnings(NamedTuple):
    """A session's balances, with any pot shared out, and the payments in its own log."""

    unit: Unit
    balances: Mapping[Player, int]
    made: list[Made]


def winnings_of(evening: Evening | Outline) -> Winnings:
    chips, rate = evening.as_if_closed.balances, evening.rate
    if evening.points_only:
        return Winnings(CHIPS, dict.fromkeys(chips, 0), [])
    unit = rate.unit if rate else CHIPS
    made = [
        Made(i, Payment(x.event.payer, x.event.payee, unit.to_coins(x.event.amount)), x.at)
        for i, x in evening.payments.items()
    ]
    return Winnings(unit, rate.coins(chips) if rate else chips, made)


def debts_of(evening: Evening | Outline) -> Debts:
    """The debts of a session on its own. In a group, `Group.debts_in` has them."""
    unit, balances, made = winnings_of(evening)
    # The plan is drawn up anew when a score changes, and holds while people pay.
    earlier = [each.payment for each in made if each.at < evening.scored_on]
    later = [each.payment for each in made if each.at >= evening.scored_on]
    return Debts(unit, balances, made, still_to_pay(after_payments(balances, earlier), later))


def left_to_settle(evening: Evening, player: Player) -> int:
    """What someone who leaves early is owed, with no share in the pot. Negative if they owe."""
    if evening.points_only:
        return 0
    made = winnings_of(evening).made
    chips, rate = evening.standing.balances[player], evening.rate
    worth = rate.nearest(chips) if rate else chips
    return after_payments({player: worth}, [each.payment for each in made])[player]
