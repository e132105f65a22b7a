"""Dates as five languages write them. The order of day and month is judged by all of them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache, lru_cache
from typing import NamedTuple

from babel.dates import get_day_names, get_month_names

from companion.record.sheets.cells import Cell, quoted
from companion.record.sheets.findings import Answers, answer
from companion.record.sheets.words import folded
from companion.rules.refusal import Refusal

_LOCALES = ("en", "sk", "cs", "hu", "de", "de_AT")
_ROMAN = ("i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii")
_ENDINGS = frozenset({"st", "nd", "rd", "th", "of", "the", "den", "an", "en", "a", "e", "je"})
_TIME = re.compile(r"[t ,]+\d{1,2}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]m|uhr|z|[+-]\d\d:?\d\d)?$")
_SERIAL = re.compile(r"([2-7]\d{4})(?:[.,]\d+)?", re.ASCII)
_SERIAL_ZERO = date(1899, 12, 30)
_YEARS = range(1900, 2100)
_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST = "dmy", "mdy", "ymd"


class _Written(NamedTuple):
    style: str  # Dates in one style share their order.
    usual: tuple[str, ...]  # The orders that people mean by it.
    readings: dict[str, date]  # By order. None is left of 31 February.


@cache
def _months() -> dict[str, int]:
    named = {
        folded(name).rstrip("."): number
        for locale in _LOCALES
        for width in ("abbreviated", "wide")
        for context in ("format", "stand-alone")
        for number, name in get_month_names(width, context, locale).items()
    }
    return named | {"sept": 9, "mrz": 3} | {name: n for n, name in enumerate(_ROMAN, 1)}


@cache
def _fillers() -> frozenset[str]:
    return _ENDINGS | {
        folded(name).rstrip(".")
        for locale in _LOCALES
        for width in ("abbreviated", "wide")
        for name in get_day_names(width, "format", locale).values()
    }


def _date(order: str, parts: list[str]) -> date | None:
    day, month, year = (parts[order.index(letter)] for letter in "dmy")
    if len(year) not in (2, 4) or len(day) > 2 or len(month) > 2:
        return None
    full = int(year)
    if len(year) == 2:
        full += 2000 if 2000 + full <= datetime.now(UTC).year + 1 else 1900
    with suppress(ValueError):
        return date(full, int(month), int(day)) if full in _YEARS else None
    return None


@lru_cache(maxsize=8192)
def _written(text: str) -> _Written | None:
    text = _TIME.sub("", folded(text).lstrip("'")) if len(text) <= 60 else ""
    text = re.sub(r"^((?:19|20)\d\d)(\d\d)(\d\d)$", r"\1-\2-\3", text)
    parts, names = re.findall("[0-9]+", text), re.findall(r"[^\W\d_]+", text)
    months = [name for name in names if name in _months()][:1] if len(parts) == 2 else []
    if len(parts) + len(months) != 3 or not _fillers() >= set(names) - set(months):
        return None
    orders: tuple[str, ...] = (_DAY_FIRST, _MONTH_FIRST, _YEAR_FIRST)
    if months:
        parts.insert(1, str(_months()[months[0]]))
        orders = (_DAY_FIRST, _YEAR_FIRST)
    elif not re.search(r"\d(\. ?| ?[/-] ?| )\d+\.? ?[./ -] ?\d", text) or not text.strip(
        "0123456789 "
    ):
        return None
    usual: tuple[str, ...]
    if len(parts[0]) == 4:
        style, usual = "iso", (_YEAR_FIRST,)
    elif len(parts[2]) == 2 and re.search(r"\d\.\D*$", text):  # As in Hungarian: 25.01.16.
        style, usual = "dotted-end", (_YEAR_FIRST,)
    elif months:
        style, usual = "named", (_DAY_FIRST,)
    elif re.search(r"\d\.", text):
        style, usual = "dotted", (_DAY_FIRST,)
    elif "/" in text:
        style, usual = "slashed", (_DAY_FIRST, _MONTH_FIRST)
    else:
        style, usual = "dashed", orders
    return _Written(style, usual, {o: found for o in orders if (found := _date(o, parts))})


def is_date(text: str, serials: bool = False) -> bool:
    """A spreadsheet's count of days is a date only where one is expected."""
    written = _written(text) if len(text) >= len("1.1.25") else None
    return bool(written and written.readings) or bool(serials and _SERIAL.fullmatch(text))


def _span(days: list[date]) -> int:
    return (max(days) - min(days)).days


def _order(cells: dict[Cell, _Written], answers: Answers) -> str:
    first = next(iter(cells.values()))
    orders = list(first.readings)
    for cell, written in cells.items():
        orders = [order for order in orders if order in written.readings]
        if not orders:
            raise Refusal("dates_disagree", place=cell.place, text=cell.text)
    days = {order: [written.readings[order] for written in cells.values()] for order in orders}
    likely = [order for order in orders if order in first.usual] or orders
    if first.style.startswith("dotted") and _MONTH_FIRST in orders and len(orders) > 1:
        orders.remove(_MONTH_FIRST)
    # Days that were taken for years scatter a season over decades.
    scatter = min(_span(days[order]) for order in likely)
    likely += [o for o in orders if o not in likely and scatter > max(3 * _span(days[o]), 1500)]
    for cell, written in cells.items():
        options = {order: written.readings[order] for order in likely}
        if len(set(options.values())) > 1:
            cause = Refusal("date_unclear", place=cell.place, text=cell.text)
            return answer(answers, f"dates-{first.style}", cause, options)
    return likely[0]


def read_dates(cells: Iterable[Cell], answers: Answers) -> dict[Cell, date]:
    found: dict[Cell, date] = {}
    styles: defaultdict[str, dict[Cell, _Written]] = defaultdict(dict)
    for cell in cells:
        if serial := _SERIAL.fullmatch(cell.text):
            found[cell] = _SERIAL_ZERO + timedelta(int(serial[1]))
        elif (written := _written(cell.text)) and written.readings:
            styles[written.style][cell] = written
        else:
            raise Refusal("not_a_date", place=cell.place, text=quoted(cell.text))
    for alike in styles.values():
        order = _order(alike, answers)
        found |= {cell: written.readings[order] for cell, written in alike.items()}
    return found
