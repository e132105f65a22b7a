"""Bills, payments and accounts, as a link sees them. Only this knows which log holds what.

A bill's ticks are in its session's log, so they go wherever the session goes. Everything else is
in its group's.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal

from sqlalchemy import Connection

from companion.evening.commands.settling import MarkPaid, SetPayNote, UnmarkPaid
from companion.evening.events import Paid
from companion.evening.reports.bills import unit_of
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.groups.commands.paying import SetPayTo, UndoEntry
from companion.groups.debts import Bill, Tab
from companion.groups.events import Member
from companion.groups.state import Group
from companion.groups.tabs import bills_of
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.money import check_amount
from companion.rules.accounts.payments import Payment
from companion.rules.entries import Player
from companion.rules.limits import LARGEST_PAYMENT
from companion.rules.refusal import Refusal
from companion.store import queries
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from companion.store.links import GROUP, Access
from companion.store.queries import LogHead

ATTEMPTS = 5


class _Overtaken(Exception):
    """Something was stored between the check and the lock."""


@dataclass(frozen=True)
class Bills:
    """One evening's. With no group, each player counts as a member."""

    tab: Tab
    bills: Sequence[Bill]
    members: Mapping[Player, Member]
    accounts: Mapping[Player, PayTo]
    group: Group | None = None
    settled_on_tab: Sequence[Paid] = ()

    def find(self, payer: Player, payee: Player) -> Bill | None:
        return next((bill for bill in self.bills if bill.players == (payer, payee)), None)

    def from_other_evenings(self) -> list[Payment]:
        """What these people owe or are owed on the tab, beyond this evening's open bills."""
        own = {bill.payment[:2]: bill.open for bill in self.bills}
        rest = (Payment(*due[:2], due.amount - own.get(due[:2], 0)) for due in self.tab.due)
        return [x for x in rest if x.amount and set(x[:2]) & set(self.members.values())]


class Payments:
    def __init__(self, evenings: Evenings, groups: Groups) -> None:
        self._evenings, self._groups = evenings, groups

    def bills(self, link: Access, evening: Evening) -> Bills:
        session, group = link.log_id, self._groups.of_session(link)
        members: Mapping[Player, Member] = {player: player for player in evening.names}
        accounts: Mapping[Player, PayTo] = evening.pay_notes
        if group and group.evenings[session].names == evening.names:
            members = group.members_of(session)
            accounts = {p: group.pay_notes.get(who, PayTo()) for p, who in members.items()}
            if tab := group.tab_of(session):
                settled = group.settled_on_tab(session)
                return Bills(tab, tab.bills_of(session), members, accounts, group, settled)
        elif group:  # It has changed since this request opened it.
            accounts = {}
        own = bills_of(session, evening, members, unit_of(evening))
        return Bills(Tab(unit_of(evening), own, ()), own, members, accounts, group)

    def pay(
        self,
        link: Access,
        key: str,
        seen: Seen,
        payments: Sequence[tuple[Player, Player, Decimal]],
        is_part: bool = False,
    ) -> None:
        """Record payments of an evening's bills: each of all that is open, unless it `is_part`."""
        for _ in range(ATTEMPTS):
            fresh, evening = self._evenings.open(link.token)
            link = replace(link, group_id=fresh.group_id)
            if self._evenings.stored_at(link, key) is not None:
                return
            bills = self.bills(link, evening)  # Not under the lock, as it may search.
            for payer, payee, amount in payments:
                _check_due(bills, bills.find(payer, payee), amount, is_part)
            unchanged = _Unchanged(evening.version + len(payments), link.group_id, bills.group)
            with suppress(_Overtaken):
                self._evenings.run(link, key, MarkPaid(payments, is_part), seen, unchanged)
                return
        raise Refusal("changed_meanwhile")

    def undo(self, link: Access, key: str, ids: Sequence[str], session: str = "") -> None:
        """Take back a bill's ticks or, through a group's link, anything on its tab."""
        if link.role == GROUP and not session:
            self._groups.run(link, key, UndoEntry("".join(ids[:1])), Seen())
            return
        if link.role == GROUP:
            token = self._groups.open(link.token, "")[1].tokens.get(session)
            if not token:
                raise Refusal("undone_already")
            link = self._evenings.open(token)[0]
        self._evenings.run(link, key, UnmarkPaid(ids), Seen())

    def set_account(self, link: Access, key: str, who: str, pay_to: PayTo, phone: str) -> None:
        """Say where a player is paid or, through a group's link, a member."""
        if link.role == GROUP:
            self._groups.run(link, key, SetPayTo(who, pay_to, may_replace_any=True), Seen())
        elif group := self._groups.of_session(link):
            is_keeper = bool(self._groups.link_on(phone, link))
            command = SetPayTo(group.members_of(link.log_id)[who], pay_to, is_keeper)
            self._groups.run(self._groups.through(link), key, command, Seen())
        else:
            self._evenings.run(link, key, SetPayNote(who, pay_to), Seen())


def _check_due(bills: Bills, bill: Bill | None, amount: Decimal, is_part: bool) -> None:
    check_amount(amount, LARGEST_PAYMENT)
    coins = bills.tab.unit.to_coins(amount)
    if not (bill and bill.unpaid and (is_part or coins == bill.open)):
        raise Refusal("not_due")
    if coins > bill.unpaid:
        raise Refusal("more_than_owed")


@dataclass(frozen=True)
class _Unchanged:
    """Stops a transaction unless the session and its group are as they were checked."""

    version: int
    group_id: str | None
    group: Group | None

    def __call__(self, db: Connection, log: LogHead) -> None:
        head = queries.find_log(db, log.group_id) if log.group_id else None
        versions = head.version if head else 0, len(self.group.log) if self.group else 0
        if (log.version, log.group_id) != (self.version, self.group_id) or len(set(versions)) > 1:
            raise _Overtaken
