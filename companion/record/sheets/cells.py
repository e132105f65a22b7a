"""A worksheet as rows of text, and how a message points into it."""

from collections.abc import Collection
from typing import NamedTuple

XLS, ODS = b"\xd0\xcf\x11\xe0", b"opendocument.spreadsheet"  # What such files are known by.
LONGEST_QUOTE = 60


def quoted(text: str) -> str:
    return text if len(text) <= LONGEST_QUOTE else text[: LONGEST_QUOTE - 1] + "…"


def letters(column: int) -> str:
    before, last = divmod(column, 26)
    return (letters(before - 1) if before else "") + chr(ord("A") + last)


class Cell(NamedTuple):
    place: str
    text: str


class Row(NamedTuple):
    sheet: str  # "2024!" among several worksheets, as formulas write it.
    number: int
    texts: list[str]
    is_turned: bool = False  # It is a column of a sheet that has its players down the side.

    @property
    def place(self) -> str:
        return self.sheet + (letters(self.number - 1) if self.is_turned else str(self.number))

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    def at(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""

    def across(self, column: int) -> str:
        """The name of that column."""
        return str(column + 1) if self.is_turned else letters(column)

    def cell(self, column: int) -> Cell:
        across, down = (self.number - 1, column + 1) if self.is_turned else (column, self.number)
        return Cell(f"{self.sheet}{letters(across)}{down}", self.at(column))


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]  # None is blank.
    hidden: bool = False
    hidden_rows: Collection[int] = ()  # These two are counted from 0, and are read like any other.
    hidden_columns: Collection[int] = ()
