"""Results as spreadsheets write them: −12, +47, (12), 1 200, 12,00."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache

from companion.record.sheets import words
from companion.record.sheets.cells import Cell, quoted
from companion.record.sheets.findings import Answers, answer
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.refusal import Refusal

THOUSANDS, DECIMALS = "thousands", "decimals"
_MINUS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-"))
_SIGNED = re.compile(r"'?([-+±]?) ?(\d[\d.,'’ ]*?(?:e[-+]?\d{1,2})?) ?(-?)", re.ASCII | re.I)
_MONEY = re.compile(r"[€$£]|(?<![a-z])(?:eur|huf|czk|ft|kč)\b\.?", re.I)
_CHIP_VALUES = (
    "0.01",
    "0.02",
    "0.05",
    "0.1",
    "0.2",
    "0.25",
    "0.5",
    "1",
    "2",
    "5",
    "10",
    "20",
    "50",
    "100",
)
_PLAIN = re.compile(r"\d+(?:[.,]\d*)?(?:e[-+]?\d+)?", re.I)
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’ ])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


@lru_cache(maxsize=4096)
def readings(text: str) -> tuple[Decimal, ...]:
    """None if it is no number. Two for 1.200: with thousands, and with decimals."""
    if len(text) > 40:
        return ()
    text = unicodedata.normalize("NFKC", text).translate(_MINUS)
    text = _MONEY.sub("", text).strip()
    figure, _, unit = text.rpartition(" ")
    text = figure if words.folded(unit) in words.RESULT else text
    match = _SIGNED.fullmatch(re.sub(r"^\((\d.*)\)$", r"-\1", text))
    if not match or (match[1] and match[3]):
        return ()
    found, digits = [], match[2]
    if grouped := _GROUPED.fullmatch(digits):
        found.append(Decimal(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"))
    if _PLAIN.fullmatch(digits):
        found.append(Decimal(digits.replace(",", ".")))
    return tuple(-each if "-" in (match[1], match[3]) else each for each in found)


def is_number(text: str) -> bool:
    return bool(readings(text))


def rough(text: str) -> Decimal:
    """Enough to recognise a total by."""
    return next(iter(readings(text)), Decimal(0))


def _shown_by(separator: str, texts: Iterable[str]) -> set[str]:
    """What the cells that can be read in one way only use this separator for."""
    clear = (text for text in texts if separator in text and len(readings(text)) == 1)
    grouping = re.compile(rf"{re.escape(separator)}\d{{3}}[.,]\d")
    return {THOUSANDS if grouping.search(text) else DECIMALS for text in clear}


def _separators(
    evenings: list[list[Cell]], balanced: list[bool], answers: Answers
) -> dict[str, str]:
    texts, separators = {cell.text for cells in evenings for cell in cells}, {}
    for separator, key in (".", "points"), (",", "commas"):
        unclear = [
            (cell, cells, must_balance)
            for cells, must_balance in zip(evenings, balanced, strict=True)
            for cell in cells
            if separator in cell.text and len(readings(cell.text)) == 2
        ]
        if not unclear:
            continue
        shown = _shown_by(separator, texts)
        if not shown and all(must and _balances_as_thousands(row) for _, row, must in unclear):
            shown = {THOUSANDS}
        cell = unclear[0][0]
        options = dict(zip((THOUSANDS, DECIMALS), map(_spelt, readings(cell.text)), strict=True))
        cause = Refusal("number_unclear", place=cell.place, text=cell.text)
        separators[separator] = (
            shown.pop() if len(shown) == 1 else answer(answers, key, cause, options)
        )
    return separators


def _balances_as_thousands(cells: list[Cell]) -> bool:
    each = [readings(cell.text) or (Decimal(0),) for cell in cells]
    with_decimals = [both[-1] for both in each]
    fits_too = not sum(with_decimals) and all(value == int(value) for value in with_decimals)
    return not sum(both[0] for both in each) and not fits_too


def _spelt(value: Decimal) -> str:
    return format(value.normalize(), "f")


def read_results(
    evenings: list[list[Cell]], balanced: list[bool], answers: Answers
) -> list[list[int]]:
    """`balanced` says of each evening whether it should add up to 0."""
    separators = _separators(evenings, balanced, answers)

    def value(cell: Cell) -> Decimal:
        found = readings(cell.text)
        if not found:
            raise Refusal("not_a_result", place=cell.place, text=quoted(cell.text))
        decimals = any(
            separator in cell.text and use == DECIMALS for separator, use in separators.items()
        )
        return found[-1 if decimals else 0]

    def whole(cell: Cell) -> int:
        if abs(values[cell.text]) > LARGEST_NUMBER * chip:
            raise Refusal("result_not_whole", place=cell.place, text=cell.text, most=LARGEST_NUMBER)
        return int(values[cell.text] / chip)

    first = {cell.text: cell for cells in reversed(evenings) for cell in reversed(cells)}
    in_order = dict.fromkeys(cell.text for cells in evenings for cell in cells)
    values = {text: value(first[text]) for text in in_order}
    chip = _chip_worth({first[text]: each for text, each in values.items()}, answers)
    return [list(map(whole, cells)) for cells in evenings]


def _chip_worth(values: dict[Cell, Decimal], answers: Answers) -> Decimal:
    """1, unless the results are money. Then it is asked, among the values that they all fit."""
    small = {cell: x for cell, x in values.items() if abs(x) <= 100 * LARGEST_NUMBER}
    cell = next((cell for cell, x in small.items() if x % 1 or _MONEY.search(cell.text)), None)
    if not cell:
        return Decimal(1)
    fitting = [chip for chip in _CHIP_VALUES if not any(x % Decimal(chip) for x in small.values())]
    if not fitting:
        raise Refusal("result_not_whole", place=cell.place, text=cell.text, most=LARGEST_NUMBER)
    cause = Refusal("chip_unknown", place=cell.place, text=cell.text)
    options = {x: f"{x}: {cell.text} → {_spelt(small[cell] / Decimal(x))}" for x in fitting}
    return Decimal(answer(answers, "chip", cause, options))
