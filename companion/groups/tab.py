"""The one ledger of a group's debts, in one denomination. Every page is a view of it.

Balances are netted over all evenings. Each debt that remains is traced to the evening that it
stems from, so that a session's summary shows its own part of the tab, and nothing else.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from companion.evening.reports.debts import Debts, Made
from companion.groups.events import Member, SessionId
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment, after_payments, few_payments, is_a_table

Pair = tuple[Member, Member]
Plan = dict[Pair, Counter[SessionId | None]]  # None: from no evening that is still in the group.
Shares = dict[SessionId, dict[Member, int]]
# Payments that no longer fit the plan each draw it up anew. Past so many, it is drawn up once.
MOST_REPLANS = 3


@dataclass(frozen=True)
class Paid:
    made: Made
    session: SessionId | None  # The evening that it was marked for,
    part: int  # and how much of it.
    covered: Mapping[SessionId, int] = field(default_factory=dict)  # Of each evening's debt.


@dataclass(frozen=True)
class Tab:
    unit: Unit
    winnings: Mapping[SessionId, Mapping[Member, int]]  # The one scored last comes first.
    kept: Mapping[Member, int]  # From sessions that have left.
    paid: Sequence[Paid]  # Oldest first.
    changed_on: datetime  # When a balance last changed other than by a payment.

    @cached_property
    def balances(self) -> dict[Member, int]:
        total: Counter[Member] = Counter()
        for each in (*reversed(list(self.winnings.values())), self.kept):
            total.update(each)
        return dict(total)

    @cached_property
    def debts(self) -> Debts:
        due = [Payment(*pair, parts.total()) for pair, parts in self._plan.items() if parts.total()]
        return Debts(self.unit, self.balances, [each.made for each in self.paid], due)

    def due_from(self, session: SessionId) -> list[Payment]:
        plan = self._plan
        return [Payment(*pair, parts[session]) for pair, parts in plan.items() if parts[session]]

    def paid_for(self, session: SessionId) -> list[Made]:
        """Each payment that went towards it, with only that much of its amount."""
        return [made.part(coins) for made, coins in self._covered.get(session, ())]

    @cached_property
    def _covered(self) -> dict[SessionId | None, list[tuple[Made, int]]]:
        found = defaultdict(list)
        for each in self.paid:
            for session, coins in each.covered.items() or [(each.session, each.part)]:
                if coins:
                    found[session].append((each.made, coins))
        return dict(found)

    def covered_by(self, payment: Payment, session: SessionId | None) -> dict[SessionId, int]:
        """How much of each evening's debt it would pay, if marked now for that session."""
        parts = self._split(self._plan[payment.payer, payment.payee], payment.amount, session)
        return {each: coins for each, coins in parts.items() if each and coins}

    @cached_property
    def _plan(self) -> Plan:
        """It holds while people pay, so nobody's debt changes because somebody else paid."""
        earlier = sum(each.made.at < self.changed_on for each in self.paid)
        plan, replans = self._drawn_up(self.paid[:earlier]), 0
        for count, paid in enumerate(self.paid[earlier:], earlier + 1):
            if not self._shortened(plan, paid):
                if (replans := replans + 1) > MOST_REPLANS:
                    return self._drawn_up(self.paid)
                plan = self._drawn_up(self.paid[:count])
        return plan

    @cached_property
    def _ages(self) -> dict[SessionId | None, int]:
        return {session: age for age, session in enumerate([*self.winnings, None])}

    def _shortened(self, plan: Plan, paid: Paid) -> bool:
        payer, payee, coins = paid.made.payment
        parts = plan.get((payer, payee), Counter())
        if parts.total() < coins:
            return False
        own = min(paid.part, parts[paid.session])
        parts.subtract(self._split(parts, own, paid.session))
        parts.subtract(self._split(parts, coins - own, None))
        return True

    def _split(
        self, parts: Mapping[SessionId | None, int], left: int, own: SessionId | None
    ) -> dict[SessionId | None, int]:
        """Its own evening is paid first, and then the oldest."""
        split = {}
        for session in sorted(parts, key=lambda x: (not own or x != own, -self._ages[x])):
            split[session] = min(left, parts[session])
            left -= split[session]
        return split

    def _drawn_up(self, paid: Sequence[Paid]) -> Plan:
        """People pay those whom they played with, unless a small group can do with fewer."""
        owed = after_payments(self.balances, [each.made.payment for each in paid])
        shares = self._shares(owed, paid)
        plan: Plan = defaultdict(Counter)
        unpaired: Shares = {}
        for session, share in shares.items():
            lines = few_payments(share)
            unpaired[session] = after_payments(share, lines)
            for payer, payee, coins in lines:
                plan[payer, payee][session] = coins
        paired = [Payment(*pair, parts.total()) for pair, parts in plan.items()]
        self._trace(few_payments(after_payments(owed, paired)), unpaired, plan)
        if is_a_table(owed) and len(fewest := few_payments(owed)) < len(plan):
            plan = defaultdict(Counter)
            self._trace(fewest, shares, plan)
        return dict(plan)

    def _shares(self, owed: Mapping[Member, int], paid: Sequence[Paid]) -> Shares:
        """What each member owes or is owed, laid on their latest evenings."""
        left, shares, marked = (
            {m: coins for m, coins in owed.items() if coins},
            {},
            _by_session(paid),
        )
        for session, winnings in self.winnings.items():
            if left.keys().isdisjoint(winnings):
                continue
            own = [each.made.payment._replace(amount=each.part) for each in marked.get(session, ())]
            share = {
                member: min(coins, left[member], key=abs)
                for member, coins in after_payments(winnings, own).items()
                if coins * left.get(member, 0) > 0 and member in winnings
            }
            for member, coins in share.items():
                left[member] -= coins
                if not left[member]:
                    del left[member]
            shares[session] = share
        return shares

    def _trace(self, lines: Sequence[Payment], shares: Shares, plan: Plan) -> None:
        """Give each payment to the payer's evenings, first to those that the payee was at."""
        left = {(payer, payee): coins for payer, payee, coins in lines}
        for together in (True, False):
            for payer, payee in left:
                for session, share in shares.items():
                    coins = min(left[payer, payee], -share.get(payer, 0))
                    if coins > 0 and (payee in self.winnings[session] or not together):
                        share[payer] += coins
                        left[payer, payee] -= coins
                        plan[payer, payee][session] += coins
        for pair, coins in left.items():  # Paid too much, as it turned out after a correction.
            if coins:
                met = (each for each, won in self.winnings.items() if won.keys() >= set(pair))
                plan[pair][next(met, None)] += coins


def _by_session(paid: Iterable[Paid]) -> dict[SessionId | None, list[Paid]]:
    found: dict[SessionId | None, list[Paid]] = {}
    for each in paid:
        found.setdefault(each.session, []).append(each)
    return found
