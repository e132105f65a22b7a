"""What a file is, and the worksheets in it if it is a sheet."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from io import StringIO
from itertools import islice

from charset_normalizer import from_bytes

from companion.record.sheets import words
from companion.record.sheets.cells import ODS, XLS, Row, Worksheet, quoted
from companion.record.sheets.dates import is_date
from companion.record.sheets.findings import answer
from companion.record.sheets.numbers import is_number
from companion.rules.limits import MOST_CELLS, MOST_SHEET_BYTES
from companion.rules.names import visible
from companion.rules.refusal import Refusal

ENCODING = "encoding"  # The key of its answer.
WINDOWS = ("cp1250", "cp1252")
_SEPARATORS = "\t;,|"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp|II\*\0|MM\0\*", re.S)
_JSON = re.compile(r'\s*(?:```\w*\s*)?(?:\[\s*)?\{\s*["}]')


def too_large() -> Refusal:
    return Refusal("sheet_too_large", most=MOST_SHEET_BYTES // 2**20)


def _check_kind(data: bytes) -> None:
    if _PICTURE.match(data):
        raise Refusal("is_picture")
    if data.startswith(b"%PDF"):
        raise Refusal("is_pdf")
    if data.startswith(b"SQLite format 3"):
        raise Refusal("is_database")
    if data.startswith(b"PK\x03\x04") and b"xl/" not in data and ODS not in data[:100]:
        raise Refusal("is_unknown")


def _decoded(data: bytes, encoding: str) -> str:
    # No text is too odd to be a name.
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", *WINDOWS], threshold=100)
    texts = {match.encoding: str(match).lstrip("\ufeff") for match in found}
    text = texts.get("utf_8") or texts.get("utf_16") or next(iter(texts.values()), None)
    if text is None or re.search("[\0-\x08]", text):
        raise Refusal("is_unknown")
    if texts.keys() != set(WINDOWS) or _JSON.match(text):
        return text
    cells = [re.split(f"[{_SEPARATORS}\r\n]", texts[each]) for each in WINDOWS]
    differing = list(dict.fromkeys(x for x in zip(*cells, strict=True) if x[0] != x[1]))[:6]
    shown = {x: quoted(", ".join(pair[n] for pair in differing)) for n, x in enumerate(WINDOWS)}
    cause = Refusal("encoding_unclear", text=shown[WINDOWS[0]], other=shown[WINDOWS[1]])
    return texts[answer({ENCODING: encoding}, ENCODING, cause, shown)]


def _split(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)


def _sense(text: str, separator: str) -> tuple[int, int]:
    """How much of the beginning is dates and numbers, if it is split in this way."""
    cells: list[str] = []
    with suppress(csv.Error):
        for row in islice(_split(text[:20_000], separator), 200):
            cells += map(str.strip, row) if len(row) > 1 else ()
    return sum(is_date(cell) or is_number(cell) for cell in cells), len(cells)


def _rows(text: str) -> list[Row]:
    declared = re.match(rf'"?sep=([{_SEPARATORS}])', text, re.I)
    separator = declared[1] if declared else max(_SEPARATORS, key=lambda each: _sense(text, each))
    rows, height, width = [], 0, 0
    try:
        for number, cells in enumerate(_split(text, separator), 1):
            if any(cells) and not (declared and number == 1):
                while not cells[-1]:
                    cells.pop()
                height, width = height + 1, max(width, len(cells))
                if height * width > MOST_CELLS:
                    raise Refusal("too_many_cells", most=MOST_CELLS)
                if any(_swallowed_rows(cell, separator) for cell in cells):
                    raise Refusal("open_quote", place=str(number))
                rows.append(Row("", number, [cell and visible(cell) for cell in cells]))
    except csv.Error:
        raise Refusal("is_unknown") from None
    return [row for row in rows if row.filled]


def _swallowed_rows(cell: str, separator: str) -> bool:
    later = (line.split(separator) for line in cell.splitlines()[1:])
    return any(any(map(is_date, cells)) and any(map(is_number, cells)) for cells in later)


def _is_score_sheet(header: Row) -> bool:
    """Round, Contract and Result begin a session's own CSV."""
    first, third = (words.folded(header.at(column)) for column in (0, 2))
    dated = any(words.folded(text) in words.DATE for text in header.texts)
    return first in words.ROUND and third in words.RESULT and not dated


@lru_cache(maxsize=2)  # A preview reads its file again after every answer.
def worksheets(data: bytes, encoding: str = "") -> list[Worksheet]:
    _check_kind(data)
    if len(data) > MOST_SHEET_BYTES:
        raise too_large()
    if data.startswith((b"PK\x03\x04", XLS)):
        # Its libraries take 3 MB, and most servers never read a workbook.
        from companion.record.sheets.workbooks import read_workbook

        sheets = read_workbook(data)
    elif _JSON.match(text := _decoded(data, encoding)):
        raise Refusal(
            "is_rulebook" if '"contracts"' in text and '"rounds"' not in text else "is_record"
        )
    else:
        sheets = [Worksheet("", _rows(text))]
    first = next((sheet.rows[0] for sheet in sheets if sheet.rows), None)
    if not first:
        raise Refusal("empty_file")
    if _is_score_sheet(first):
        raise Refusal("is_score_sheet")
    return sheets
