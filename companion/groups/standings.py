"""What a group's evenings add up to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import inf
from statistics import median_high
from typing import NamedTuple

from companion.evening.reports.outline import Outline
from companion.groups.events import Member, PastEvening, SessionId
from companion.groups.played import of_past
from companion.groups.state import Group
from companion.rules.accounts.ledger import places
from companion.rules.games import game_key
from companion.rules.house import SLOVAK


class League(NamedTuple):
    """Evenings whose results can be added up."""

    game: str

    @property
    def scores_points(self) -> bool:
        return self.game != SLOVAK


def league_of(evening: Outline | PastEvening) -> League:
    return League(game_key(evening.rules) if isinstance(evening, Outline) else evening.game)


@dataclass(frozen=True)
class TableResult:
    """One table's result, in chips or in penalty points."""

    date: date
    totals: Mapping[Member, int]
    winners: Sequence[Member]
    rounds: Mapping[Member, int] | None  # Unknown for a past evening.


@dataclass
class Results:
    """A member's evenings in one league."""

    evenings: int = 0
    wins: int = 0
    total: int = 0
    rounds: int = 0

    @property
    def average(self) -> Fraction | None:
        return Fraction(self.total, self.rounds) if self.rounds else None


@dataclass(frozen=True)
class Standings:
    league: League
    tables: Sequence[TableResult]  # By date.
    # What a past evening counts as. With no session to go by, averages are per evening.
    usual_rounds: int | None

    def _rounds(self, table: TableResult, member: Member) -> int:
        return (self.usual_rounds or 1) if table.rounds is None else table.rounds.get(member, 0)

    @cached_property
    def results(self) -> dict[Member, Results]:
        results: defaultdict[Member, Results] = defaultdict(Results)
        for table in self.tables:
            for member, total in table.totals.items():
                own = results[member]
                own.evenings += 1
                own.wins += member in table.winners
                own.total += total
                own.rounds += self._rounds(table, member)
        return dict(results)

    @cached_property
    def ranking(self) -> list[tuple[int, Member]]:
        """Places by most chips, or by fewest points per round: staying at home must not win."""

        def cost(own: Results) -> Fraction | float:
            if not self.league.scores_points:
                return -own.total
            return inf if own.average is None else own.average

        return places({member: cost(own) for member, own in self.results.items()})

    @property
    def has_past(self) -> bool:
        return any(table.rounds is None for table in self.tables)

    @cached_property
    def days(self) -> list[date]:
        return list(dict.fromkeys(table.date for table in self.tables))

    def course(self, members: Sequence[Member]) -> dict[Member, list[int]]:
        """Running totals, from 0, with a step for each date.

        Penalty points are taken against their table's average, so staying away gains nothing.
        """
        gains: defaultdict[date, defaultdict[Member, float]] = defaultdict(
            lambda: defaultdict(float)
        )
        for table in self.tables:
            rounds = {member: self._rounds(table, member) for member in table.totals}
            par = 0.0
            if self.league.scores_points and any(rounds.values()):
                par = sum(table.totals.values()) / sum(rounds.values())
            for member, total in table.totals.items():
                gains[table.date][member] += total - par * rounds[member]
        return {
            member: list(map(round, accumulate((gains[x][member] for x in self.days), initial=0.0)))
            for member in members
        }


def _session(group: Group, session: SessionId, scores_points: bool) -> TableResult:
    evening, members = group.evenings[session], group.members_of(session)
    final = evening.as_if_closed
    ranking = final.ranking()
    totals: Counter[Member] = Counter()
    rounds: Counter[Member] = Counter()
    for _, player in ranking:
        totals[members[player]] += (final.points if scores_points else final.balances)[player]
        rounds[members[player]] += final.rounds.get(player, 0)
    winners = [members[p] for place, p in ranking if place == 1 and evening.round_count]
    return TableResult(evening.date, totals, winners, rounds)


def _past(group: Group, past: PastEvening, scores_points: bool) -> TableResult:
    totals = of_past(group, past).results
    best = (min if scores_points else max)(totals.values(), default=0)
    return TableResult(past.date, totals, [m for m, total in totals.items() if total == best], None)


def _usual_rounds(tables: Iterable[TableResult]) -> int | None:
    known = [count for each in tables for count in (each.rounds or {}).values() if count]
    return median_high(known) if known else None


def standings(group: Group, year: int | None = None, day: date | None = None) -> list[Standings]:
    """The standings of each league that played then, the one that has played most first."""
    leagues: defaultdict[League, list[TableResult]] = defaultdict(list)
    for session, evening in group.counted.items():
        league = league_of(evening)
        leagues[league].append(_session(group, session, league.scores_points))
    for past in group.past.values():
        league = league_of(past)
        leagues[league].append(_past(group, past, league.scores_points))
    found = []
    for league, tables in sorted(leagues.items(), key=lambda item: -len(item[1])):
        shown = [x for x in tables if year in (None, x.date.year) and day in (None, x.date)]
        if shown:
            shown.sort(key=lambda table: table.date)
            found.append(Standings(league, shown, _usual_rounds(tables)))
    return found
