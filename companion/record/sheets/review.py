"""What importing a sheet would do to a group."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from companion.groups.commands.past import TypedEvening, as_played, member_called
from companion.groups.played import already_there, of_past, of_session, other_versions
from companion.groups.state import Group
from companion.record.sheets.findings import Reading
from companion.rules.house import SLOVAK
from companion.rules.names import are_alike


class Name(NamedTuple):
    written: str
    member: str | None  # Their name in the group.
    near: list[str]  # Members, and the sheet's earlier names, that may be the same person.


class Reviewed(NamedTuple):
    rows: list[str]
    evening: TypedEvening
    known: bool
    warnings: list[str]
    held: TypedEvening | None  # The group's version, if that has other results.


def names_in(reading: Reading, group: Group) -> Iterator[Name]:
    members = {name: member_called(group, name) for name in reading.names}
    labels = {
        n: group.names.get(group.roster.resolved(m)) if m else None for n, m in members.items()
    }
    met: dict[str, set[str]] = {name: set() for name in labels}
    for company in {frozenset(name for name, _ in each.results) for each in reading.evenings}:
        as_known = {labels[name] or name for name in company}
        for name in company:
            met[name] |= as_known
    candidates = list(group.names.values())
    for name, label in labels.items():
        near = [] if label else [c for c in candidates if c not in met[name] and are_alike(name, c)]
        yield Name(name, label, near)
        candidates += [] if label else [name]


def _held(group: Group, own: str) -> TypedEvening:
    played = of_past(group, group.past[own]) if own in group.past else of_session(group, own)
    results = [(group.names[member], result) for member, result in played.results.items()]
    return TypedEvening(played.date, played.game, results)


def review(reading: Reading, group: Group, same_as: Mapping[str, str]) -> list[Reviewed]:
    played = as_played(group, reading.evenings, same_as)
    seen, rows, differing = set(), [], other_versions(group, played)
    for index, known in enumerate(already_there(group, played)):
        found, each = reading.found[index], played[index]
        doubts = {
            "unbalanced": each.game == SLOVAK and sum(each.results.values()) != 0,
            "alone": len(each.results) == 1,
            "twin": each.key in seen,
            "other_results": index in differing,
        }
        warnings = [] if known else [key for key, holds in doubts.items() if holds]
        held = _held(group, differing[index]) if index in differing else None
        rows.append(Reviewed(found.rows, found.evening, known, warnings, held))
        seen.add(each.key)
    return rows
