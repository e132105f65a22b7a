"""A group's results as CSV, which is the same in every language."""

import csv
import re
from io import StringIO

from companion.groups.played import counted
from companion.groups.state import Group

HEADER = ("date", "game", "session", "player", "result")
# What a spreadsheet would take for a formula, a number or a date.
_NOT_TEXT = re.compile(r"'*(?:[=+\-@]|\d[\d.,/:%eE -]*$)")


def as_text(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(name) else name


def from_text(cell: str) -> str:
    return cell.removeprefix("'") if _NOT_TEXT.match(cell) else cell


def results_csv(group: Group) -> bytes:
    text = StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for number, (date, game, results) in enumerate(counted(group), 1):
        # The key tells two rulebooks of one name apart, also in a group that has neither.
        named = f"{game} {group.game_names.get(game, '')}".strip()
        for member, result in results.items():
            writer.writerow((date.isoformat(), named, number, as_text(group.names[member]), result))
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles the accents.
