"""Past evenings, imported sheets and results.csv."""

from io import BytesIO

import pytest

from tests.support.client import NOBODY_CLEAN, on_both_databases
from tests.support.records import EXAMPLES

WIDE = (EXAMPLES / "sheets" / "wide.csv").read_bytes()
NOTHING_NEW = "Nothing new: the group has all of these evenings."


@pytest.fixture
def table(client):
    table = client.start()
    table.save(NOBODY_CLEAN)
    table.close()
    return table


@pytest.fixture
def group(table):
    return table.do("/group", name="Thursdays").path


def upload(client, group, data):
    return client.get(f"{group}/import").press("Show", sheet=(BytesIO(data), "old.csv"))


def results(client, group):
    return client.get(f"{group}/results.csv").response.data


def state(client, group):
    return client.app.extensions["groups"].open(group.split("/")[2], "")[1]


@on_both_databases
def test_an_import_counts_once_and_is_undone_as_one(client, group):
    before = results(client, group)
    preview = upload(client, group, WIDE).press("game=slovak")
    form = client.get(preview.url).form("Import")
    assert form.send().said == "Evenings imported: 3."
    form.send()
    assert preview.press("Import").said == NOTHING_NEW
    assert results(client, group).startswith(
        b"\xef\xbb\xbf" + (EXAMPLES / "sheets" / "long.csv").read_bytes().replace(b"\n", b"\r\n")
    )
    assert upload(client, group, results(client, group)).said == NOTHING_NEW
    client.get(f"{group}/import").follow("old.csv").press("Undo")
    assert results(client, group) == before
    assert "Emil" not in state(client, group).names.values()


def test_a_near_name_needs_a_choice_which_is_remembered(client, group):
    sheet = WIDE.replace("Béla".encode(), b"Bela")
    preview = upload(client, group, sheet).press("game=slovak")
    assert preview.press("Import").said == "Bela: choose one."
    preview.press("Import", {"who-1": "=Béla"})
    assert "2025-01-16,slovak,1,Béla,-12" in results(client, group).decode()
    assert upload(client, group, sheet).press("game=slovak").said == NOTHING_NEW


def test_an_evening_is_added_corrected_and_removed(client, group):
    anna, bela, *_ = (f"result-{member}" for member in state(client, group).names)
    fields = {"date": "2024-05-02", anna: "−5", bela: "2", "new-name-1": "=E", "new-result-1": "4"}
    assert "add up to +1" in client.get(f"{group}/past/add").press("Save", fields).said
    assert client.get(f"{group}/past/add").press("Save", fields).status == 409
    exported = results(client, group)
    assert b"2024-05-02,slovak,1,'=E,4" in exported

    (past,) = state(client, group).past
    shown = client.get(f"{group}/past?evening={past}")
    other_phone = shown.follow("Correct")
    corrected = shown.follow("Correct").press("Save", {bela: ""})
    assert corrected.texts(".ranking li") == ["1 =E +4", "2 Anna −5"]
    assert "another phone" in other_phone.press("Save", {anna: "-6"}).said
    assert upload(client, group, exported).said == NOTHING_NEW
    shown.follow("Remove").press("Remove")
    assert not state(client, group).past


def test_another_file_is_told_what_it_is(client, table, group, other_files):
    for data, said in other_files:
        assert said in upload(client, group, data).said
        assert said in client.upload(data).said
    assert "Import a sheet" in client.upload(WIDE).said
    assert "Import a record" in upload(client, group, table.get("/record.json").response.data).said
    assert "at most 2 MB" in upload(client, group, WIDE * 30_000).text


@pytest.fixture
def other_files(table):
    own = [table.get(f"/sheet.csv?lang={code}").response.data for code in ("sk", "hu", "de", "en")]
    others = [(b"", "empty"), (b"%PDF-1.7", "a PDF"), (b"\x89PNG\r\n", "a picture")]
    return [*((data, "score sheet as CSV") for data in own), *others]


def test_unknown_columns_are_asked_about_over_the_first_rows(client, group):
    asked = upload(client, group, (EXAMPLES / "sheets/awkward/unknown-headers.csv").read_bytes())
    assert asked.texts(".cells tbody tr")[1] == "2 6.3.2025 Anna 100 130 30"
    preview = asked.press("Read it like this").press("game=slovak").follow("Leave out")
    assert preview.press("Import").said == "Evenings imported: 1."
    assert "2025-03-13,slovak,1,Hélène,5" in results(client, group).decode()


@pytest.mark.parametrize(
    ("way", "annas"), [("replace", ["48"]), ("skip", ["47"]), ("both", ["47", "48"])]
)
def test_a_sheet_with_one_result_corrected_asks_what_to_do(client, group, way, annas):
    upload(client, group, WIDE).press("game=slovak").press("Import")
    preview = upload(client, group, WIDE.replace(b"47", b"48")).press("game=slovak")
    assert preview.texts(".message a") == ["Check these: 1 ›"]
    assert preview.texts("#doubtful .quiet")[0].startswith("In the group already: Anna +47")
    assert preview.press("Import").status == 422
    preview.press("Import", differing=way)
    rows = [each.split(",") for each in results(client, group).decode().splitlines()]
    assert [row[4] for row in rows if (row[0], row[3]) == ("2025-01-16", "Anna")] == annas


def test_the_sheets_spelling_can_be_the_one_that_stays(client, group):
    preview = upload(client, group, WIDE.replace("Béla".encode(), b"Bela")).press("game=slovak")
    preview.press("Import", {"who-1": "+Béla"})
    assert sorted(state(client, group).names.values()) == ["Anna", "Bela", "Cyril", "Dóra", "Emil"]
