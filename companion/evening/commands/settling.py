"""The close, and settling up."""

from dataclasses import dataclass
from decimal import Decimal

from companion.evening import events as e
from companion.evening.commands.base import Command, OnThisTurn
from companion.evening.debts import debts_of
from companion.evening.events import Event, new_id
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.rules.accounts.money import Rate
from companion.rules.entries import Player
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
class Reopen(Command):
    def decide(self, evening: Evening) -> list[Event]:
        return [e.Reopened()] if evening.closed else []


@dataclass(frozen=True)
class SetRate(Command):
    rate: Rate | None
    on_tab: bool = False  # Whether a group's tab has taken over this session's debts.

    def decide(self, evening: Evening) -> list[Event]:
        if self.on_tab:
            raise Refusal("paid_on_tab")
        return [e.RateSet(rate=self.rate)]


@dataclass(frozen=True)
class MarkPaid(Command):
    payer: Player
    payee: Player
    amount: Decimal
    on_tab: bool = False

    def repeats(self, event: Event) -> bool:
        this = self.payer, self.payee, self.amount
        return isinstance(event, e.Paid) and (event.payer, event.payee, event.amount) == this

    def carry_out(
        self, evening: Evening, seen: Seen, by: Player | None = None
    ) -> tuple[Evening, list[e.Logged[Event]]]:
        self.decide(evening)  # Nobody is asked whether they mean another that isn't due.
        return super().carry_out(evening, seen, by)

    def decide(self, evening: Evening) -> list[Event]:
        if self.on_tab:
            raise Refusal("paid_on_tab")
        if not evening.closed:
            raise Refusal("not_closed")
        debts_of(evening).check_payment(self.payer, self.payee, self.amount)
        return [e.Paid(payment=new_id(), payer=self.payer, payee=self.payee, amount=self.amount)]


@dataclass(frozen=True)
class UnmarkPaid(Command):
    payment: str

    def decide(self, evening: Evening) -> list[Event]:
        if self.payment not in evening.payments:
            raise Refusal("undone_already")
        return [e.PaymentUndone(payment=self.payment)]


@dataclass(frozen=True)
class SetPayNote(Command):
    player: Player
    note: str

    def decide(self, evening: Evening) -> list[Event]:
        return [e.PayNoteSet(player=self.player, note=self.note)]
