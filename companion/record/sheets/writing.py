"""Writing CSV, and a group's results and debts as CSV, which are the same in every language."""

import re
from collections.abc import Iterable

from companion.groups.played import counted
from companion.groups.state import Group

Cell = str | int

HEADER = ("date", "game", "session", "player", "result")
DEBTS_HEADER = ("payer", "payee", "amount", "currency")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@]|\d[\d.,/:%eE -]*$)")


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def from_text(cell: str) -> str:
    return cell.removeprefix("'") if _NOT_TEXT.match(cell) else cell


def _field(cell: Cell) -> str:
    # LibreOffice splits on all three separators at once. `csv` would quote only the file's own.
    text = str(cell)
    return '"' + text.replace('"', '""') + '"' if re.search('[,;\t"\r\n]', text) else text


def csv_file(rows: Iterable[Iterable[Cell]], separator: str = ",") -> bytes:
    text = "".join(separator.join(map(_field, row)) + "\r\n" for row in rows)
    return text.encode("utf-8-sig")  # Without the mark, Excel garbles the accents.


def results_csv(group: Group) -> bytes:
    rows: list[Iterable[Cell]] = [HEADER]
    for number, (date, game, results) in enumerate(counted(group), 1):
        # The key tells two rulebooks of one name apart, also in a group that has neither.
        named = f"{game} {group.game_names.get(game, '')}".strip()
        for member, result in results.items():
            rows.append((date.isoformat(), named, number, as_text(group.names[member]), result))
    return csv_file(rows)


def debts_csv(group: Group) -> bytes:
    rows: list[Iterable[Cell]] = [DEBTS_HEADER]
    for tab in group.tabs.values():
        for payer, payee, coins in tab.due:
            names = (as_text(group.names[who]) for who in (payer, payee))
            rows.append((*names, f"{tab.unit.from_coins(coins):f}", tab.unit.currency or "chips"))
    return csv_file(rows)
