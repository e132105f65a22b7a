"""The debts that a session's pages show: its own, or its part of its group's tab."""

from dataclasses import dataclass, replace

from companion.evening.debts import Debts, debts_of
from companion.groups.state import Group
from companion.rules.accounts.payments import Payment
from companion.web.current import access, current, groups, use
from companion.wording.languages import _

OUTSIDER = "outsider"


@dataclass(frozen=True)
class Owing:
    debts: Debts
    group: Group | None  # Never for a watcher, who learns nothing else of it.
    is_on_tab: bool  # Its payments are then marked on the tab.


def owing() -> Owing:
    link, evening = access(), current()
    group = groups().of_session(link)
    shown = group if link.can_score else None
    if not (group and link.log_id in group.counted):
        return Owing(debts_of(evening), shown, False)
    debts = group.ledger.debts_in(link.log_id)
    if shown:
        use(evening, group.names)
        return Owing(debts, shown, True)

    def hidden(payment: Payment) -> Payment:
        payer, payee = (each if each in evening.names else OUTSIDER for each in payment[:2])
        return Payment(payer, payee, payment.amount)

    use(evening, {OUTSIDER: _("Someone from another evening")})
    made = [replace(each, payment=hidden(each.payment)) for each in debts.made]
    return Owing(replace(debts, made=made, due=list(map(hidden, debts.due))), None, True)
