"""Sessions in which everything has happened, and every route's address within them."""

import re
from dataclasses import dataclass

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, Table, counts

MARKUP = "<b>Cy</b>"
NOTE = '"><i onclick=x>100%s</i>'
PAY_NOTE = "<u>IBAN SK31</u>"
PEOPLE = ("Anna", "Béla", MARKUP, "Dóra")
HANDS = {"hand-p1": "HK", "hand-p2": "HA", "hand-p3": "L7", "hand-p4": "L8"}


@dataclass
class Rich:
    table: Table
    group: str  # Its path.


def _slovak_rounds(table):
    table.save(NOBODY_CLEAN)
    table.do("", "Store the bid only", contract="big", bidder="p1")
    table.tap("cards", "card", "HK B7 H7 H8 HO HA H9 HX").press("Play on")
    table.save(ANNA_CLEAN)
    table.do("/calls", p1="big")
    table.do("/claim", "Judge", HANDS).press()
    table.do("", "Store the bid only", contract="small", bidder="p3")
    table.tap("tricks", "winner", "p1 p3")
    table.save(ANNAS_BIG).press("Undo")
    table.do("/house-rules", big_stake=30)
    return counts("hearts", 3, 0, 0, 5)


def _hungarian_rounds(table):
    table.do("/lead", buyer="p3", price=2).press("Save", counts("hearts", 3, 0, 5, 0))
    table.tap("cards", "card", "HO B7 H7 H8").press("choice=foul")
    table.save(counts("tricks", 2, 2, 2, 2))
    table.do("/schedule", "Skip")
    table.tap("tricks", "winner", "p1 p2 p3 p4 p3")
    table.do("/schedule", "next=lorum:1").press("passer=p3").press(
        "Save", counts("left", 1, 2, 0, 3)
    )
    table.do("/house-rules?since=start", foul_points=5).press("Confirm")
    table.do("/house-rules", take_all=2)
    return counts("hearts", 3, 0, 0, 5)


def rich_session(client, game="slovak"):
    """Open, with cards on the table, and in a group."""
    fields = {"game": game, "stack": 100, "chip_value": "0.005"}
    fields |= {"settlement": "kassza"} if game == "hungarian" else {}
    table = client.start(PEOPLE, title=NOTE, **fields)
    table.do("/more", MARKUP)
    other_version = {"slovak": _slovak_rounds, "hungarian": _hungarian_rounds}[game](table)
    first = table.round(1)
    table.do(f"{first}/correct", "We don't agree", note=NOTE).press("The round stands")
    table.do(f"{first}/correct", "Show", dealer="p1").press("Confirm")
    table.do(f"{first}/correct", "We don't agree", other_version, note=NOTE)
    table.do(table.round(3) + "/correct", "Void").press("Confirm")
    table.do("/adjust", p3=2, p1=-2, reason=NOTE)
    table.do("/chips")
    joining = table.do("/people/join", name="Emil", replaces="p4")
    if game == "slovak":  # The undone big left its bid standing.
        joining.press("Confirm")
    table.do("/foul", "Call the foul", by="p5")
    table.do("/people/p2/rename", name="B&amp;B")
    for player in table.evening.names:
        table.do(f"/people/{player}/pay-note", note=PAY_NOTE, shown="score")
    table.close().press("Mark as paid")
    group = table.do("/group", name=NOTE).press("Mark as paid")
    table.do("/summary", "Reopen")
    table.tap("cards", "card", "LA B9 L7 L8 LK L9")
    return Rich(table, group.path)


def routes(app, prefix):
    """Each method of each route below a secret link, as `(method, "/rounds/<entry>")`."""
    return [
        (method, rule.rule.removeprefix(f"{prefix}/<token>"))
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith(f"{prefix}/<token>")
        for method in sorted(rule.methods & {"GET", "POST"})
    ]


def ids_of(table):
    """A round with plays, the latest player, and an open challenge."""
    evening = table.evening
    return {
        "entry": table.round(2).removeprefix("/rounds/"),
        "player": list(evening.names)[-1],
        "challenge": evening.open_challenges()[0].challenge,
    }


def filled(route, ids):
    return re.sub(r"<(\w+)>", lambda name: ids[name[1]], route)
