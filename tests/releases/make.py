"""Store a release's fixtures: `python -m tests.releases.make NAME`. Earlier ones never change."""

import json
import sys
import tempfile
from pathlib import Path

from companion import create_app
from companion.store.backup import back_up
from tests.support.client import NAMES, Client
from tests.web.clubs import Club
from tests.web.debts import due, give_account
from tests.web.rich import rich_session


def shown(client, session, group=None):
    """What players would miss first."""
    return {
        "totals": client.get(f"{session}/sheet").texts("tfoot td"),
        "payments": client.get(f"{session}/summary").texts(".payments .open b"),
        "tab": client.get(f"{group}/tab").texts(".payments .open b") if group else [],
    }


def owed(client, group):
    """What each member is still owed in all, in the smallest coin of each currency."""
    state = client.app.extensions["groups"].open(group.removeprefix("/g/"), "")[1]
    return {
        account: {state.names[who]: coins for who, coins in tab.balances.items()}
        for account, tab in state.tabs.items()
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
            form = table.get("/foul").form("Call the foul")
            form.values["again"] = "1"  # Even if the same was entered a moment ago.
            assert form.fill(by=table.evening.in_play.round.forehand).send().status == 200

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
    table.do(table.round(3) + "/correct", "Void").press("Confirm")
    table.do(f"/people/{table.evening.in_play.round.dealer}/leave", "")
    play(1)
    return table


def weekly_tables(client, paid_up):
    """Three weeks at €0.10 a chip, with a guest. They are netted, and part or all is paid."""
    club = Club(client)
    weeks = [
        (NAMES[:4], {"bidder": "p1", "made": "True"}),
        (NAMES[:4], {"bidder": "p3", "made": "True"}),
        ((*NAMES[:3], "Zuzka"), {"bidder": "p2", "made": "False"}),
    ]
    tables = []
    for week, (names, big) in enumerate(weeks, 1):
        played = {"contract": "big", **big}
        tables.append(club.table(played, names=names, chip_value="0.10", date=f"2025-03-0{week}"))
        if week == 1:
            tables[0].get("/summary").follow("Béla → Anna").press("Mark", amount="0.50")
    give_account(tables[0])
    club.get("/tab").follow("Fewer payments").press("Net")
    club.get().follow("→").follow("Record a payment").press("Mark", amount="1.25")
    while paid_up and due(club.get()):
        club.get().press("Mark as paid")
    return [(table, club.path) for table in tables]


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
        for name, paid_up in (("part-paid", False), ("settled", True)):
            weeks = enumerate(weekly_tables(client, paid_up), 1)
            tables |= {f"{name}-{week}": each for week, each in weeks}
        for name, (table, group) in tables.items():
            (folder / f"{name}.json").write_bytes(table.get("/record.json").response.data)
            links = {"session": table.path, "group": group}
            expected[name] = {
                "links": links,
                "shown": shown(client, **links),
                "owed": owed(client, group) if group else {},
                "to_come": to_come(table.evening),
            }
        back_up(app.extensions["evenings"].engine, folder / "lorum.sqlite3")
    rows = (f"  {json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in expected.items())
    (folder / "expected.json").write_text("{\n" + ",\n".join(rows) + "\n}\n", "utf-8")
