"""The two shapes of a table: a row an evening with a column a player, or a row a result."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from companion.record.sheets import words
from companion.record.sheets.cells import Cell, Row
from companion.record.sheets.columns import GAME, IGNORE, NAME, NOTE, PLAYER, RESULT, TABLE, Columns
from companion.record.sheets.findings import Answers, LeftOut
from companion.record.sheets.tables import row_left_out
from companion.record.sheets.writing import HEADER
from companion.rules.limits import MOST_MEMBERS
from companion.rules.refusal import Refusal


@dataclass
class ReadRow:
    """The cells of one row, by what they mean."""

    row: Row
    date: Cell
    game_cell: Cell | None
    note: str
    results: list[tuple[Cell, Cell]] = field(default_factory=list)  # Name and figure.
    session: str | None = None  # None if the row is a whole evening.
    may_be_total: bool = False
    game: str | None = None
    game_name: str = ""


def _game(row: Row, columns: list[int]) -> Cell | None:
    named = (each for each in columns if words.tokens(row.at(each)) not in ([], ["lorum"]))
    return next(map(row.cell, named), None)


def _note(row: Row, columns: list[int]) -> str:
    return " · ".join(filter(None, map(row.at, columns)))


def _wide(columns: Columns, answers: Answers, left_out: list[LeftOut]) -> Iterator[ReadRow]:
    table, (players, games, notes) = columns.table, map(columns.of, (PLAYER, GAME, NOTE))
    if len(players) > MOST_MEMBERS:
        raise Refusal("too_many_members", most=MOST_MEMBERS)
    if len(players) < 2:
        left_out += (row_left_out(row, "no_results") for row in table.rows)
        return
    for row, date in table.rows_with(players, None, answers, left_out):
        played = (column for column in players if not words.is_absent(row.at(column)))
        results = [(table.header.cell(column), row.cell(column)) for column in played]
        yield ReadRow(row, date, _game(row, games), _note(row, notes), results)


def _long(columns: Columns, answers: Answers, left_out: list[LeftOut]) -> Iterator[ReadRow]:
    table, (games, notes, sessions) = columns.table, map(columns.of, (GAME, NOTE, TABLE))
    (player,), (result,) = columns.of(NAME), columns.of(RESULT)
    above: ReadRow | None = None
    for row, date in table.rows_with([result], player, answers, left_out):
        game, session = _game(row, games), words.folded(_note(row, sessions))
        if above and date.text == above.date.text:  # As merged cells, these may be given once.
            game, session = game or above.game_cell, session or above.session or ""
        if not row.at(player):
            raise Refusal("result_without_name", place=row.cell(player).place)
        results = [(row.cell(player), row.cell(result))]
        # In a group's own results.csv, even “Total” is somebody.
        total = words.folded(row.at(player)) in words.TOTAL and tuple(table.header.texts) != HEADER
        yield (above := ReadRow(row, date, game, _note(row, notes), results, session, total))


def lines_of(columns: Columns, answers: Answers, left_out: list[LeftOut]) -> Iterator[ReadRow]:
    columns.check()
    for column in columns.of(IGNORE):
        why = columns.why_ignored.get(column, "not_results")
        left_out.append(columns.table.column_left_out(column, why))
    return (_long if columns.of(NAME) else _wide)(columns, answers, left_out)
