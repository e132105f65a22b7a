"""From a file to evenings with names and results."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date

from companion.groups.commands.past import TypedEvening
from companion.record.sheets.cells import Cell, Row, Worksheet, letters, quoted
from companion.record.sheets.columns import Columns, columns_of
from companion.record.sheets.dates import read_dates
from companion.record.sheets.files import ENCODING, WINDOWS, worksheets
from companion.record.sheets.findings import Answers, Found, LeftOut, Reading, answer
from companion.record.sheets.numbers import read_results, rough
from companion.record.sheets.shapes import ReadRow, lines_of
from companion.record.sheets.tables import KEEP, LEAVE_OUT, row_left_out, tables_in, upright
from companion.record.sheets.words import folded, game_in
from companion.record.sheets.writing import from_text
from companion.rules.games import OWN_KEY
from companion.rules.house import BUILT_IN_GAMES, SLOVAK
from companion.rules.limits import (
    LONGEST_NAME,
    LONGEST_NOTE,
    LONGEST_TITLE,
    MOST_MEMBERS,
    MOST_PAST_EVENINGS,
    MOST_RECORD_BYTES,
)
from companion.rules.names import looks, visible
from companion.rules.refusal import Refusal

GAME = "game"  # The key of the answer that says it for a whole file.
ROWS = "without"  # And of the one that names rows to leave out.


@dataclass
class Laid:
    """A worksheet's tables, before any cell is read."""

    sheet: Worksheet
    tables: list[Columns]
    left_out: list[LeftOut]


def _is_named_in(text: str) -> Callable[[Row], bool]:
    """For a list such as “5, 9-12, 2024!7”."""
    parts = {each.strip().casefold() for each in re.split("[,;]", text)} - {""}
    ranges = [x for each in parts if (x := re.fullmatch(r"(.*!|)(\d{1,7}) ?[-–] ?(\d{1,7})", each))]
    if unread := [x for x in parts - {x[0] for x in ranges} if not re.fullmatch(r"(.*!)?\w+", x)]:
        raise Refusal("not_rows", text=quoted(unread[0]))
    return lambda row: (
        row.place.casefold() in parts
        or any(
            x[1] == row.sheet.casefold() and int(x[2]) <= row.number <= int(x[3]) for x in ranges
        )
    )


def laid_out(data: bytes, answers: Answers) -> list[Laid]:
    is_left_out, found = _is_named_in(answers.get(ROWS, "")), []
    for sheet in worksheets(data, answers.get(ENCODING, "")):
        rows = upright(sheet.rows)
        left_out = [row_left_out(row, "chosen") for row in rows if is_left_out(row)]
        found.append(
            (sheet, tables_in([x for x in rows if not is_left_out(x)], left_out), left_out)
        )
    columns = iter(columns_of([table for _, own, _ in found for table in own], answers))
    return [Laid(sheet, [next(columns) for _ in own], left_out) for sheet, own, left_out in found]


def _hidden_in(sheet: Worksheet) -> Iterator[LeftOut]:
    yield from (row_left_out(x, "hidden") for x in sheet.rows if x.number - 1 in sheet.hidden_rows)
    for column in sorted(sheet.hidden_columns):
        if top := next((row for row in sheet.rows if row.at(column)), None):
            yield LeftOut("column", top.sheet + letters(column), quoted(top.at(column)), "hidden")


def _lines(laid: Laid, answers: Answers, reading: Reading) -> list[ReadRow]:
    sheet, own = laid.sheet, list(laid.left_out)
    lines = [line for columns in laid.tables for line in lines_of(columns, answers, own)]
    if lines:
        reading.left_out += own
        reading.hidden += _hidden_in(sheet)
    elif sheet.rows or sheet.hidden:
        why = "hidden" if sheet.hidden else "no_results"
        reading.left_out.append(LeftOut("worksheet", sheet.name, "", why))
    return lines


def _is_left_for_later(cell: Cell, answers: Answers) -> bool:
    cause = Refusal("date_to_come", place=cell.place, text=cell.text)
    return answer(answers, "future", cause, dict.fromkeys((KEEP, LEAVE_OUT))) == LEAVE_OUT


def _game_in(cell: Cell, books: Mapping[str, str]) -> tuple[str, str]:
    """Its key, and a rulebook's name. A book may be called “Hungarian with Kings”."""
    if written := re.fullmatch(f"({OWN_KEY})(?: (.*))?", cell.text, re.IGNORECASE | re.ASCII):
        return written[1].lower(), visible(written[2] or "")[:LONGEST_TITLE]
    if cell.text in BUILT_IN_GAMES:
        return cell.text, ""
    for spelt in (looks, lambda text: folded(looks(text))):
        for key, label in books.items():
            if spelt(label) == spelt(cell.text):
                return key, visible(label)
    if game := game_in(cell.text):
        return game, ""
    raise Refusal("not_a_game", place=cell.place, text=quoted(cell.text))


def _give_games(
    sheets: list[tuple[Worksheet, list[ReadRow]]], answers: Answers, books: Mapping[str, str]
) -> None:
    games = dict.fromkeys([*BUILT_IN_GAMES, *books])
    known: dict[str, tuple[str, str]] = {}
    for number, (sheet, lines) in enumerate(sheets):
        for line in lines:
            if cell := line.game_cell:
                known[cell.text] = known.get(cell.text) or _game_in(cell, books)
                line.game, line.game_name = known[cell.text]
            if not line.game and len(sheets) > 1 and GAME not in answers:
                cause = Refusal("worksheet_game_unknown", name=sheet.name)
                line.game = answer(answers, f"{GAME}-{number}", cause, games)
            line.game = line.game or answer(answers, GAME, Refusal("game_unknown"), games)


