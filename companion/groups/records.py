"""A member's record in one league. Each figure knows the evenings that it rests on."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from companion.groups.events import Member
from companion.groups.standings import EveningResult, Standings
from companion.groups.state import Group


@dataclass
class InContract:
    """`total` is points or, in the Slovak game, the rounds that were clean or the bids made."""

    rounds: int = 0
    total: int = 0
    evenings: list[EveningResult] = field(default_factory=list)

    @property
    def average(self) -> Fraction:
        return Fraction(self.total, self.rounds or 1)


@dataclass
class Rivalry:
    ahead: int = 0
    level: int = 0
    behind: int = 0
    evenings: list[EveningResult] = field(default_factory=list)


@dataclass
class Record:
    group: Group
    standings: Standings
    member: Member

    @cached_property
    def evenings(self) -> list[EveningResult]:
        return [each for each in self.standings.tables if self.member in each.totals]

    @property
    def best(self) -> EveningResult:
        return min(self.evenings, key=lambda each: self.standings.cost(each, self.member))

    @cached_property
    def contracts(self) -> dict[str, tuple[InContract, InContract]]:
        """For each that they have played: their own figures, and the whole group's."""
        own: defaultdict[str, InContract] = defaultdict(InContract)
        everyone: defaultdict[str, InContract] = defaultdict(InContract)
        for evening in self.standings.tables:
            for session in evening.ids if evening.rounds is not None else ():
                members = self.group.members_of(session)
                for key, players in self.group.evenings[session].by_contract.items():
                    for player, (rounds, total) in players.items():
                        is_own = members[player] == self.member
                        for sums in (everyone[key], own[key]) if is_own else (everyone[key],):
                            sums.rounds, sums.total = sums.rounds + rounds, sums.total + total
                            if not sums.evenings or sums.evenings[-1] is not evening:
                                sums.evenings.append(evening)
        return {key: (sums, everyone[key]) for key, sums in own.items()}

    @cached_property
    def rivals(self) -> dict[Member, Rivalry]:
        """How they have finished against each other member, those met most often first."""
        found: defaultdict[Member, Rivalry] = defaultdict(Rivalry)
        for evening in self.evenings:
            mine = evening.places[self.member]
            for other, place in evening.places.items():
                rivalry = found[other]
                rivalry.ahead += mine < place
                rivalry.level += mine == place
                rivalry.behind += mine > place
                rivalry.evenings.append(evening)
        del found[self.member]
        return dict(sorted(found.items(), key=lambda item: -len(item[1].evenings)))

    def behind(self, figure: str) -> list[EveningResult]:
        """The evenings of a figure: `best`, `contract-KEY`, `rival-ID`, or else all."""
        kind, _dash, key = figure.partition("-")
        if kind == "contract" and key in self.contracts:
            return self.contracts[key][0].evenings
        if kind == "rival" and key in self.rivals:
            return self.rivals[key].evenings
        return [self.best] if kind == "best" else self.evenings
