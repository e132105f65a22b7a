"""A group's tabs, and each session's view of them."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from itertools import count

from companion.evening import events as e
from companion.evening.events import Logged
from companion.evening.reports.debts import FROM_TAB, Debts, Made, winnings_of
from companion.evening.reports.outline import Outline
from companion.groups.events import BalancesKept, DebtPaid, Denomination, Member, SessionId
from companion.groups.roster import Roster
from companion.groups.tab import Paid, Tab
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment, after_payments, few_payments
from companion.rules.entries import Player
from companion.rules.games import game_key


def denomination_of(evening: Outline) -> Denomination:
    return evening.rate.currency if evening.rate else game_key(evening.rules)


@dataclass(frozen=True)
class Ledger:
    evenings: Mapping[SessionId, Outline]
    members: Mapping[SessionId, Mapping[Player, Member]]
    roster: Roster
    payments: Sequence[Logged[DebtPaid]]
    kept: Sequence[BalancesKept]
    regrouped_on: datetime

    @cached_property
    def tabs(self) -> dict[Denomination, Tab]:
        sessions: defaultdict[Denomination, list[SessionId]] = defaultdict(list)
        for session, evening in self.evenings.items():
            if not evening.points_only:
                sessions[denomination_of(evening)].append(session)
        others = [each.event.account for each in self.payments] + [x.account for x in self.kept]
        return {
            each: self._tab(each, sessions[each]) for each in dict.fromkeys([*sessions, *others])
        }

    def holds(self, session: SessionId) -> bool:
        return session in self.evenings and not self.evenings[session].points_only

    def tab_of(self, session: SessionId) -> Tab:
        return self.tabs[denomination_of(self.evenings[session])]

    def _tab(self, account: Denomination, sessions: Sequence[SessionId]) -> Tab:
        latest_first = sorted(sessions, key=lambda each: self.evenings[each].scored_on)[::-1]
        won = {session: winnings_of(self.evenings[session]) for session in latest_first}
        marked = [each for each in self.payments if each.event.account == account]
        kept = [each for each in self.kept if each.account == account]
        # An older rate may count in smaller coins than a newer one.
        digits = max(
            [each.unit.digits for each in won.values()]
            + [each.event.digits for each in marked]
            + [each.digits for each in kept]
        )
        unit, resolved = Unit(account if account.isupper() else None, digits), self.roster.resolved
        winnings: dict[SessionId, Counter[Member]] = {session: Counter() for session in won}
        carried: Counter[Member] = Counter()
        paid = []
        for session, (own_unit, balances, made) in won.items():
            members, scale = self.members[session], 10 ** (digits - own_unit.digits)
            for player, coins in balances.items():
                winnings[session][members[player]] += coins * scale
            for each in made:
                payer, payee, coins = each.payment
                payment = Payment(members[payer], members[payee], coins * scale)
                paid.append(Paid(Made(each.id, payment, each.at, session), session, coins * scale))
        for logged in marked:
            event = logged.event
            payment = Payment(
                resolved(event.payer), resolved(event.payee), unit.to_coins(event.amount)
            )
            made_here = Made(event.payment, payment, logged.at)
            covered = {session: unit.to_coins(x) for session, x in event.covered.items()}
            paid.append(Paid(made_here, event.session, unit.to_coins(event.part), covered))
        for left in kept:
            for member, coins in left.balances.items():
                carried[resolved(member)] += coins * 10 ** (digits - left.digits)
        paid.sort(key=lambda each: each.made.at)
        scored_on = [self.evenings[session].scored_on for session in latest_first[:1]]
        return Tab(unit, winnings, carried, paid, max([self.regrouped_on, *scored_on]))

    def debts_in(self, session: SessionId) -> Debts:
        """Its part of the tab. Its own people are its players, and anyone else is a member."""
        tab = self.tab_of(session)
        players = {member: player for player, member in self.members[session].items()}

        def local(payment: Payment) -> Payment:
            payer, payee, coins = payment
            return Payment(players.get(payer, payer), players.get(payee, payee), coins)

        balances = dict.fromkeys(self.members[session], 0)
        balances |= {players[member]: coins for member, coins in tab.winnings[session].items()}
        due = list(map(local, tab.due_from(session)))
        made = [replace(each, payment=local(each.payment)) for each in tab.paid_for(session)]
        made = [each for each in made if each.payment.payer != each.payment.payee]  # Merged since.
        # A session that has left and come back holds the tab's earlier payments itself.
        told = [each.at for each in made if each.kept_by and each.is_from_tab]
        made = [each for each in made if each.kept_by or not told or each.at > told[-1]]
        rest = after_payments(balances, [*(each.payment for each in made), *due])
        on_tab = {p: min(won, rest[p], key=abs) for p, won in balances.items() if won * rest[p] > 0}
        return Debts(tab.unit, balances, made, due, on_tab)

    def settled_here(self, session: SessionId) -> list[e.Paid]:
        """What a session must be told when it goes on without the group, as a copy or for good."""
        if not self.holds(session):
            return []
        evening, debts = self.evenings[session], self.debts_in(session)
        known = [each.payment for each in debts.made if each.kept_by]
        marked = [
            each.payment
            for each in debts.made
            if not each.kept_by and debts.balances.keys() >= set(each.payment[:2])
        ]
        unit = winnings_of(evening).unit
        scale = 10 ** (debts.unit.digits - unit.digits)
        amounts: list[tuple[Payment, Decimal]] = [
            (each, unit.from_coins(each.amount // scale))
            for each in [*marked, *_rest_among(debts.balances, [*known, *marked, *debts.due])]
        ]
        # Not random, so that the same session gives the same file.
        unused = (x for n in count(1) if (x := f"{FROM_TAB}{n}") not in evening.payments)
        return [
            e.Paid(payment=payment_id, payer=each.payer, payee=each.payee, amount=amount)
            for payment_id, (each, amount) in zip(unused, amounts, strict=False)
            if amount
        ]

    def kept_of(self, session: SessionId, settled: Sequence[e.Paid]) -> BalancesKept:
        """Those payments go with the session, so the balances that they cleared must stay."""
        unit, members = self.tab_of(session).unit, self.members[session]
        moved = [
            Payment(members[x.payee], members[x.payer], unit.to_coins(x.amount)) for x in settled
        ]
        account = denomination_of(self.evenings[session])
        return BalancesKept(account=account, digits=unit.digits, balances=after_payments({}, moved))

    def has_paid_for(self, session: SessionId) -> bool:
        """Whether the tab may have paid towards this session, which fixes its chips' value."""
        evening = self.evenings.get(session)
        if not (evening and evening.first_closed_on and self.holds(session)):
            return False
        since = (each.event for each in self.payments if each.at > evening.first_closed_on)
        return any(each.account == denomination_of(evening) for each in since)


def _rest_among(balances: Mapping[Player, int], known: Sequence[Payment]) -> list[Payment]:
    """The payments between a session's players that account for all but the `known` ones."""
    rest = few_payments(after_payments(balances, known))
    return [each for each in rest if each.payer in balances and each.payee in balances]
