"""The debts that a session's pages show: its own, or its part of its group's tab."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.reports.debts import Debts, Made, debts_of
from companion.groups.state import Group
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.payments import Payment
from companion.rules.refusal import Refusal
from companion.web.common.current import access, current, groups, use
from companion.web.common.responses import go
from companion.web.money.bills import Bill
from companion.wording import say
from companion.wording.languages import _


def visible(pay_notes: Mapping[str, PayTo]) -> dict[str, PayTo]:
    """Those that this link may see."""
    sees_all = access().can_change
    return {who: each for who, each in pay_notes.items() if each and (sees_all or each.shown)}


def bill_of(
    debts: Debts, payment: Payment, pay_notes: Mapping[str, PayTo], names: Mapping[str, str]
) -> Bill:
    payer, payee, _coins = payment
    pay_to = visible(pay_notes).get(payee, PayTo())
    return Bill(payment, debts.unit, pay_to, names.get(payer, ""), names.get(payee, ""))


@dataclass(frozen=True)
class Mine:
    """Of the player whose phone it is. Nobody both pays and is paid, so one list is empty."""

    to_pay: Sequence[Bill]
    to_get: Sequence[Payment]
    paid: Sequence[Made]  # Since the scores last changed.

    @property
    def total(self) -> int:
        return sum(x.amount for x in self.to_get) - sum(x.payment.amount for x in self.to_pay)


@dataclass(frozen=True)
class Owing:
    """People of the session go by their ids as players, and anyone else as a member."""

    debts: Debts
    in_all: Debts  # On a scoring link the whole tab, with its latest payments. Else the same.
    pay_notes: Mapping[str, PayTo]
    names: Mapping[str, str]
    group: Group | None  # Never for a watcher, who learns nothing else of it.
    is_on_tab: bool  # Its payments are then marked on the tab.

    def bill(self, debts: Debts, payment: Payment) -> Bill:
        return bill_of(debts, payment, self.pay_notes, self.names)

    def mine(self) -> Mine | None:
        player, debts = access().player, self.in_all
        if player not in current().names:
            return None
        return Mine(
            [self.bill(debts, each) for each in debts.due if each.payer == player],
            [each for each in debts.due if each.payee == player],
            [each for each in debts.made if each.payment.payer == player],
        )


def owing() -> Owing:
    link, evening = access(), current()
    group = groups().of_session(link)
    if not group:
        debts = debts_of(evening)
        return Owing(debts, debts, visible(evening.pay_notes), evening.names, None, False)
    players = {member: player for player, member in group.members_of(link.log_id).items()}
    notes = visible({players.get(member, member): x for member, x in group.pay_notes.items()})
    is_on_tab = group.ledger.holds(link.log_id)
    debts = group.ledger.debts_in(link.log_id) if is_on_tab else debts_of(evening)
    if not link.can_score:
        paying = [*debts.due, *(each.payment for each in debts.made)]
        others = dict.fromkeys(who for x in paying for who in x[:2] if who not in evening.names)
        masks = {who: f"outsider-{number}" for number, who in enumerate(others)}
        use(evening, dict.fromkeys(masks.values(), _("Someone from another evening")))
        debts = _renamed(debts, masks)
        notes = {player: each for player, each in notes.items() if player in evening.names}
        return Owing(debts, debts, notes, evening.names, None, is_on_tab)
    use(evening, group.names)
    in_all = debts
    if is_on_tab:
        tab = group.ledger.tab_of(link.log_id)
        latest = [
            each.made
            for each in tab.paid
            if each.session == link.log_id
            or (each.made.at >= tab.changed_on and not each.made.kept_by)
        ]
        in_all = _renamed(replace(tab.debts, made=latest), players)
    return Owing(debts, in_all, notes, {**group.names, **evening.names}, group, is_on_tab)


def _renamed(debts: Debts, ids: Mapping[str, str]) -> Debts:
    def local(payment: Payment) -> Payment:
        payer, payee, coins = payment
        return Payment(ids.get(payer, payer), ids.get(payee, payee), coins)

    return replace(
        debts,
        balances={ids.get(who, who): coins for who, coins in debts.balances.items()},
        made=[replace(each, payment=local(each.payment)) for each in debts.made],
        due=list(map(local, debts.due)),
    )


def only_for_chips() -> ResponseReturnValue | None:
    """Send a table that plays for points alone back to Summary, from an older link or form."""
    if current().points_only and request.endpoint != "settling.play_for":
        return go("summary.show", say.say_refusal(Refusal("points_only")))
    return None
