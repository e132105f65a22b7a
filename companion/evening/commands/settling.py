"""The close, and settling up."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from companion.evening import events as e
from companion.evening.checks import check_chips, check_open, check_players
from companion.evening.commands.base import Command, OnThisTurn, Stale
from companion.evening.events import Event, new_id
from companion.evening.reports.bills import left_to_settle, unit_of
from companion.evening.state import Evening
from companion.evening.topics import TURN, Seen
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.money import Rate, check_amount
from companion.rules.entries import Player
from companion.rules.limits import LARGEST_PAYMENT
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Close(OnThisTurn):
    """After another round, the pot on offer would be another."""

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        if not evening.closed:
            super().check_fresh(evening, seen)

    def decide(self, evening: Evening) -> list[Event]:
        return [] if evening.closed else [e.Closed()]


@dataclass(frozen=True)
class CloseAfterWaiting(Close):
    """A close that has waited on a phone, and knows only the version that it follows."""

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        if not evening.closed and evening.changed.get(TURN, 0) > (seen.version or 0):
            raise Stale("moved_on")


@dataclass(frozen=True)
class Reopen(Command):
    def decide(self, evening: Evening) -> list[Event]:
        return [e.Reopened()] if evening.closed else []


@dataclass(frozen=True)
class SetRate(Command):
    rate: Rate | None

    def decide(self, evening: Evening) -> list[Event]:
        check_chips(evening)
        return [] if self.rate == evening.rate else [e.RateSet(rate=self.rate)]


@dataclass(frozen=True)
class SetPointsOnly(Command):
    points_only: bool

    def decide(self, evening: Evening) -> list[Event]:
        if self.points_only == evening.points_only:
            return []
        if self.points_only and evening.rules.has_pot:
            raise Refusal("pot_needs_chips")
        if self.points_only and evening.payments:
            raise Refusal("paid_for")
        return [e.PointsOnlySet(points_only=self.points_only)]


@dataclass(frozen=True)
class MarkPaid(Command):
    """Payments towards bills, as one step. `store.payments` sees that they are due."""

    payments: Sequence[tuple[Player, Player, Decimal]]
    is_part: bool = False  # Only then can the same rightly be paid twice.

    def repeats(self, event: Event) -> bool:
        paid = isinstance(event, e.Paid) and (event.payer, event.payee, event.amount)
        return self.is_part and paid in self.payments

    def decide(self, evening: Evening) -> list[Event]:
        if not evening.closed:
            raise Refusal("not_closed")
        return [_paid(*each) for each in self.payments]


def _paid(payer: Player, payee: Player, amount: Decimal) -> e.Paid:
    return e.Paid(payment=new_id(), payer=payer, payee=payee, amount=amount)


@dataclass(frozen=True)
class MarkPaidOnLeaving(Command):
    """Someone who has left settles up on the spot, with anyone. The close evens out the rest."""

    payer: Player
    payee: Player
    amount: Decimal

    def repeats(self, event: Event) -> bool:
        return MarkPaid([(self.payer, self.payee, self.amount)], is_part=True).repeats(event)

    def carry_out(
        self, evening: Evening, seen: Seen, by: Player | None = None
    ) -> tuple[Evening, list[e.Logged[Event]]]:
        self.decide(evening)  # Nobody is asked whether they mean another that isn't due.
        return super().carry_out(evening, seen, by)

    def decide(self, evening: Evening) -> list[Event]:
        check_open(evening)
        check_players(evening, self.payer, self.payee)
        check_amount(self.amount, LARGEST_PAYMENT)
        sides = (self.payer, -1), (self.payee, 1)
        gone = [(player, sign) for player, sign in sides if player not in evening.seating.people]
        most = max((left_to_settle(evening, player) * sign for player, sign in gone), default=0)
        if most <= 0 or self.payer == self.payee:
            raise Refusal("not_due")
        if unit_of(evening).to_coins(self.amount) > most:
            raise Refusal("more_than_owed")
        return [_paid(self.payer, self.payee, self.amount)]


@dataclass(frozen=True)
class UnmarkPaid(Command):
    payments: Sequence[str]

    def decide(self, evening: Evening) -> list[Event]:
        standing = [each for each in evening.payments if each in self.payments]
        if not standing:
            raise Refusal("undone_already")
        return [e.PaymentUndone(payment=each) for each in standing]


@dataclass(frozen=True)
class SetPayNote(Command):
    player: Player
    pay_to: PayTo

    def decide(self, evening: Evening) -> list[Event]:
        return [e.PayNoteSet(player=self.player, **self.pay_to.details())]
