"""A worksheet as rows of text, and how a message points into it."""

from typing import NamedTuple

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

    @property
    def place(self) -> str:
        return f"{self.sheet}{self.number}"

    @property
    def filled(self) -> list[str]:
        return [text for text in self.texts if text]

    def at(self, column: int | None) -> str:
        return self.texts[column] if column is not None and column < len(self.texts) else ""

    def cell(self, column: int) -> Cell:
        return Cell(f"{self.sheet}{letters(column)}{self.number}", self.at(column))


class Worksheet(NamedTuple):
    name: str
    rows: list[Row]  # None is blank.
    hidden: bool = False
