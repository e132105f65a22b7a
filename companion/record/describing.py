"""A session's date, title and note, as a record's `meta` holds them."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from companion.evening.events import Description
from companion.evening.state import Evening
from companion.record.sheets.cells import Cell
from companion.record.sheets.dates import read_dates
from companion.rules.limits import LONGEST_NOTE
from companion.rules.names import tidy
from companion.rules.refusal import Refusal


def _date(text: str) -> date | None:
    """The date, or None if it is unreadable or could mean two days."""
    cell = Cell("", text)
    try:
        return read_dates([cell], {})[cell]
    except Refusal:
        return None


def _shortened(text: str) -> str:
    return text if len(text) <= LONGEST_NOTE else text[: LONGEST_NOTE - 1] + "…"


def _texts(meta: Mapping[str, Any]) -> dict[str, str]:
    return {key: tidy(meta[key]) for key in Description._fields if isinstance(meta.get(key), str)}


def readable(meta: Mapping[str, Any]) -> dict[str, Any]:
    """The fields of a `Description` that it gives."""
    read = {k: _date(text) if k == "date" else _shortened(text) for k, text in _texts(meta).items()}
    return {key: value for key, value in read.items() if value is not None}


def remarks_on(meta: Mapping[str, Any]) -> list[str]:
    unread = meta.get("date") not in (None, "") and "date" not in readable(meta)
    long = [key for key, text in _texts(meta).items() if key != "date" and len(text) > LONGEST_NOTE]
    return [f"{key}_shortened" for key in long] + (["date_unreadable"] if unread else [])


def to_keep(meta: Mapping[str, Any]) -> dict[str, Any]:
    """All that an export could not write again from the description alone."""
    spelt = {key: str(value) for key, value in readable(meta).items() if value}
    return {key: value for key, value in meta.items() if key not in spelt or spelt[key] != value}


def meta_of(evening: Evening) -> dict[str, Any]:
    """The record's `meta`. What an import brought stays as written until the app changes it."""
    kept, now = dict(evening.start.meta), evening.description._asdict()
    as_read = readable(kept)
    earlier = [each.was.description._asdict() for each in evening.log if each.was.description]
    for key, value in now.items():
        is_blank = key == "date" and kept.get(key) in (None, "")
        if is_blank or (as_read.get(key) != value and any(old[key] != value for old in earlier)):
            kept.pop(key, None)
    return {key: str(value) for key, value in now.items() if value} | kept
