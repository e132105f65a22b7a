"""What the sheet shows besides the scores: who took the pot, and where a series ends."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from companion.evening.state import Evening
from companion.rules.accounts.ledger import Line
from companion.rules.entries import Player, Round
from companion.rules.table.schedule import Turn


class SheetRow(NamedTuple):
    change: Mapping[Player, int]
    won: list[Player]  # They took the pot, or a part of it.


class Series(NamedTuple):
    number: int
    contract: str | None  # Where each contract is played through before the next.
    subtotal: Mapping[Player, int]


def rows(evening: Evening) -> dict[str, SheetRow]:
    """A row for every entry that counts."""

    def row(line: Line) -> SheetRow:
        won = [each.payee for each in line.settlement.transfers if each.reason.code == "pot_won"]
        return SheetRow(line.change, won)

    return {entry_id: row(line) for entry_id, line in evening.lines.items()}


def _series_by_turn(evening: Evening, order: str, length: int) -> dict[Turn, int]:
    if order == "chosen":  # Nothing but the count of rounds says where one ends.
        turns = [*evening.played, *evening.turns_left]
        return {turn: 1 + index // length for index, turn in enumerate(turns)}
    if order == "fourfold":
        keys = list(dict.fromkeys(key for key, _ in evening.plan))
        return {turn: 1 + keys.index(turn[0]) for turn in evening.plan}
    times: Counter[str] = Counter()
    numbers = {}
    for turn in evening.plan:
        times[turn[0]] += 1
        numbers[turn] = times[turn[0]]
    return numbers


def series_ends(evening: Evening, sheet: Mapping[str, SheetRow]) -> dict[str, Series]:
    """Each finished series of several rounds, by its last entry, which may be an adjustment."""
    schedule = evening.start.schedule
    if not schedule:
        return {}
    numbers = _series_by_turn(evening, schedule.order, len(schedule.contracts(evening.rules)))
    sums: defaultdict[int, Counter[Player]] = defaultdict(Counter)
    last: dict[int, str] = {}
    contracts: dict[int, str] = {}
    number = 1
    for entry_id, line in evening.lines.items():
        if isinstance(line.entry, Round):
            number = numbers.get(evening.turn_at(entry_id), number)
            contracts[number] = line.entry.contract
        elif not any(sheet[entry_id].change.values()):
            continue
        sums[number].update(sheet[entry_id].change)
        last[number] = entry_id
    sizes = Counter(numbers.values())
    running = set() if evening.closed else {numbers[turn] for turn in evening.turns_left}
    return {
        last[number]: Series(number, key if schedule.order == "fourfold" else None, sums[number])
        for number, key in contracts.items()
        if number not in running and sizes[number] > 1
    }
