"""`lorum score`, `import` and `export`."""

import json
import subprocess
import sys

import pytest
from sqlalchemy import inspect

from companion.store.engine import open_engine
from companion.store.evenings import Evenings
from tests.store.scoring import EVERY_OUTCOME, EXAMPLES, row_counts
from tests.support.servers import LORUM, environment

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
NOWHERE = "/s/" + "a" * 24


@pytest.mark.postgres_smoke
def test_an_export_scores_as_the_record_that_was_imported(lorum):
    path = lorum("import", EVERY_OUTCOME).stdout.split()[-1]
    assert path.startswith("/s/")
    record = lorum("export", path).stdout
    assert lorum("export", f"https://lorum.example{path}/sheet").stdout == record
    scored = lorum("score", "-", "--json", input=record).stdout
    assert json.loads(scored) == json.loads(lorum("score", EVERY_OUTCOME, "--json").stdout)
    second = lorum("import", "-", input=record)
    assert second.stderr == ""
    assert lorum("export", second.stdout.split()[-1]).stdout == record


@on_sqlite
@pytest.mark.parametrize("dashes", ["-", "--"])
def test_a_bare_token_that_begins_with_a_dash_is_no_option(lorum, monkeypatch, dashes):
    tokens = (f"{dashes}data-{number:018}" for number in range(9))
    monkeypatch.setattr("secrets.token_urlsafe", lambda _size: next(tokens))
    path = lorum("import", EVERY_OUTCOME).stdout.split()[-1]
    assert path.startswith(f"/s/{dashes}d")
    assert json.loads(lorum("export", path[3:]).stdout) == json.loads(lorum("export", path).stdout)


def test_a_record_with_a_bad_last_round_stores_nothing(refusal, database, tmp_path):
    sessions = Evenings(database)
    record = json.loads(EVERY_OUTCOME.read_bytes())
    record["rounds"][-1]["bidder"] = "A stranger"
    (tmp_path / "bad.json").write_text(json.dumps(record))
    assert "round 9" in refusal("import", tmp_path / "bad.json")
    assert row_counts(sessions) == [0, 0, 0, 0]


@pytest.mark.parametrize("title", ["\x00", "\ud800", "♥ 🂡"], ids=["nul", "surrogate", "astral"])
def test_whatever_is_imported_opens_again(lorum, title):
    record = json.loads(EVERY_OUTCOME.read_bytes()) | {"meta": {"title": title, title: [title]}}
    imported = lorum("import", "-", input=json.dumps(record))
    if imported.exit_code == 0:
        exported = lorum("export", imported.stdout.split()[-1])
        assert json.loads(exported.stdout)["meta"][title] == [title]


@on_sqlite
@pytest.mark.parametrize("command", ["score", "import"])
def test_a_file_that_is_no_record_gets_one_line(refusal, command, database, tmp_path):
    assert "Cannot read" in refusal(command, tmp_path / "missing.json")
    assert "Cannot read" in refusal(command, tmp_path)
    for path in [__file__, *(EXAMPLES / "refused").iterdir()]:
        refusal(command, path)
    assert not database.exists()


def test_export_of_an_unknown_path_gets_one_line(lorum, refusal):
    lorum("import", EVERY_OUTCOME)
    for path in (NOWHERE, "", "/s/short"):
        assert "no session" in refusal("export", path)


def test_export_creates_no_database(refusal, database, tmp_path):
    assert "no database" in refusal("export", NOWHERE, "--data", tmp_path / "typo")
    assert not (tmp_path / "typo").exists()
    assert "no database" in refusal("export", NOWHERE)
    assert not list(tmp_path.glob("data/*"))
    assert not inspect(open_engine(database)).get_table_names()


@on_sqlite
def test_accents_survive_a_terminal_that_has_none(settings):
    env = environment(settings) | {"PYTHONIOENCODING": "ascii"}
    assert "Béla" in subprocess.check_output([*LORUM, "score", EVERY_OUTCOME], env=env).decode()


def test_score_loads_no_server_or_database():
    code = "import sys, companion.cli; assert not {'flask', 'sqlalchemy'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
