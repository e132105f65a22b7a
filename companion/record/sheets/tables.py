"""Finding the tables in a worksheet: their headers, their dates, and the rows that count."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import NamedTuple

from companion.record.sheets import words
from companion.record.sheets.cells import Cell, Row, quoted
from companion.record.sheets.dates import is_date
from companion.record.sheets.findings import Answers, LeftOut, answer
from companion.record.sheets.numbers import is_number, rough
from companion.rules.limits import MOST_CELLS
from companion.rules.refusal import Refusal

SAME_DATE, LEAVE_OUT, KEEP = "same_date", "leave_out", "keep"
_DITTO = '-–—/|"„“”〃 '


class Dated(NamedTuple):
    row: Row
    date: Cell  # Its own, or one from above.


@dataclass
class Grid:
    header: Row
    rows: list[Row]
    chosen_date: int | None = None

    @cached_property
    def columns(self) -> range:
        return range(max(len(row.texts) for row in (self.header, *self.rows)))

    @cached_property
    def date_column(self) -> int:
        def merit(column: int) -> tuple[bool, int]:
            named = words.mentions(self.header.at(column), words.DATE)
            dates = sum(is_date(row.at(column), serials=named) for row in self.rows)
            if not dates and words.folded(self.header.at(column)) in ("date", "datum"):
                return False, 1  # So that its first cell is quoted.
            return named and dates > 0, dates

        return max(self.columns, key=merit) if self.chosen_date is None else self.chosen_date

    @cached_property
    def dated(self) -> list[Row]:
        """With a date, or with what may be a slip of one."""
        return [row for row in self.rows if self._has_date(row)] or [
            row for row in self.rows if any(map(str.isdigit, row.at(self.date_column)))
        ]

    def _has_date(self, row: Row) -> bool:
        return is_date(row.at(self.date_column), serials=True)

    def headed(self, known: frozenset[str]) -> list[int]:
        others = (column for column in self.columns if column != self.date_column)
        return [column for column in others if words.begins_with(self.header.at(column), known)]

    def is_numeric(self, column: int) -> bool:
        return any(is_number(row.at(column)) for row in self.dated)

    def column_left_out(self, column: int, why: str) -> LeftOut:
        what, place = "row" if self.header.is_turned else "column", self.header.across(column)
        return LeftOut(what, self.header.sheet + place, quoted(self.header.at(column)), why)

    def rows_with(
        self, results: list[int], player: int | None, answers: Answers, left_out: list[LeftOut]
    ) -> Iterator[Dated]:
        """The rows that hold results in these columns. The others are added to `left_out`."""
        above: Cell | None = None
        sums, among_totals = _Sums(results), False
        last = self.dated[-1].number if self.dated else 0
        for row in self.rows:
            cell, why = row.cell(self.date_column), ""
            labels = (text for column, text in enumerate(row.texts) if column not in results)
            if self._has_date(row):
                above, among_totals = cell, False
                why = "no_results" if all(words.is_absent(row.at(c)) for c in results) else ""
                if player is None and not why and sums.are_in(row):
                    why = "totals" if _is_total(row, labels, answers) else ""
            elif any(len(words.tokens(text)) <= 3 and words.is_total(text) for text in labels):
                why, among_totals = "totals", True
            elif not any(is_number(row.at(column)) for column in results):
                why = "no_results"
            elif not row.at(player) and sums.are_in(row):
                why = "totals"
            elif any(map(str.isdigit, cell.text)):
                raise Refusal("not_a_date", place=cell.place, text=quoted(cell.text))
            elif among_totals or (cell.text.strip(_DITTO) and row.number > last):
                why = "no_date"
            elif cell.text.strip(_DITTO):
                raise Refusal("not_a_date", place=cell.place, text=quoted(cell.text))
            elif not above or _undated(row, answers) == LEAVE_OUT:
                why = "no_date"
            if why:
                left_out.append(row_left_out(row, why))
                if why == "totals":
                    sums.begin_part()
            elif above:
                sums.add(row)
                yield Dated(row, above)


class _Sums:
    """Of each column so far, by which a row of totals is known without its label."""

    def __init__(self, columns: list[int]) -> None:
        self.rows = 0
        self.whole = dict.fromkeys(columns, Decimal(0))
        self.part = dict(self.whole)

    def add(self, row: Row) -> None:
        self.rows += 1
        for sums in (self.whole, self.part):
            for column in sums:
                sums[column] += rough(row.at(column))

    def begin_part(self) -> None:
        self.part = dict.fromkeys(self.part, Decimal(0))

    def are_in(self, row: Row) -> bool:
        figures = {column: rough(row.at(column)) for column in self.whole}
        return self.rows > 1 and any(figures.values()) and figures in (self.whole, self.part)


def _is_total(row: Row, labels: Iterator[str], answers: Answers) -> bool:
    """For a dated row that adds up those above it, which an evening can do by chance."""
    if any(map(words.is_total, labels)):
        return True
    cause = Refusal("row_adds_up", place=row.place, text=quoted(" · ".join(row.filled)))
    return answer(answers, f"row-{row.place}", cause, dict.fromkeys((KEEP, LEAVE_OUT))) != KEEP


def _undated(row: Row, answers: Answers) -> str:
    cause = Refusal("row_without_date", place=row.place, text=quoted(" · ".join(row.filled)))
    return answer(answers, "undated", cause, dict.fromkeys((SAME_DATE, LEAVE_OUT)))


def row_left_out(row: Row, why: str) -> LeftOut:
    return LeftOut(
        "column" if row.is_turned else "row", row.place, quoted(" · ".join(row.filled)), why
    )


def _is_all_words(row: Row) -> bool:
    """A year may stand in the corner, and a player may go by a number."""
    numbers = sum(map(is_number, row.filled))
    return len(row.filled) - numbers > max(1, 2 * numbers) and not any(map(is_date, row.filled))


def _is_another_header(row: Row, header: Row) -> bool:
    if not _is_all_words(row):
        return False
    shared = set(map(words.folded, row.filled)) & set(map(words.folded, header.filled))
    names_date = any(words.folded(text) in words.DATE for text in row.filled)
    return names_date or len(shared) > 1


def _first_header(rows: list[Row]) -> int | None:
    """Above the first row of results: the row that names the date, or else the nearest words."""

    def has_results(row: Row) -> bool:
        return (
            len(row.filled) > 2
            and any(map(is_date, row.filled))
            and any(map(is_number, row.filled))
        )

    first = next((index for index, row in enumerate(rows) if has_results(row)), None)
    above = [index for index, row in enumerate(rows[:first]) if _is_all_words(row)]
    named = [i for i in above if any(words.begins_with(t, words.DATE) for t in rows[i].filled)]
    if named:
        return max(named, key=lambda index: len(rows[index].filled))
    if first is None or not above:
        return None
    return max(reversed(above), key=lambda index: len(set(rows[index].filled)))


def _table(header: Row, rows: list[Row]) -> Grid:
    """Under a heading such as “Players”, the names are in a second row."""
    if rows and _is_all_words(below := rows[0]):
        fills_gaps = any(text and not header.at(column) for column, text in enumerate(below.texts))
        if fills_gaps and len(set(below.filled)) == len(below.filled):
            texts = [
                low or top for top, low in zip_longest(header.texts, below.texts, fillvalue="")
            ]
            return Grid(below._replace(texts=texts), rows[1:])
    return Grid(header, rows)


def upright(rows: list[Row]) -> list[Row]:
    """The rows or, if the dates run along the top and the players down the side, the columns."""
    dated = (row for row in rows if any(map(is_date, row.filled)))
    top, other = next(dated, None), next(dated, None)
    if not top or other or any(is_number(x) and not is_date(x) for x in top.filled):
        return rows
    below = {row.number: row for row in rows if row.number >= top.number}
    if sum(any(map(is_number, row.filled)) for row in below.values()) < 2:
        return rows
    width, numbers = max(len(row.texts) for row in below.values()), range(1, rows[-1].number + 1)
    if width * len(numbers) > MOST_CELLS:
        raise Refusal("too_many_cells", most=MOST_CELLS)
    columns = ([below[n].at(x) if n in below else "" for n in numbers] for x in range(width))
    turned = [Row(top.sheet, x + 1, texts, True) for x, texts in enumerate(columns) if any(texts)]
    names = next((each for each in turned if _is_all_words(each)), None)
    return sorted(turned, key=lambda each: each is not names)


def tables_in(rows: list[Row], left_out: list[LeftOut]) -> list[Grid]:
    """A worksheet may begin afresh each year, with other names."""
    first = _first_header(rows)
    if first is None:
        return []
    left_out += (row_left_out(row, "above") for row in rows[:first])
    starts = [first]
    for index in range(first + 1, len(rows)):
        if _is_another_header(rows[index], rows[starts[-1]]):
            starts.append(index)
    return [_table(rows[a], rows[a + 1 : b]) for a, b in pairwise([*starts, len(rows)])]
