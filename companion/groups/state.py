"""A group: its own few events, and what its sessions add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from companion.evening.debts import Debts, Made, debts_of
from companion.evening.events import Logged, PaymentUndone
from companion.evening.outline import Outline
from companion.groups.events import (
    Denomination,
    GroupEvent,
    GroupNamed,
    Merged,
    TabPaid,
)
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment
from companion.rules.entries import Player
from companion.rules.house import Game
from companion.rules.names import name_key

Member = str  # The key of a name, after merges.


def denomination_of(evening: Outline) -> Denomination:
    return evening.rate.currency if evening.rate else evening.game


@dataclass
class Results:
    """A member's evenings in one game."""

    evenings: int = 0
    wins: int = 0
    chips: int = 0
    points: int = 0


@dataclass
class Group:
    evenings: Mapping[str, Outline]  # By the session's scoring token, oldest first.
    log: Sequence[Logged[GroupEvent]]
    name: str = ""
    merges: dict[str, Merged] = field(default_factory=dict)
    payments: dict[str, Logged[TabPaid]] = field(default_factory=dict)

    @classmethod
    def replay(cls, log: Iterable[Logged[GroupEvent]], evenings: Mapping[str, Outline]) -> "Group":
        group = cls(dict(sorted(evenings.items(), key=lambda item: item[1].started_at)), list(log))
        for logged in group.log:
            match event := logged.event:
                case GroupNamed():
                    group.name = event.name
                case Merged():
                    group.merges[name_key(event.spelling)] = event
                case TabPaid():
                    group.payments[event.payment] = Logged(event, logged.seq, logged.at)
                case PaymentUndone():
                    group.payments.pop(event.payment, None)
        group.merges = {key: merge for key, merge in group.merges.items() if merge.into}
        return group

    def proper_name(self, name: str) -> str:
        while merge := self.merges.get(name_key(name)):
            name = merge.into or name
        return name

    def member(self, name: str) -> Member:
        return name_key(self.proper_name(name))

    def members_of(self, evening: Outline) -> dict[Player, Member]:
        return {player: self.member(name) for player, name in evening.names.items()}

    @cached_property
    def names(self) -> dict[Member, str]:
        """Everyone, in order of first appearance, as last spelt."""
        paid = [name for p in self.payments.values() for name in (p.event.payer, p.event.payee)]
        played = [name for evening in self.evenings.values() for name in evening.names.values()]
        names = {self.member(name): self.proper_name(name) for name in played}
        for name in paid:
            names.setdefault(self.member(name), self.proper_name(name))
        return names

    @cached_property
    def pay_notes(self) -> dict[Member, str]:
        return {
            self.member(evening.names[player]): note
            for evening in self.evenings.values()
            for player, note in evening.pay_notes.items()
        }

    def counted(self, game: Game | None = None, year: int | None = None) -> dict[str, Outline]:
        """The sessions that count. One that is reopened stays, so that the tab doesn't jump."""
        return {
            token: evening
            for token, evening in self.evenings.items()
            if evening.first_closed_on
            and game in (None, evening.game)
            and year in (None, evening.started_at.year)
        }

    def standings(self, evenings: Iterable[Outline]) -> list[tuple[Member, Results]]:
        results: defaultdict[Member, Results] = defaultdict(Results)
        for evening in evenings:
            final, members = evening.as_if_closed, self.members_of(evening)
            for place, player in final.ranking():
                result = results[members[player]]
                result.evenings += 1
                result.wins += place == 1 and bool(evening.round_count)
                result.chips += final.balances[player]
                result.points += final.points[player]
        return sorted(results.items(), key=lambda item: -item[1].chips)

    @cached_property
    def tab(self) -> dict[Denomination, Debts]:
        by_account: defaultdict[Denomination, list[Outline]] = defaultdict(list)
        for evening in self.counted().values():
            by_account[denomination_of(evening)].append(evening)
        accounts = dict.fromkeys([*by_account, *(p.event.account for p in self.payments.values())])
        return {account: self._debts(account, by_account[account]) for account in accounts}

    def _debts(self, account: Denomination, evenings: Sequence[Outline]) -> Debts:
        sessions = [(self.members_of(evening), debts_of(evening)) for evening in evenings]
        paid = {i: p for i, p in self.payments.items() if p.event.account == account}
        digits = max([d.unit.digits for _, d in sessions] + [p.event.digits for p in paid.values()])
        unit = Unit(account if account.isupper() else None, digits)
        balances: Counter[Member] = Counter()
        made = []
        for members, debts in sessions:
            scale = 10 ** (digits - debts.unit.digits)
            for player, coins in debts.balances.items():
                balances[members[player]] += coins * scale
            for each in debts.made:
                payer, payee, coins = each.payment
                made.append(
                    Made("", Payment(members[payer], members[payee], coins * scale), each.at)
                )
        for payment_id, logged in paid.items():
            payer, payee = self.member(logged.event.payer), self.member(logged.event.payee)
            coins = unit.to_coins(logged.event.amount)
            made.append(Made(payment_id, Payment(payer, payee, coins), logged.at))
        made.sort(key=lambda each: each.at)
        scored_on = max((debts.scored_on for _, debts in sessions), default=None) or made[-1].at
        return Debts(unit, dict(balances), made, scored_on)

    def paid_on_tab_since(self, evening: Outline) -> bool:
        """Whether the tab may have paid this session's debts, so that it alone can be trusted."""
        closed_on = evening.first_closed_on
        return closed_on is not None and any(
            paid.event.account == denomination_of(evening) and paid.at > closed_on
            for paid in self.payments.values()
        )