def _spellings(lines: list[ReadRow]) -> dict[str, str]:
    """Each name as the sheet first writes it, if two differ only in case."""
    first: dict[str, str] = {}
    names = {}
    for cell in {cell.text: cell for line in lines for cell, _ in line.results}.values():
        name = from_text(cell.text)
        if len(name) > LONGEST_NAME or not looks(name) or "\ufffd" in name:
            raise Refusal("not_a_name", place=cell.place, text=quoted(name), most=LONGEST_NAME)
        names[cell.text] = first.setdefault(looks(name), name)
    if len(first) > MOST_MEMBERS:
        raise Refusal("too_many_members", most=MOST_MEMBERS)
    return names


def _sum(lines: list[ReadRow]) -> object:
    return sum(rough(figure.text) for line in lines for _, figure in line.results)


def _sittings(lines: list[ReadRow], names: dict[str, str]) -> list[list[ReadRow]]:
    """With no session column, a name that comes again may begin the date's next evening."""

    def who(line: ReadRow) -> str:
        return names[line.results[0][0].text]

    counts = Counter(map(who, lines))
    if len(counts) == len(lines) or lines[0].session:
        return [lines]
    parts: list[list[ReadRow]] = [[]]
    for line in lines:
        balanced = line.game == SLOVAK and len(parts[-1]) > 2 and not _sum(parts[-1])
        if who(line) in map(who, parts[-1]) or (balanced and _sum([line])):
            parts.append([])
        parts[-1].append(line)
    same_company = all(len(part) == len(counts) > 1 for part in parts)
    all_balance = lines[0].game == SLOVAK and all(len(p) > 2 and not _sum(p) for p in parts)
    return parts if same_company or all_balance else [lines]


def _evenings(
    lines: list[ReadRow], dates: dict[Cell, date], names: dict[str, str], left_out: list[LeftOut]
) -> Iterator[list[ReadRow]]:
    together: defaultdict[object, list[ReadRow]] = defaultdict(list)
    for line in lines:
        if line.session is None:
            together[line.row.place].append(line)
            continue
        own = together[line.row.sheet, dates[line.date], line.game, line.session]
        if own and line.may_be_total and _sum([line]) == _sum(own):
            left_out.append(row_left_out(line.row, "totals"))
        else:
            own.append(line)
    for each in together.values():
        yield from _sittings(each, names)


def _entered(
    lines: list[ReadRow], day: date, names: dict[str, str], figures: list[int]
) -> TypedEvening:
    results: dict[str, int] = {}
    cells = (name for line in lines for name, _ in line.results)
    for cell, figure in zip(cells, figures, strict=True):
        if names[cell.text] in results:
            raise Refusal("name_twice", place=cell.place, text=cell.text)
        results[names[cell.text]] = figure
    note = " · ".join(dict.fromkeys(line.note for line in lines if line.note))
    game, name = lines[0].game or "", lines[0].game_name
    return TypedEvening(day, game, list(results.items()), note[:LONGEST_NOTE], name)


def read_sheet(
    laid: list[Laid], answers: Answers, today: date, books: Mapping[str, str] | None = None
) -> Reading:
    """It raises an `Ambiguity` for the first thing that could be meant in two ways.

    `books` has the label of each of the group's own games.
    """
    reading = Reading()
    sheets = [(each.sheet, _lines(each, answers, reading)) for each in laid]
    sheets = [(sheet, lines) for sheet, lines in sheets if lines]
    lines = [line for _, own in sheets for line in own]
    if not lines:
        raise Refusal("no_table")
    names = _spellings(lines)
    _give_games(sheets, answers, books or {})
    dates = read_dates((line.date for line in lines), answers)
    evenings = list(_evenings(lines, dates, names, reading.left_out))
    if len(evenings) > MOST_PAST_EVENINGS:
        raise Refusal("too_many_evenings", most=MOST_PAST_EVENINGS)
    cells = [[figure for line in each for _, figure in line.results] for each in evenings]
    results = read_results(cells, [each[0].game == SLOVAK for each in evenings], answers)
    first_on: dict[object, str] = {}
    for each, figures in zip(evenings, results, strict=True):
        row, evening = each[0].row, _entered(each, dates[each[0].date], names, figures)
        key = evening.date, evening.game, frozenset(evening.results)
        if evening.date > today and _is_left_for_later(each[0].date, answers):
            reading.left_out.append(row_left_out(row, "future"))
        elif first_on.setdefault(key, row.sheet) == row.sheet:
            reading.found.append(Found([line.row.place for line in each], evening))
        else:
            reading.left_out.append(row_left_out(row, "copy"))
    return reading


def is_meant_as_record(data: bytes) -> bool:
    """Even a damaged one, whose fault the record's own reader names best."""
    bare = data.translate(None, b"\0\xef\xbb\xbf\xfe\xff").lstrip()[:4096]
    return bool(re.match(rb'\{|\[\s*[\[\]{"]|\[[\d\s,]*\]\s*$', bare)) or any(
        key in bare for key in (b'"format":', b'"contracts":')
    )


def refuse_other_files(data: bytes) -> None:
    """Where a record was expected, say what this is instead."""
    if is_meant_as_record(data) or len(data) > MOST_RECORD_BYTES:
        return
    if not any(each.tables for each in laid_out(data, {ENCODING: WINDOWS[0]})):
        raise Refusal("no_table")
    raise Refusal("is_sheet")
