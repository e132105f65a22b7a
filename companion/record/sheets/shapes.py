"""The two shapes of a table: a row an evening with a column a player, or a row a result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from companion.record.sheets import words
from companion.record.sheets.cells import Cell, Row, letters, quoted
from companion.record.sheets.findings import Answers, LeftOut, answer
from companion.record.sheets.numbers import is_number, rough
from companion.record.sheets.tables import LEAVE_OUT, Grid, row_left_out
from companion.record.sheets.writing import HEADER
from companion.rules.limits import MOST_MEMBERS
from companion.rules.refusal import Refusal

PLAYER = "player"
_NOT_NAMES = words.OTHER | words.RESULT | words.SESSION | words.GAME | words.NOTE | words.DATE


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


def _game_columns(table: Grid) -> list[int]:
    def holds_games(column: int) -> bool:
        texts = [row.at(column) for row in table.dated]
        named = words.folded(table.header.at(column)) in words.GAME
        return any(map(words.game_in, texts)) or (named and any(map(words.tokens, texts)))

    return list(filter(holds_games, table.headed(words.GAME | {"lorum", "type", "typ", "tipus"})))


def _note(row: Row, columns: list[int]) -> str:
    return " · ".join(filter(None, map(row.at, columns)))


def _is_heading(text: str) -> bool:
    """“No.” and “Počet kôl” head no player. “Jan Bank” and “Ev Smith” do."""
    tokens = words.tokens(text)
    if text.casefold().rstrip(".") in ("#", "%", "č") or "".join(tokens) in _NOT_NAMES:
        return True
    return words.mentions(text, _NOT_NAMES) and set(tokens) <= _NOT_NAMES | {"c", "of", "hracov"}


def _is_spoilt(text: str) -> bool:
    """An error, a formula with no value, or a number with a slip or a currency in it."""
    return text.startswith(("=", "#")) or bool(re.fullmatch(r"[-+−]?\d[\d.,]* ?[^\s:]{1,3}", text))


def _doubt(table: Grid, column: int, grid: list[dict[int, Decimal]]) -> str | None:
    """Why a column of numbers may be nobody's: the reason to leave it out, or "" to ask."""
    rows = [figures for figures in grid if column in figures]
    written = [row for row in table.dated if not words.is_absent(row.at(column))]
    if 2 * len(rows) < len(written):
        return ""
    if len(rows) < 2 or max(map(len, rows)) < 4:
        return None
    if len(rows) < sum(map(bool, grid)):  # A column that is worked out is filled in every row.
        return None
    own = [figures[column] for figures in rows]
    rest = [sum(figures.values()) - figures[column] for figures in rows]
    if own == rest:
        return "totals" if any(own) else "" if len(rows) > 2 else None
    if all(own) and not any(rest):
        return "balanced_without"
    counts_up = len(rows) > 2 and all(b - a == 1 for a, b in pairwise(own))
    return "" if counts_up and any(sum(figures.values()) for figures in rows) else None


def _players(table: Grid, used: list[int], answers: Answers, left_out: list[LeftOut]) -> list[int]:
    header, players = table.header, []

    def key(column: int) -> str:
        return f"column-{header.cell(column).place}"

    for column in table.columns:
        name, numeric = header.at(column), table.is_numeric(column)
        written = [text for row in table.dated if not words.is_absent(text := row.at(column))]
        if column in used or not (name or written):
            continue
        if name and numeric and answers.get(key(column)) == PLAYER:
            players.append(column)
        elif not name:
            left_out.append(table.column_left_out(column, "no_name"))
        elif words.is_total(name) or _is_heading(name):
            why = "totals" if words.is_total(name) else "not_results"
            left_out.append(table.column_left_out(column, why, key(column) if numeric else ""))
        elif numeric or (written and all(map(_is_spoilt, written))):
            players.append(column)
        else:
            left_out.append(
                table.column_left_out(column, "not_results" if written else "no_results")
            )
    if len(players) > MOST_MEMBERS:
        raise Refusal("too_many_members", most=MOST_MEMBERS)
    grid = [{c: rough(row.at(c)) for c in players if is_number(row.at(c))} for row in table.dated]
    for column in reversed(players[:] if any(grid) else []):  # Else the first cell is quoted.
        doubt = _doubt(table, column, grid)
        if doubt == "":
            place = header.sheet + letters(column)
            cause = Refusal("column_unclear", place=place, text=quoted(header.at(column)))
            answer(answers, key(column), cause, dict.fromkeys((PLAYER, LEAVE_OUT)))
        if doubt is not None and answers.get(key(column)) != PLAYER:
            players.remove(column)
            for figures in grid:
                figures.pop(column, None)
            left_out.append(table.column_left_out(column, doubt or "not_results", key(column)))
    return players


def _wide(table: Grid, answers: Answers, left_out: list[LeftOut]) -> Iterator[ReadRow]:
    games, notes = _game_columns(table), table.headed(words.NOTE)
    players = _players(table, [table.date_column, *games, *notes], answers, left_out)
    if len(players) < 2:
        left_out += (row_left_out(row, "no_results") for row in table.rows)
        return
    for row, date in table.rows_with(players, None, answers, left_out):
        played = (column for column in players if not words.is_absent(row.at(column)))
        results = [(table.header.cell(column), row.cell(column)) for column in played]
        yield ReadRow(row, date, _game(row, games), _note(row, notes), results)


def _result_column(table: Grid, columns: list[int], answers: Answers) -> int:
    if len(columns) == 1:
        return columns[0]
    options = {letters(column): quoted(table.header.at(column)) for column in columns}
    cause = Refusal("result_unclear", text=", ".join(options.values()))
    chosen = answer(answers, f"results-{table.header.place}", cause, options)
    return columns[list(options).index(chosen)]


def _long(
    table: Grid, player: int, figures: list[int], answers: Answers, left_out: list[LeftOut]
) -> Iterator[ReadRow]:
    result = _result_column(table, figures, answers)
    games, notes = _game_columns(table), table.headed(words.NOTE)
    sessions = [c for c in table.headed(words.SESSION | words.GAME) if c not in games]
    used = {table.date_column, player, result, *games, *notes, *sessions}
    for column in table.columns:
        if column not in used and any(row.at(column) for row in (table.header, *table.dated)):
            left_out.append(table.column_left_out(column, "not_results"))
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


def lines_of(table: Grid, answers: Answers, left_out: list[LeftOut]) -> Iterator[ReadRow]:
    def is_names(column: int) -> bool:
        return any(not is_number(text) for row in table.dated if (text := row.at(column)))

    names = list(filter(is_names, table.headed(words.PLAYER)))
    numeric = [c for c in table.columns if c != table.date_column and table.is_numeric(c)]
    unknown = [c for c in numeric if table.header.at(c) and not _is_heading(table.header.at(c))]
    dates = {row.at(table.date_column) for row in table.dated}
    # A ranking beside a table of evenings has names and results too.
    if tuple(table.header.texts) == HEADER:
        return _long(table, HEADER.index("player"), [HEADER.index("result")], answers, left_out)
    if not names or (len(unknown) > 2 and 2 * len(dates) > len(table.dated)):
        return _wide(table, answers, left_out)
    named = table.headed(words.RESULT)
    figures = [c for c in named if c in numeric] or named or unknown
    if len(names) > 1 or not figures:
        raise Refusal("no_table")
    return _long(table, names[0], figures, answers, left_out)
