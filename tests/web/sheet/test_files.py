"""Records up and down, and the sheet as CSV."""

import csv
import json
import re
from datetime import date
from io import StringIO

import pytest

from companion.record.sheets.reading import laid_out, read_sheet
from companion.rules.limits import MOST_RECORD_BYTES
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, Client, counts
from tests.web.debts import due

RECORD = {
    "format": 1,
    "game": "slovak",
    "players": ["Anna", "Béla", "Cyril"],
    "rounds": [{"contract": "big", "forehand": "Anna", "bidder": "Béla", "tally": {"made": True}}],
}


def rows(page, delimiter=","):
    assert page.response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(StringIO(page.response.data.decode("utf-8-sig")), delimiter=delimiter))


def test_corrections_challenges_and_payments_survive_the_round_trip(table):
    table.save(ANNAS_BIG)
    table.do(table.round(1) + "/correct", "Show", bidder="p2").press("Confirm")
    table.do(table.round(1) + "/correct", "We don't agree", player="p1", note="It was mine")
    table.close().press("Mark as paid")
    copy = table.client.table_from(table.get("/record.json").response.data)
    assert copy.path != table.path
    assert copy.chips == [-20, 60, -20, -20, 0]
    assert "Corrected" in copy.get(copy.round(1)).text
    summary = copy.get("/summary")
    assert "It was mine" in summary.text
    assert due(summary) == ["Cyril → Béla 20 chips", "Dóra → Béla 20 chips"]


def test_a_record_imports_however_it_was_saved(client):
    text = json.dumps(RECORD, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    for encoding in ("utf-8-sig", "utf-16"):
        assert Client(client.app).table_from(text.encode(encoding)).chips == [-20, 40, -20, 0]


def test_a_bad_upload_is_refused_with_its_cause(client):
    stranger = json.dumps(RECORD | {"players": ["Anna", "Bea", "Cyril"]})
    crowd = json.dumps(RECORD | {"players": [f"P{number}" for number in range(17)]})
    for data, status, cause in [
        (b"\x89PNG", 422, "a picture"),
        (b'{"title": "\xe9"}', 422, "not UTF-8 text"),
        (stranger.encode(), 422, "round 1: Béla is not"),
        (crowd.encode(), 422, "16"),
        (b"[" * 100_000, 422, "deep"),
        (b" " * (MOST_RECORD_BYTES + 100_000), 413, "16"),
    ]:
        page = client.upload(data)
        assert (page.status, cause in page.said) == (status, True), page.said
    assert client.get("/import").press("Import").said == "Choose a record file first."
    assert "On this phone" not in client.get("/").text


def test_csv_keeps_accents_numbers_and_text(client):
    table = client.start(["=1+1", "Béla", "Cyril", "Dóra"], title="Štvrtok/„Ő“")
    table.save(ANNA_CLEAN, NOBODY_CLEAN)
    table.close()
    page = table.get("/sheet.csv")
    assert "UTF-8''%C5%A0tvrtok%C5%90%20" in page.response.headers["Content-Disposition"]
    head, first, _, close = rows(page)
    assert head[3:9] == ["'=1+1", "Béla", "Cyril", "Dóra", "Pot", "Total: =1+1"]
    assert first[:8] == ["1", "Regular", "'=1+1 takes the pot of 20", "20", "-6", "-6", "-8", "0"]
    assert close[3:] == ["5", "5", "5", "5", "0", "22", "-9", "-6", "-7"]


def test_hungarian_csv_has_points_and_chips_and_the_locales_separator(hungarian):
    hungarian.save(counts("hearts", 5, 0, 0, 3))
    _, first = rows(hungarian.get("/sheet.csv?lang=de"), ";")
    assert first[3:] == ["5", "0", "0", "3", "0", "5", "0", "0", "3", "-12", "8", "8", "-4"]


@pytest.mark.parametrize(
    ("file", "separator"),
    [("sheet.csv?lang=en", ","), ("sheet.csv?lang=sk", ";"), ("results.csv", ",")],
)
def test_csv_keeps_its_columns_when_split_on_every_separator(client, file, separator):
    """As LibreOffice offers to open it."""
    names = ["Kováč, Ján", "Béla;1;2;3;4;5;6", 'Cyril "C"', "Dóra"]
    table = client.start(names)
    table.save(ANNA_CLEAN)
    table.close()
    group = client.app.extensions["groups"].found(
        "Club", client.app.extensions["evenings"].open(table.token)[0]
    )
    page = client.get(f"/g/{group}/{file}") if file == "results.csv" else table.get(f"/{file}")
    cells = rows(page, separator)
    assert set(names) <= {cell for row in cells for cell in row}
    for line, row in zip(page.response.text.splitlines(), cells, strict=True):
        assert len(re.split("[,;\t]", re.sub('"[^"]*"', "", line))) == len(row)
    if file == "results.csv":
        assert sorted(read_sheet(laid_out(page.response.data, {}), {}, date.max).names) == sorted(
            names
        )
    else:
        assert "score sheet as CSV" in Client(client.app).upload(page.response.data).said
