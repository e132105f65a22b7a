"""Store this release's fixtures: `python -m tests.releases.make`. Earlier ones never change."""

import json
import tempfile
from importlib.metadata import version
from pathlib import Path

from companion import create_app
from companion.store.backup import back_up
from tests.support.client import Phone
from tests.web.rich import rich_session


def shown(phone, session, group):
    """What players would miss first."""
    return {
        "totals": phone.get(f"{session}/sheet").texts("tfoot td"),
        "payments": phone.get(f"{session}/summary").texts(".payments summary b"),
        "tab": phone.get(group).texts(".payments summary b"),
    }


if __name__ == "__main__":
    folder = Path(__file__).parent / version("lorum-companion")
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        app = create_app(data)
        phone, expected = Phone(app), {}
        for game in ("slovak", "hungarian"):
            rich = rich_session(phone, game)
            (folder / f"{game}.json").write_bytes(rich.table.get("/record.json").response.data)
            links = {"session": rich.table.path, "group": rich.group}
            expected[game] = {"links": links, "shown": shown(phone, **links)}
        back_up(app.extensions["sessions"].engine, folder / "lorum.sqlite3")
    text = json.dumps(expected, ensure_ascii=False, indent=2)
    (folder / "expected.json").write_text(text + "\n", "utf-8")
