"""The worksheets of an xlsx, ods or xls file."""

import datetime
import posixpath
import re
import struct
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from io import BytesIO, StringIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

import xlrd
from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
from xlrd.compdoc import CompDocError

from companion.record.sheets.cells import ODS, XLS, Row, Worksheet
from companion.rules.limits import MOST_CELLS, MOST_UNPACKED_BYTES
from companion.rules.names import visible
from companion.rules.refusal import Refusal

# Cells and rows that hold only a format. They name their places, so nothing shifts without them.
_FORMAT_ONLY = (rb'<c r="[^<>]*(?:/>|></c>)', rb'<row r="[^<>]*(?:/>|></row>)')
_DAMAGE = (BadZipFile, CalamineError, ParseError, zlib.error, EOFError, OSError, RuntimeError)
_XLS_DAMAGE = (
    xlrd.XLRDError,
    CompDocError,
    struct.error,
    AssertionError,
    ArithmeticError,
    TypeError,
)
WIDEST = 16_384  # Columns.
Position = tuple[int, int]  # Row and column, from 0.


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Element]:
    xml = archive.read(path)
    for pattern in _FORMAT_ONLY:
        xml = re.sub(pattern, b"", xml)
    for _, element in iterparse(BytesIO(xml)):
        element.tag = element.tag.rpartition("}")[2]
        element.attrib = {key.rpartition("}")[2]: x for key, x in element.attrib.items()}
        if element.tag in tags:
            yield element
            element.clear()


