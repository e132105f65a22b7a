"""A tournament: its sittings, their tables, and the ranking across them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

from companion.evening.reports.outline import Outline
from companion.groups.events import Member, NightStarted, SessionId
from companion.groups.state import Group
from companion.rules.accounts.ledger import places


@dataclass(frozen=True)
class Sitting:
    number: int
    tables: Mapping[int, SessionId]  # By their numbers, which stay when one is deleted.
    results: Mapping[Member, Fraction]
    playing: frozenset[Member]  # At a table that has not ended.


def _results(group: Group, session: SessionId) -> dict[Member, Fraction]:
    """Chips won, or points above the table's average, so that tables of any size compare."""
    evening, members = group.evenings[session], group.members_of(session)
    final = evening.as_if_closed
    players = [p for p in evening.names if p in evening.present or p in final.rounds]
    if not evening.rules.book.scores_points:
        return {members[p]: Fraction(final.balances[p]) for p in players}
    rounds = {p: final.rounds.get(p, 0) for p in players}
    par = Fraction(sum(final.points[p] for p in players), sum(rounds.values()) or 1)
    return {members[p]: final.points[p] - par * rounds[p] for p in players}


@dataclass
class Tournament:
    group: Group
    started: Sequence[NightStarted]

    @property
    def id(self) -> str:
        return self.started[0].night

    @cached_property
    def sittings(self) -> list[Sitting]:
        """Those that still have a table."""
        found, evenings = [], self.group.evenings
        for number, started in enumerate(self.started, 1):
            tables = {n: x for n, x in enumerate(started.sessions, 1) if x in evenings}
            each = {x: _results(self.group, x) for x in tables.values()}
            playing = (member for x in each if not evenings[x].closed for member in each[x])
            results = {member: result for own in each.values() for member, result in own.items()}
            found += [Sitting(number, tables, results, frozenset(playing))] if tables else []
        return found

    @cached_property
    def sessions(self) -> list[SessionId]:
        return [session for sitting in self.sittings for session in sitting.tables.values()]

    @property
    def first(self) -> Outline:
        return self.group.evenings[self.sessions[0]]

    @property
    def planned(self) -> int:
        return max(self.started[0].sittings, len(self.started))

    @property
    def is_playing(self) -> bool:
        return any(sitting.playing for sitting in self.sittings)

    @property
    def is_final(self) -> bool:
        is_disputed = any(self.group.evenings[each].is_disputed for each in self.sessions)
        return len(self.started) == self.planned and not (self.is_playing or is_disputed)

    @cached_property
    def totals(self) -> dict[Member, Fraction]:
        totals: dict[Member, Fraction] = {}
        for sitting in self.sittings:
            totals |= {m: totals.get(m, 0) + result for m, result in sitting.results.items()}
        return totals

    @cached_property
    def ranking(self) -> list[tuple[int, Member]]:
        """Those who missed no sitting first. Then by the total, and then by the last sitting."""
        sign, last = 1 if self.first.rules.book.scores_points else -1, self.sittings[-1].results

        def cost(member: Member) -> tuple[bool, Fraction, Fraction | float]:
            has_missed = any(member not in each.results for each in self.sittings)
            latest = sign * last[member] if member in last else inf
            return has_missed, sign * self.totals[member], latest

        costs = {member: cost(member) for member in self.totals}
        order = sorted(set(costs.values()))
        return places({member: order.index(each) for member, each in costs.items()})

    def number_of(self, session: SessionId) -> int:
        return next(x.sessions.index(session) + 1 for x in self.started if session in x.sessions)

    def at_table(self, number: int) -> list[SessionId]:
        """The sessions that a table has had, the earliest first."""
        return [each.tables[number] for each in self.sittings if number in each.tables]


def tournaments(group: Group) -> dict[str, Tournament]:
    """Those that still have a table, the oldest first."""
    return {
        key: Tournament(group, started)
        for key, started in group.sittings.items()
        if any(session in group.evenings for each in started for session in each.sessions)
    }


def tournament_of(group: Group, session: SessionId) -> Tournament | None:
    own = (x for x in group.sittings.values() if any(session in each.sessions for each in x))
    return next((Tournament(group, started) for started in own), None)
