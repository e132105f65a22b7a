"""The worksheets of an xlsx file."""

import datetime
import posixpath
import re
import zlib
from collections.abc import Iterator
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, iterparse
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from companion.record.sheets.cells import Row, Worksheet
from companion.rules.limits import MOST_CELLS, MOST_UNPACKED_BYTES
from companion.rules.names import visible
from companion.rules.refusal import Refusal

_DAMAGE = (BadZipFile, CalamineError, ParseError, zlib.error, EOFError, OSError, RuntimeError)
Position = tuple[int, int]  # Row and column, from 0.


def _elements(archive: ZipFile, path: str, *tags: str) -> Iterator[Element]:
    with archive.open(path) as part:
        for _, element in iterparse(part):
            element.tag = element.tag.rpartition("}")[2]
            if element.tag in tags:
                yield element
                element.clear()


def _paths(archive: ZipFile) -> dict[str, str]:
    targets = {
        each.attrib["Id"]: posixpath.normpath(posixpath.join("/xl", each.attrib["Target"]))[1:]
        for each in _elements(archive, "xl/_rels/workbook.xml.rels", "Relationship")
    }
    return {
        sheet.attrib["name"]: targets[link]
        for sheet in _elements(archive, "xl/workbook.xml", "sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }


def _position(reference: str) -> Position:
    letters, number = re.findall(r"^([A-Z]{1,3})(\d{1,7})$", reference.upper())[0]
    column = sum((ord(char) - 64) * 26**power for power, char in enumerate(reversed(letters)))
    return int(number) - 1, column - 1


class _Survey:
    """A look ahead, since calamine gives an error as a blank and allocates a whole rectangle."""

    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.cells_left, self.text_left = archive, MOST_CELLS, MOST_UNPACKED_BYTES
        shared = (name for name in archive.namelist() if name.lower() == "xl/sharedstrings.xml")
        strings = (each for name in shared for each in _elements(archive, name, "si"))
        self.lengths = [sum(map(len, each.itertext())) for each in strings]

    def faults(self, path: str) -> dict[Position, str]:
        """Errors, and formulas saved with no value. It refuses a sheet that is too large."""
        faults, (row, column), (height, width) = {}, (0, -1), (0, 0)
        for each in _elements(self.archive, path, "c", "row"):
            if each.tag == "row":
                row, column = int(each.get("r", row + 1)), -1
                continue
            if not len(each):
                column += 1
                continue
            row, column = _position(each.attrib["r"]) if each.get("r") else (row, column + 1)
            height, width = max(height, row + 1), max(width, column + 1)
            value, formula, kind = each.findtext("v"), each.findtext("f"), each.get("t")
            if kind == "e":
                faults[row, column] = value or "#N/A"
            elif formula is not None and not value and kind not in ("str", "inlineStr"):
                faults[row, column] = f"={formula}"
            elif kind == "s" and value:
                self.text_left -= self.lengths[int(value)]
            if height * width > self.cells_left or self.text_left < 0:
                raise Refusal("too_many_cells", most=MOST_CELLS)
        self.cells_left -= height * width
        return faults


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
    survey, paths = _Survey(archive), _paths(archive)
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    for sheet in sheets:
        name = visible(sheet.name)
        if sheet.visible != SheetVisibleEnum.Visible:
            yield Worksheet(name, [], hidden=True)
            continue
        faults = survey.faults(paths[sheet.name])
        values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
        grid = {number: list(map(_text, row)) for number, row in enumerate(values)}
        for (number, column), text in faults.items():
            texts = grid.setdefault(number, [])
            texts += [""] * (column + 1 - len(texts))
            texts[column] = visible(text)
        prefix = f"{name}!" if len(sheets) > 1 else ""
        yield Worksheet(name, [Row(prefix, n + 1, grid[n]) for n in sorted(grid) if any(grid[n])])


def read_workbook(data: bytes) -> list[Worksheet]:
    try:
        return list(_read(data))
    except (*_DAMAGE, LookupError, ValueError):
        raise Refusal("damaged_workbook") from None
