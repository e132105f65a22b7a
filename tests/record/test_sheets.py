"""Sheets as people keep them."""

from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from companion.evening.topics import Seen
from companion.groups.commands.past import AddPastEvening, TypedEvening
from companion.groups.state import Group
from companion.record.sheets.findings import Ambiguity
from companion.record.sheets.reading import laid_out, read_sheet
from companion.record.sheets.writing import results_csv
from companion.rules.refusal import Refusal
from tests.support.records import EXAMPLES

HEAD = "Date;Anna;Béla;Cyril\n"
LONG = "Hráč;DÁTUM;Výsledok\n"
ONE = ("2025-01-16", {"Anna": 5, "Béla": -2, "Cyril": -3})
TWO = ("2025-01-23", {"Anna": 1, "Béla": 3, "Cyril": -4})


AWKWARD = [
    ("2025-03-06", {"Anna": 30, "Béla": -20, "Hélène": -10}),
    ("2025-03-13", {"Anna": -40, "Béla": 35, "Hélène": 5}),
]


def example(name):
    return (EXAMPLES / "sheets" / name).read_bytes()


def reading(data, **answers):
    answers = {"game": "slovak"} | answers
    return read_sheet(laid_out(data, answers), answers, date(2026, 1, 1))


def read(data, **answers):
    data = data.encode() if isinstance(data, str) else data
    evenings = reading(data, **answers).evenings
    return [(each.date.isoformat(), dict(each.results)) for each in evenings]


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def refusal(data):
    with pytest.raises(Refusal) as refused:
        read(data)
    return refused.value


@pytest.mark.parametrize(
    "name", ["long.csv", "wide.csv", "wide.xlsx", "wide-as-excel-saves-it.csv"]
)
def test_the_examples_mean_the_same(name):
    assert read((EXAMPLES / "sheets" / name).read_bytes()) == [
        ("2025-01-16", {"Anna": 47, "Béla": -12, "Cyril": -20, "Dóra": -15}),
        ("2025-01-23", {"Anna": -8, "Cyril": 30, "Dóra": -31, "Emil": 9}),
        ("2025-02-06", {"Anna": 0, "Béla": 25, "Dóra": -5, "Emil": -20}),
    ]


@pytest.mark.parametrize(
    "written",
    [
        *("16.1.2025", "16. 01. 25", "2025. 01. 16.", "25.01.16.", "1/16/25", "16/01/2025"),
        *("16. januára 2025", "16. ledna 2025", "2025. január 16., csütörtök", "2025. I. 16."),
        *("Do., 16. Jänner 2025", "January 16th, 2025", "16-Jan-25", "45673", "20250116"),
        *("2025-01-16 19:30:00", "2025-01-16T19:30:00Z", "št 16. 1. 2025"),
    ],
)
def test_a_date(written):
    assert read(f"{HEAD}{written};5;-2;-3") == [ONE]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1250"])
def test_names_survive_the_encoding(encoding):
    text = "Dátum\tĽubo\tGyőző\tJiří\tWeiß\r\n16.1.2025\t1 200\t(400)\t400-\t-400,00\r\n"
    results = {"Ľubo": 1200, "Győző": -400, "Jiří": -400, "Weiß": -400}
    assert read(text.encode(encoding), encoding="cp1250") == [("2025-01-16", results)]


@pytest.mark.parametrize(
    "text",
    [
        f"sep=;\n{HEAD}16.1.2025;5;-2;-3\n23.1.2025;1;3;-4\n;6;1;-7",
        "P. č.;Dátum;Anna;Béla;Cyril;Spolu\n1.;16.1.2025;5;-2;-3;0\n2.;23.1.2025;1;3;-4;0",
        ";Anna;Béla;Cyril;Kde\n16.1.2025;5;-2;-3;u Anny\n23.1.2025;1;3;-4;\n30.1.2025;;;;",
        "Date;Anna;Béla;Cyril;Beers\n16.1.2025;5;-2;-3;7\n23.1.2025;1;3;-4;9\nWins;1;1;0",
        "Dátum;Hráči;;\n;Anna;Béla;Cyril\n16.1.2025;5;-2;-3\n23.1.2025;1;3;-4",
        f"{HEAD}16.1.2025;5;-2;-3\n\n;Cyril;Anna;Béla\n23.1.2025;-4;1;3",
        f"{LONG}Anna;16.1.25;5\nanna;23.1.25;1\nBéla;16.1.25;-2\nBéla;23.1.25;3\n"
        "Cyril;16.1.25;-3\nCyril;23.1.25;-4\nSpolu;;0",
    ],
)
def test_what_surrounds_the_results(text):
    assert read(text) == [ONE, TWO]


