"""Store a release's fixtures: `python -m tests.releases.make NAME`. Earlier ones never change."""

import json
import sys
import tempfile
from pathlib import Path

from companion import create_app
from companion.store.backup import back_up
from tests.support.client import NAMES, Client
from tests.web.rich import rich_session


def shown(client, session, group=None):
    """What players would miss first."""
    return {
        "totals": client.get(f"{session}/sheet").texts("tfoot td"),
        "payments": client.get(f"{session}/summary").texts(".payments summary b"),
        "tab": client.get(group).texts(".payments summary b") if group else [],
    }


def to_come(evening):
    """Who sits, who waits, who deals, and what is still to be played."""
    due = evening.in_play.round
    return {
        "people": list(evening.seating.people),
        "due": [due.contract, due.dealer, due.forehand],
        "turns": [list(turn) for turn in evening.turns_left],
    }


def crowded_session(client, game):
    """Six people, and every way in which seats and the deal can change."""
    table = client.start(NAMES[:6], game=game)

    def play(count):
        for _ in range(count):
            table.do("/foul", "Call the foul", by=table.evening.in_play.round.forehand)

    play(2)
    table.do("/people/join", name="Zita")
    table.do("", "Undo")
    play(2)
    first, _, third, *_ = table.evening.seating.chairs
    table.do(f"/people/{first}/swap", other=third)
    play(2)
    table.do("/dealer", dealer=table.evening.in_play.round.forehand)
    play(1)
    offender = table.evening.slots[list(table.evening.numbers)[1]].entry.forehand
    table.do(table.round(2) + "/insert", "Show", foul=offender).press("Confirm")
    table.do(table.round(3), "Void").press("Confirm")
    table.do(f"/people/{table.evening.in_play.round.dealer}/leave", "")
    play(1)
    return table


if __name__ == "__main__":
    folder = Path(__file__).parent / sys.argv[1]
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data:
        app = create_app(data)
        client, expected, tables = Client(app), {}, {}
        for game in ("slovak", "hungarian"):
            rich = rich_session(client, game)
            tables[game] = rich.table, rich.group
            tables[f"{game}-crowded"] = crowded_session(client, game), None
        for name, (table, group) in tables.items():
            (folder / f"{name}.json").write_bytes(table.get("/record.json").response.data)
            links = {"session": table.path, "group": group}
            expected[name] = {
                "links": links,
                "shown": shown(client, **links),
                "to_come": to_come(table.evening),
            }
        back_up(app.extensions["evenings"].engine, folder / "lorum.sqlite3")
    rows = (f"  {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
