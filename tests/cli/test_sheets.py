"""`lorum import` of a sheet."""

from companion.web.app import build_app
from tests.support.client import Client
from tests.support.records import EXAMPLES

SHEETS = EXAMPLES / "sheets"


def test_a_sheet_becomes_a_group_whose_results_import_again(lorum, settings):
    client = Client(build_app(settings))

    def results_of(*args, **options):
        path = lorum("import", *args, **options).stdout.split()[-1]
        return client.get(f"{path}/results.csv").response.data

    exported = results_of(SHEETS / "wide.xlsx", "--game", "slovak")
    expected = (SHEETS / "long.csv").read_text("utf-8")
    assert exported.decode("utf-8-sig").splitlines() == expected.splitlines()
    assert results_of("-", input=exported) == exported


def test_it_refuses_where_the_page_would_ask(refusal):
    assert "--game" in refusal("import", SHEETS / "wide.csv")
    said = refusal("import", "-", "--game", "slovak", input="Date,A,B\n01/02/2025,1,-1")
    assert "A2" in said
    assert "“01/02/2025”" in said


def test_a_file_that_is_not_unicode_needs_its_encoding(lorum, refusal):
    args = "import", SHEETS / "awkward/windows-1252.csv", "--game", "slovak"
    assert "Hélčne” or “Hélène" in refusal(*args)
    assert "Anna, Béla, Hélène" in lorum(*args, "--encoding", "windows-1252").stdout
