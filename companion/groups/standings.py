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
from companion.groups.events import Member, PastEvening, SeasonSet, SessionId
from companion.groups.played import of_past
from companion.groups.state import Group
from companion.groups.tournaments import Tournament, tournaments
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
class EveningResult:
    """One table's result, or a whole tournament's, in chips or in penalty points."""

    ids: Sequence[str]  # Its sessions, or its past evening.
    date: date
    totals: Mapping[Member, int]
    places: Mapping[Member, int]
    rounds: Mapping[Member, int] | None  # Unknown for a past evening.
    is_decided: bool = True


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
    tables: Sequence[EveningResult]  # By date.
    # What a past evening counts as. With no session to go by, averages are per evening.
    usual_rounds: int | None
    season: SeasonSet | None = None

    def _rounds(self, table: EveningResult, member: Member) -> int:
        return (self.usual_rounds or 1) if table.rounds is None else table.rounds.get(member, 0)

    def cost(self, table: EveningResult, member: Member) -> Fraction | float:
        """What makes one of a member's evenings worse than another."""
        if not self.league.scores_points:
            return -table.totals[member]
        rounds = self._rounds(table, member)
        return Fraction(table.totals[member], rounds) if rounds else inf

    @cached_property
    def results(self) -> dict[Member, Results]:
        played: defaultdict[Member, list[EveningResult]] = defaultdict(list)
        for table in self.tables:
            for member in table.totals:
                played[member].append(table)
        return {member: self._added_up(member, own) for member, own in played.items()}

    def _added_up(self, member: Member, own: list[EveningResult]) -> Results:
        best = self.season and self.season.best
        counted = sorted(own, key=lambda x: self.cost(x, member))[:best] if best else own
        return Results(
            evenings=len(own),
            wins=sum(each.is_decided and each.places[member] == 1 for each in own),
            total=sum(each.totals[member] for each in counted),
            rounds=sum(self._rounds(each, member) for each in counted),
        )

    def _cost_of(self, member: Member) -> Fraction | float:
        """By most chips, or by fewest points per round: staying at home must not win."""
        own = self.results[member]
        if not self.league.scores_points:
            return -own.total
        return inf if own.average is None else own.average

    @cached_property
    def unranked(self) -> list[Member]:
        """Those who have played too few evenings of the season."""
        least = self.season.least if self.season else 1
        few = (member for member, own in self.results.items() if own.evenings < least)
        return sorted(few, key=self._cost_of)

    @cached_property
    def ranking(self) -> list[tuple[int, Member]]:
        return places({m: self._cost_of(m) for m in self.results if m not in self.unranked})

    @property
    def listed(self) -> list[tuple[int | None, Member]]:
        return [*self.ranking, *((None, member) for member in self.unranked)]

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


def _session(group: Group, session: SessionId) -> EveningResult:
    evening, members = group.evenings[session], group.members_of(session)
    final = evening.as_if_closed
    figures = final.points if evening.rules.book.scores_points else final.balances
    ranked = {player: place for place, player in final.ranking()}
    return EveningResult(
        [session],
        evening.date,
        {members[player]: figures[player] for player in ranked},
        {members[player]: place for player, place in ranked.items()},
        {members[player]: final.rounds.get(player, 0) for player in ranked},
    )


def _tournament(group: Group, held: Tournament, sessions: list[SessionId]) -> EveningResult:
    totals: Counter[Member] = Counter()
    rounds: Counter[Member] = Counter()
    for each in (_session(group, session) for session in sessions):
        totals.update(each.totals)
        rounds.update(each.rounds)
    ranked = {member: place for place, member in held.ranking}
    ranked = {member: ranked.get(member, len(ranked)) for member in totals}
    return EveningResult(sessions, held.first.date, totals, ranked, rounds, not held.is_playing)


def _past(group: Group, past: PastEvening) -> EveningResult:
    totals, sign = of_past(group, past).results, 1 if league_of(past).scores_points else -1
    ranked = places({member: sign * total for member, total in totals.items()})
    return EveningResult([past.id], past.date, totals, {m: place for place, m in ranked}, None)


def _usual_rounds(tables: Iterable[EveningResult]) -> int | None:
    known = [count for each in tables for count in (each.rounds or {}).values() if count]
    return median_high(known) if known else None


def _by_league(group: Group) -> dict[League, list[EveningResult]]:
    leagues: defaultdict[League, list[EveningResult]] = defaultdict(list)
    alone = dict(group.counted)
    for held in tournaments(group).values():
        league = league_of(held.first)
        if own := [x for x in held.sessions if x in alone and league_of(alone[x]) == league]:
            leagues[league].append(_tournament(group, held, own))
        for session in own:
            del alone[session]
    for session, evening in alone.items():
        leagues[league_of(evening)].append(_session(group, session))
    for past in group.past.values():
        leagues[league_of(past)].append(_past(group, past))
    return leagues


def seasons(group: Group) -> dict[str, SeasonSet]:
    """Its own, and each year in which it played outside them. The latest come first."""
    days = {x.date for x in group.counted.values()} | {x.date for x in group.past.values()}
    own = group.seasons.values()
    years = {day.year for day in days if not any(x.first <= day <= x.last for x in own)}
    found = {str(year): calendar_year(year) for year in years} | group.seasons
    return dict(sorted(found.items(), key=lambda item: item[1].last, reverse=True))


def calendar_year(year: int) -> SeasonSet:
    return SeasonSet(id=str(year), name=str(year), first=date(year, 1, 1), last=date(year, 12, 31))


def standings(group: Group, season: SeasonSet | None = None) -> list[Standings]:
    """The standings of each league that played then, the one that has played most first."""
    found = []
    for league, tables in sorted(_by_league(group).items(), key=lambda item: -len(item[1])):
        if shown := [x for x in tables if not season or season.first <= x.date <= season.last]:
            shown.sort(key=lambda table: table.date)
            found.append(Standings(league, shown, _usual_rounds(tables), season))
    return found