def test_a_round_column_does_not_make_it_a_score_sheet():
    text = "Kolo;Hráč;Body;Dátum\n1;Anna;5;16.1.2025\n1;Béla;-2;16.1.2025\n1;Cyril;-3;16.1.2025"
    assert read(text) == [ONE]


@pytest.mark.parametrize("names", [("007", "1", "-2"), ("'=A", 'B; "b", c', "Total")])
def test_any_name_comes_back_from_a_results_file(names):
    group, results = Group.replay([], {}, {}), list(zip(names, (5, -5, 0), strict=True))
    group, _ = AddPastEvening(TypedEvening(date(2025, 1, 16), "slovak", results)).carry_out(
        group, Seen()
    )
    assert read(results_csv(group)) == [("2025-01-16", dict(results))]


def test_one_date_can_have_several_evenings():
    assert read(HEAD + "16.1.2025;5;-2;-3\n" * 2) == [ONE, ONE]
    assert read(LONG + "Anna;16.1.2025;5\nBéla;16.1.2025;-2\nCyril;16.1.2025;-3\n" * 2) == [ONE] * 2


def test_the_whole_column_settles_day_and_month():
    unclear = f"{HEAD}01/02/2025;5;-2;-3\n"
    assert read(unclear + "01/23/2025;1;3;-4")[0][0] == "2025-01-02"
    assert read(unclear + "23/01/2025;1;3;-4")[0][0] == "2025-02-01"
    assert read(unclear, **{"dates-slashed": "mdy"})[0][0] == "2025-01-02"


@pytest.mark.parametrize(
    ("rows", "code", "text", "asks"),
    [
        ("01/02/2025;5;-2;-3", "date_unclear", "01/02/2025", True),
        ("25.01.16;5;-2;-3\n25.01.23;5;-2;-3\n25.02.06;5;-2;-3", "date_unclear", "25.01.16", True),
        ("16.1.2025;1.000;-2;-3", "number_unclear", "1.000", True),
        ("16.1.2025;5;-2;-3\n;1;3;-4", "row_without_date", "1 · 3 · -4", True),
        ("13/01/2025;5;-2;-3\n01/14/2025;5;-2;-3", "dates_disagree", "01/14/2025", False),
        ("16.1.2025;5;-2;-3\n31.2.2025;5;-2;-3", "not_a_date", "31.2.2025", False),
        ("16.1.;5;-2;-3", "not_a_date", "16.1.", False),
        ("16.1.2025;2,50 €;-1,50 €;-1,00 €", "chip_unknown", "2,50 €", True),
        ("16.1.2025;2,5555;-2;-3", "result_not_whole", "2,5555", False),
        ("16.1.2035;5;-2;-3", "date_to_come", "16.1.2035", True),
        (
            "2.1.2025;1;0;-1\n9.1.2025;1;1;-2\n16.1.2025;2;1;-3",
            "row_adds_up",
            "16.1.2025 · 2 · 1 · -3",
            True,
        ),
        ("16.1.2025;5;-2;-3\n23.1.2025;1O;3;-4", "not_a_result", "1O", False),
        ("16.1.2025;1O;-2;-3", "columns_unclear", "Anna", True),
    ],
)
def test_a_doubt_quotes_its_cell(rows, code, text, asks):
    refused = refusal(HEAD + rows)
    assert (refused.code, refused.details["text"]) == (code, text)
    assert isinstance(refused, Ambiguity) == asks


def test_worksheets_are_added_up_but_not_their_copies():
    head = ["Date", "Anna", "Béla", "Cyril"]
    one, two = [date(2025, 1, 16), 5, -2, -3], ["23.1.2025", 1.0, "3", -4]
    data = workbook(Notes=[["Hello"]], A=[head, one], B=[head, two], All=[head, one, two])
    assert read(data) == [ONE, TWO]


