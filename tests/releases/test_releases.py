"""What each release stored still opens whole."""

import json
import shutil
from pathlib import Path

import pytest

from companion import create_app
from tests.releases.make import owed, shown, to_come
from tests.support.client import Client, Table

SESSIONS = [
    pytest.param(path.parent, name, id=f"{path.parent.name}-{name}")
    for path in sorted(Path(__file__).parent.glob("*/expected.json"))
    for name in json.loads(path.read_bytes())
]
pytestmark = pytest.mark.parametrize(("release", "name"), SESSIONS)


def read(path):
    return json.loads(path.read_bytes())


def holds(new, old):
    """A later release may add keys, and must lose none."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def without_settled(record):
    """How a tab's payments are laid on one evening follows from its payees."""
    record["meta"]["companion"].pop("settled", None)
    return record


def test_its_database_opens_with_every_link_figure_and_event(release, name, tmp_path):
    shutil.copy(release / "lorum.sqlite3", tmp_path)
    client, expected = Client(create_app(tmp_path)), read(release / "expected.json")[name]
    was, group = expected["shown"], expected["links"]["group"]
    now = shown(client, **expected["links"])
    assert now["totals"] == was["totals"]
    if not group:
        assert now == was
    elif "owed" in expected:  # Payees may differ, but not what each member is owed in all.
        assert owed(client, group) == expected["owed"]
        assert was["tab"] or not (now["tab"] or now["payments"])
    else:
        assert sorted(now["tab"]) == sorted(was["tab"])
    table = Table(client, expected["links"]["session"])
    assert holds(to_come(table.evening), expected.get("to_come", {}))
    exported = client.get(expected["links"]["session"] + "/record.json").response.json
    assert holds(exported, without_settled(read(release / f"{name}.json")))


def test_its_record_imports_with_its_history(release, name, tmp_path):
    table = Client(create_app(tmp_path)).table_from((release / f"{name}.json").read_bytes())
    expected = read(release / "expected.json")[name]
    assert table.get("/sheet").texts("tfoot td") == expected["shown"]["totals"]
    assert holds(to_come(table.evening), expected.get("to_come", {}))
    record = read(release / f"{name}.json")
    ours = record["meta"]["companion"]  # What its group had settled becomes part of its history.
    ours["history"] += [{"event": paid} for paid in ours.pop("settled", [])]
    assert holds(table.get("/record.json").response.json, record)