def _paths(archive: ZipFile) -> dict[str, str]:
    targets = {
        each.attrib["Id"]: posixpath.normpath(posixpath.join("/xl", each.attrib["Target"]))[1:]
        for each in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    sheets = _elements(archive, "xl/workbook.xml", "sheet")
    return {sheet.attrib["name"]: targets[sheet.attrib["id"]] for sheet in sheets}


def _position(reference: str) -> Position:
    letters, number = re.findall(r"^([A-Z]{1,3})(\d{1,7})$", reference.upper())[0]
    column = sum((ord(char) - 64) * 26**power for power, char in enumerate(reversed(letters)))
    return int(number) - 1, column - 1


@dataclass
class _Seen:
    """What calamine doesn't tell of a worksheet."""

    faults: dict[Position, str] = field(default_factory=dict)  # Errors, and formulas with no value.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


def _check_size(cells: int, text: int = 0) -> None:
    if cells > MOST_CELLS or text > MOST_UNPACKED_BYTES:
        raise Refusal("too_many_cells", most=MOST_CELLS)


def _survey_ods(archive: ZipFile) -> dict[str, _Seen]:
    """Before calamine opens it, which expands every repeated cell at once."""
    found, seen, cells, text = {}, _Seen(), 0, 0
    row = column = height = width = 0
    for each in _elements(archive, "content.xml", "table", "table-row", "table-column"):
        is_hidden = each.get("visibility", "visible") != "visible"
        if each.tag == "table":
            found[each.attrib["name"]], seen, cells = seen, _Seen(), cells + height * width
            row = column = height = width = 0
        elif each.tag == "table-column":
            first, column = column, column + int(each.get("number-columns-repeated", 1))
            seen.hidden_columns.update(range(first, min(column, WIDEST) * is_hidden))
        else:
            first, row, at = row, row + abs(int(each.get("number-rows-repeated", 1))), 0
            for cell in each:
                at += (times := abs(int(cell.get("number-columns-repeated", 1))))
                if len(cell) or cell.get("value-type"):
                    height, width, said = row, max(width, at), "".join(cell.itertext())
                    text += len(said) * times * (row - first)
                    _check_size(cells + height * width, text)
                    seen.hidden_rows.update(range(first, row * is_hidden))
                    if cell.get("value-type") == "error" or (
                        cell.get("formula") and said[:1] == "#"
                    ):
                        seen.faults[first, at - 1] = said
    return found


class _Survey:
    """A look ahead at an xlsx file, since calamine allocates a whole rectangle."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.cells, self.text, self.paths = archive, 0, 0, _paths(archive)
        shared = (name for name in archive.namelist() if name.lower() == "xl/sharedstrings.xml")
        strings = (each for name in shared for each in _elements(archive, name, "si"))
        self.lengths = [sum(map(len, each.itertext())) for each in strings]

    def __getitem__(self, name: str) -> _Seen:
        seen, (row, column), (height, width) = _Seen(), (0, -1), (0, 0)
        for each in _elements(self.archive, self.paths[name], "c", "row", "col"):
            is_hidden = each.get("hidden") in ("1", "true")
            if each.tag == "col":
                last = min(int(each.attrib["max"]), WIDEST) * is_hidden
                seen.hidden_columns.update(range(max(int(each.attrib["min"]) - 1, 0), last))
                continue
            if each.tag == "row":
                row, column = int(each.get("r", row + 1)), -1
                seen.hidden_rows.update([row - 1] * is_hidden)
                continue
            if not len(each):
                column += 1
                continue
            row, column = _position(each.attrib["r"]) if each.get("r") else (row, column + 1)
            height, width = max(height, row + 1), max(width, column + 1)
            value, formula, kind = each.findtext("v"), each.findtext("f"), each.get("t")
            if kind == "e":
                seen.faults[row, column] = value or "#N/A"
            elif formula is not None and not value and kind not in ("str", "inlineStr"):
                seen.faults[row, column] = f"={formula}"
            elif kind == "s" and value:
                self.text += self.lengths[int(value)]
            _check_size(self.cells + height * width, self.text)
        self.cells += height * width
        return seen


def _text(value: object) -> str:
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        text = f"{value:z.6f}".rstrip("0").rstrip(".")
        return f"{text}0" if text[-4:-3] == "." else text  # Never to be read as thousands.
    return visible(str(value)) if value != "" else ""


def _read(data: bytes) -> Iterator[Worksheet]:
    archive = ZipFile(BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED_BYTES:
        raise Refusal("workbook_too_large", most=MOST_UNPACKED_BYTES // 2**20)
    if archive.testzip():  # Also if a part is larger than it says.
        raise BadZipFile
    survey = _survey_ods(archive) if ODS in data[:100] else _Survey(archive)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    for sheet in sheets:
        name = visible(sheet.name)
        if sheet.visible != SheetVisibleEnum.Visible:
            yield Worksheet(name, [], hidden=True)
            continue
        seen = survey[sheet.name]
        values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        grid = {number: list(map(_text, row)) for number, row in enumerate(values)}
        for (number, column), text in seen.faults.items():
            texts = grid.setdefault(number, [])
            texts += [""] * (column + 1 - len(texts))
            texts[column] = visible(text)
        yield _worksheet(name, grid, seen, len(sheets))


def _worksheet(name: str, grid: dict[int, list[str]], seen: _Seen, among: int) -> Worksheet:
    prefix = f"{name}!" if among > 1 else ""
    rows = [Row(prefix, n + 1, grid[n]) for n in sorted(grid) if any(grid[n])]
    return Worksheet(name, rows, False, seen.hidden_rows, seen.hidden_columns)


def _read_xls(data: bytes) -> Iterator[Worksheet]:
    """With xlrd, which takes one worksheet at a time, and knows what is hidden."""
    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    book, cells = xlrd.open_workbook(file_contents=data, logfile=StringIO(), **options), 0

    def text(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return _text(xlrd.xldate_as_datetime(cell.value, book.datemode))
        is_error = cell.ctype == xlrd.XL_CELL_ERROR
        return xlrd.error_text_from_code[cell.value] if is_error else _text(cell.value)

    for index in range(book.nsheets):
        sheet = book.sheet_by_index(index)
        if sheet.visibility:
            yield Worksheet(visible(sheet.name), [], hidden=True)
        else:
            filled = [n for n in range(sheet.nrows) if any(x != "" for x in sheet.row_values(n))]
            _check_size(cells := cells + sum(map(sheet.row_len, filled)))
            maps = sheet.rowinfo_map, sheet.colinfo_map
            seen = _Seen({}, *({n for n, x in each.items() if x.hidden} for each in maps))
            grid = {n: list(map(text, sheet.row(n))) for n in filled}
            yield _worksheet(visible(sheet.name), grid, seen, book.nsheets)
        book.unload_sheet(index)


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        return list(_read_xls(data) if data.startswith(XLS) else _read(data))
    except (*_DAMAGE, *_XLS_DAMAGE, LookupError, ValueError):
        raise Refusal("damaged_workbook") from None