@pytest.mark.parametrize("cell", ["#REF!", "=-B3-C3"])
def test_a_formula_without_a_value_is_not_taken_for_absence(cell):
    rows = [["Date", "A", "B", "C"], [date(2025, 1, 9), 1, 1, -2], [date(2025, 1, 16), 5, -2, cell]]
    assert refusal(workbook(S=rows)).details == {"place": "S!D3", "text": cell}


def test_a_small_file_that_unpacks_large_is_refused():
    assert refusal(workbook(S=[{"A": 1}, *[()] * 5000, {"XFD": 1}])).code == "too_many_cells"
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", bytes(17 * 2**20))
    assert refusal(file.getvalue()).code == "workbook_too_large"
    assert refusal(workbook(S=[[1]])[:-50]).code == "damaged_workbook"


@pytest.mark.parametrize(
    ("name", "asked", "answers"),
    [
        ("unknown-headers", "columns_unclear", {"columns0-4": "result"}),
        ("players-down", None, {}),
        ("dated-totals", None, {}),
        ("windows-1252", "encoding_unclear", {"encoding": "cp1252"}),
        ("euros-at-5-cents-a-chip", "chip_unknown", {"chip": "0.05"}),
    ],
)
def test_an_awkward_sheet_is_read_or_asked_about(name, asked, answers):
    data = example(f"awkward/{name}.csv")
    assert read(data, **answers) == AWKWARD
    assert not asked or refusal(data).code == asked


def test_what_is_left_out_is_named():
    totals, deals = (
        reading(example(f"awkward/{x}.csv")) for x in ("dated-totals", "a-column-of-deals")
    )
    assert [(each.place, each.why) for each in totals.left_out] == [("4", "totals")]
    assert (deals.names, deals.left_out[0].text) == (["Anna", "Béla", "Hélène"], "Leosztás")


def test_the_person_overrules_any_column_and_leaves_out_any_row():
    text = "Date;Anna;Béla;Cyril;Pivá\n16.1.2025;5;-2;-3;0\n20.1.2025;1;1;1;1\n23.1.2025;1;3;-4;2"
    assert read(text, **{"columns0-4": "ignore", "without": "3"}) == [ONE, TWO]
    assert read(text, **{"columns0-4": "ignore", "without": "3-9"}) == [ONE]
    with pytest.raises(Refusal, match="columns_misfit"):
        read(text, **{"columns0-0": "note"})


def test_a_fault_in_a_turned_sheet_is_quoted_at_its_own_cell():
    text = "Hráč;16.1.2025;23.1.2025\nAnna;5;1\nBéla;-2;tri\nCyril;-3;-4"
    assert refusal(text).details == {"place": "C3", "text": "tri"}


def hidden_xlsx():
    book, file = Workbook(), BytesIO()
    for row in (["Dátum", *AWKWARD[0][1]], *([day, *x.values()] for day, x in AWKWARD)):
        book.active.append(row)
    book.active.row_dimensions[3].hidden = book.active.column_dimensions["D"].hidden = True
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [example("hidden.ods"), example("hidden.xls"), hidden_xlsx()],
    ids=["ods", "xls", "xlsx"],
)
def test_every_kind_of_workbook_is_read_and_what_it_hides_is_named(data):
    assert read(data) == AWKWARD
    assert [each[:2] for each in reading(data).hidden] == [("row", "3"), ("column", "D")]
    assert refusal(data[: len(data) // 4]).code == "damaged_workbook"


def test_an_ods_cell_that_is_repeated_without_end_is_refused():
    source, file = ZipFile(BytesIO(example("hidden.ods"))), BytesIO()
    cell, repeated = b"<table:table-row>", b'<table:table-row table:number-rows-repeated="900000">'
    with ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(cell, repeated))
    assert refusal(file.getvalue()).code == "too_many_cells"


def test_the_names_of_a_turned_sheet_may_stand_anywhere():
    assert read("23.1.2025;16.1.2025;Hráč\n1;5;Anna\n3;-2;Béla\n-4;-3;Cyril") == [TWO, ONE]
