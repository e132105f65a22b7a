"""The recipe in docs/architecture.md, followed word for word in a copy of the source."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
PLAY = """
import sys
from companion import create_app
from companion.rules.contracts import hungarian
from tests.support.client import Client

assert hungarian.__file__.startswith(sys.argv[1])
client = Client(create_app("data"))
table = client.start(game="hungarian", list="full")
for key, taker in ("third_trick", "p2"), ("last_card", "p3"):
    table.do("/schedule", f"next={key}:0")
    table.save({"taker": taker})
    assert client.get(f"/practice?game=hungarian&as={key}").status == 200
for below in ("/sheet", "/rules", "/summary", table.round(1), table.round(2)):
    assert table.get(below).status == 200, below
print(client.table_from(table.get("/record.json").response.data).points)
"""


def test_both_kinds_of_contract_can_be_played_once_the_recipe_is_followed(tmp_path):
    for name in ("companion", "templates", "static", "tests/support"):
        shutil.copytree(ROOT / name, tmp_path / name)
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    recipe = (ROOT / "docs/architecture.md").read_text("utf-8").split("## Adding a contract")[1]
    steps = re.findall(r"# (\S+\.py), (before|after) `(.+)`\n((?:.*\n)+?)(?=```|\n# )", recipe)
    assert len(steps) == 4
    for name, side, anchor, code in steps:
        path = tmp_path / "companion" / name
        before, found, after = path.read_text("utf-8").partition(anchor)
        assert found, anchor
        middle = f"{found}\n{code}" if side == "after" else f"{code}\n{found}"
        path.write_text(before + middle + after, "utf-8")
    played = subprocess.run(
        [sys.executable, "-c", PLAY, tmp_path], cwd=tmp_path, capture_output=True, text=True
    )
    assert (played.stdout.strip(), played.stderr) == ("[0, 8, 5, 0]", "")
