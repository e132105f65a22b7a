"""Every screen, as tours that yield a name and a page. `test_screens.py` sees that none is missed.

A new route is picked up from the app's map. A state that only a form leads to is added by hand.
"""

import re
from random import Random
from unittest.mock import patch
from urllib.parse import urlsplit

from companion.store import queries
from companion.store.engine import StoreUnavailable
from companion.web.rulebooks.packing import pack
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, Client
from tests.support.eyes import NAMES
from tests.support.records import EXAMPLES
from tests.web.clubs import Club, tables_at
from tests.web.debts import big, give_account, next_session, played
from tests.web.rich import filled, ids_of, rich_session

LONG_NAMES = [*NAMES, "Anna Mária Kováčová", "W" * 24]  # The last is as wide as a name can be.
# The first player can make a small, but not a big.
DEAL = {
    "hand-p1": ["H7", "H8", "H9", "HX", "HU", "HO", "HK", "L7"],
    "hand-p2": ["HA", "L8", "L9", "LX", "LU", "LO", "LK", "LA"],
    "hand-p3": ["B7", "B8", "B9", "BX", "BU", "BO", "BK", "BA"],
    "hand-p4": ["A7", "A8", "A9", "AX", "AU", "AO", "AK", "AA"],
}


def get_rules(app):
    return [r for r in app.url_map.iter_rules() if "GET" in r.methods and r.endpoint != "static"]


def is_screen(page):
    return page.response.mimetype == "text/html" and page.status == 200


def _by_route_map(client, game):
    rich = rich_session(client, game)
    table = rich.table
    for player, name in zip(table.evening.names, [*NAMES[:4], LONG_NAMES[-1]], strict=False):
        renamed = table.get(f"/people/{player}/rename").press(name=name)
        if renamed.status == 409:
            renamed.press("Still")
    ids, shown = ids_of(table) | {"game": game, "code": "expired"}, set()
    for rule in get_rules(client.app):
        link = rich.group if rule.rule.startswith("/g/") else table.path
        page = client.get(filled(rule.rule, ids | {"token": link.split("/")[2]}))
        if is_screen(page) and (page.path, page.text) not in shown:  # Many lead to one page.
            shown.add((page.path, page.text))
            yield rule.rule, page


def slovak_routes(client):
    return _by_route_map(client, "slovak")


def hungarian_routes(client):
    """Those that a points game has for itself, or draws otherwise."""
    own = "schedule|lead|play-for|rules|edit|sheet|summary|adjust|foul|correct|<entry>|<player>"
    return (x for x in _by_route_map(client, "hungarian") if re.search(f"^/s/.*({own})$", x[0]))


def without_a_session(client):
    yield "a refused start", client.start_form(["Anna", "Anna", "Cyril", "Dóra"]).send()
    yield "a refused record", client.upload(b"{}")
    client.start(LONG_NAMES)
    yield "a table started twice", client.start_form(LONG_NAMES).send()
    yield (
        "a points game's start",
        client.start_form(LONG_NAMES, game="hungarian", chip_value="5").send(),
    )
    yield "the sample", client.get("/s/sample/summary")
    yield "the calculator's tally", (tally := client.get("/calculator").press("Enter the result"))
    yield "the calculator's result", tally.press("Calculate", ANNAS_BIG)
    yield "a practice round, refused", client.get("/practice?game=hungarian").press()
    yield "a practice round, settled", client.get("/practice").press("Save", ANNA_CLEAN)


def errors(client):
    table = client.start(LONG_NAMES)
    yield "a dead link", client.get("/s/nowhere")
    yield "a watcher who tries to score", table.watched().get("/adjust")
    yield "an expired form", client.open("POST", f"{table.path}/close")
    yield "a refusal on a page of its own", table.get("/claim")
    form = table.get().form().fill(NOBODY_CLEAN)
    with patch.object(queries, "append", side_effect=StoreUnavailable("full")):
        yield "an outage", form.send()
    table.do("/replace-link", "Replace")
    yield "a replaced link", table.get()


def slovak_play(client):
    table = client.start(LONG_NAMES, stack=100)
    watcher = table.watched()
    yield "the tally", table.get()
    yield "the watcher's Play", watcher.get()
    yield "a refused tally", table.get().press()
    other = table.on_another_phone().get()
    yield "a saved round", (saved := table.save(NOBODY_CLEAN))
    yield "a lost race", other.press("Save", ANNA_CLEAN)
    yield "an undone round", saved.press("Undo")
    yield "the empty trick pad", table.get("?by=tricks")
    yield "the trick pad", (pad := table.get("?by=tricks").press("winner=p2", cards="LO"))
    yield "tricks, watched", watcher.get()
    pad.press("back=1")
    yield "a quick check", (step := table.get("/check"))
    yield "a quick check's deck", (step := step.press("who=p2"))
    yield "a quick check's proofs", (step := step.press("led=HK").press("played=B7"))
    yield "a quick check's verdict", step.press("held=HO")
    yield "a quick check without proof", step.press("held=none")
    yield "the card pad", table.tap("cards", "card", "HK B7")
    yield "an infraction", (infraction := table.tap("cards", "card", "H7 H8 HO HA"))
    yield "an infraction, watched", watcher.get()
    infraction.press("choice=foul")
    yield "a foul", (foul := table.get(table.round(1)))
    yield "a replay", foul.follow("Replay")
    for below in ("/people", "/scoreboard", "/sheet", "/table", "/adjust", "/dealer"):
        yield f"{below} for eight", table.get(below)


def claims(client):
    table = client.start(LONG_NAMES)
    yield "a bid", table.do("", "Store the bid only", contract="small", bidder="p1")
    yield "a claim", (claim := table.get("/claim"))
    yield "a refused claim", claim.press("Judge")
    yield "a claim that holds", claim.press("Judge", DEAL)
    table.do("", "Store the bid only", contract="big", bidder="p1")
    yield "a beatable claim", (verdict := table.do("/claim", "Judge", DEAL))
    verdict.press()
    yield "a saved claim", table.get(table.round(1))


def slovak_afterwards(client):
    table = client.start(LONG_NAMES, chip_value="0,05", currency="EUR")
    table.save(NOBODY_CLEAN)
    first = table.round(1)
    yield "a round", table.get(first)
    yield "a correction", (correction := table.get(f"{first}/correct"))
    yield "a whole round", table.get(f"{first}/correct?whole=1")
    table.do("/house-rules", "Double all")
    yield "a refused correction", correction.press("Show")
    yield "a correction's preview", correction.press("Show", acorn_ober="p1")
    yield "a void's preview", table.do(first + "/correct", "Void")
    table.do("/adjust", p1=1, p2=-1, reason="A chip")
    yield "a repeat", table.get("/adjust").press(p1=1, p2=-1, reason="A chip")
    yield "cards added later", table.tap("cards", "card", "HK H7", f"{first}/cards")
    challenge = {"player": "p4", "note": "Not my Ober", "acorn_ober": "p1"}
    yield "a challenge", (case := table.do(f"{first}/correct", "We don't agree", challenge))
    yield "a settled challenge", case.press("The round stands")
    yield "the summary", (summary := table.close())
    for player in table.evening.names:
        give_account(table, player, note=LONG_NAMES[-1], holder=LONG_NAMES[-1], shown="watch")
    yield "a bill", (bill := table.get("/summary").follow("→"))
    bill.follow("Save the code")
    yield "a ticked bill", table.do("/summary", "Mark as paid")
    yield "Home, a week later", client.get("/")
    summary.press("Deal again")
    yield "a summary that leads on", table.get("/summary")
    yield "Play after closing", table.get()
    yield "the watcher's summary", table.watched().get("/summary")
    yield "a group", (group := table.get("/group"))
    yield "a debt on the tab", (debt := group.follow("→"))
    debt.follow("Save the code")
    yield "a payment on the tab", (paying := debt.follow("Record a payment"))
    yield "the tab", paying.press("Mark as paid", amount=50)
    yield "a debt, from a session", (debt := table.get(debt.url.removeprefix(group.path)))
    debt.follow("Save the code")
    member = client.get(next(url for url in group.links() if "/member?" in url))
    yield "a member", member
    yield "a member's account", member.follow("Pay me at")
    yield "renaming a member", member.follow("Rename")
    yield "an evening's ranking", client.get(f"{group.path}/evening?day={table.evening.date}")
    yield "a read-only link", group.follow("Read-only link").press("Make")


def keeping(client):
    table = client.start([*LONG_NAMES[:3], LONG_NAMES[-1]], chip_value="1.00")
    table.save(ANNAS_BIG)
    group = table.close().follow("Add to a group").press(name=LONG_NAMES[-1])
    group.follow("Members").follow("Add").press(members=LONG_NAMES[4])
    played(next_session(group), big("p2", made=False))
    yield "fewer payments", client.get(f"{group.path}/fewer-payments")
    yield "who is meant", table.get("/people/p1/rename").press(name=LONG_NAMES[4][:-1])
    yield "a seat given away", table.get("/people/p1/member").form("Show").send()
    yield "moving to another phone", (move := client.get("/more").follow("Move to"))
    yield "the other phone", Client(client.app).get(urlsplit(move.texts("textarea")[0]).path)
    yield "Home after deleting", table.do("/delete", "Delete")
    yield "a deleted session", table.get()
    yield "a group's deleted session", client.get(group.path)


def club_night(client):
    group = client.start(LONG_NAMES).do("/group", name=LONG_NAMES[-1])
    form = group.follow("Tournament").form("Draw")
    yield "too few for a club night", form.send()
    form.fill(came=form.choices["came"], guests="Ödön, Štefánia, Bożena")
    yield "the draw", (drawn := form.send())
    yield "a night's tables", drawn.press("Start all")
    yield "a draw for people who have their tables", (second := form.send())
    yield "a second night's tables", second.press("Start these")


def tournament(client):
    club = Club(client, [*NAMES, LONG_NAMES[-1]])
    form = club.get("/night").form("Draw")
    board = form.fill(came=form.choices["came"], sittings=2, rounds=1).send().press("Start all")
    board, (first, second) = board.follow("The board"), tables_at(board)
    first.save(ANNAS_BIG)
    first.do(first.round(1) + "/correct", "We don't agree")
    yield "a board", client.get(board.url)
    yield "a table whose rounds are played", first.get()
    first.do(first.round(1) + "/correct", "Show", made="False").press("Confirm")
    first.close(), second.close()
    yield "the next sitting", (later := client.get(board.url).follow("Someone came late"))
    seated = later.press("Draw").press("Start all")
    first.do("/more", "player=p1")
    yield "a table's board", first.get("/summary").follow("The ranking")
    first.get("/now")
    for table in tables_at(seated.follow("Tables and QR")):
        table.save(ANNAS_BIG)
        table.close()
    yield "a final board", client.get(board.url)
    season = {"name": LONG_NAMES[-1], "best": 1, "least": 2}
    yield "a season", (shown := club.get("/season").press("Save", season))
    yield "its form", shown.follow("Change")
    yield "a member's record", club.member(NAMES[0])


def own_rulebook(client):
    table = client.table_from((EXAMPLES / "rulebook-lora-100.json").read_bytes())
    yield "a game past its limit", table.get("/rules")
    table = client.start(LONG_NAMES[:3], game="hungarian", order="chosen", limit=9, series=1)
    yield "forehand chooses", (page := table.get())
    yield "three players", page.press("contract=no_hearts")
    yield "near the limit", table.save({"hearts-p1": 8})


def passing_a_rulebook_on(client):
    group = client.start(LONG_NAMES).do("/group", name=LONG_NAMES[-1])
    yield "a rulebook", (book := client.get("/rulebook").follow("Lóra to 100"))
    yield "a start under a rulebook", book.follow("Start with")
    yield "a rulebook's calculator", book.follow("Payout calculator").press("Enter the result")
    yield "a group's rulebooks", book.press(LONG_NAMES[-1])
    yield "uploading a rulebook", group.follow("Rulebooks").follow("Upload")


def hungarian_play(client):
    table = client.start(LONG_NAMES, game="hungarian", list="full", settlement="kassza")
    yield "selling the lead", table.get("/lead")
    yield "the schedule for eight", table.get("/schedule")
    for contract in reversed(table.evening.start.schedule.contracts(table.evening.rules)):
        page = table.do("/schedule", f"next={contract}:0")
        yield f"the tally of {contract}", page
        if contract in ("no_hearts", "train", "quartel", "lorum"):  # One of each way to play.
            for way in (url for url in page.links() if "by=" in url and "tally" not in url):
                yield f"{contract} {way.rpartition('?')[2]}", client.get(way)
    table.do("/schedule", "next=lorum:0")
    yield "the layout", table.tap("cards", "card", "H9 HX L9")
    yield "the layout, watched", table.watched().get()
    table = client.table_from((EXAMPLES / "hungarian-every-contract.json").read_bytes())
    yield "a whole sheet", table.get("/sheet")
    yield "a sheet of running totals", table.get("/sheet?totals=1")
    yield "a whole summary", table.get("/summary")
    table = client.start(LONG_NAMES, game="hungarian", red_king="flat")
    table.do("/schedule", "next=red_king:0").press("Save", taker="p2")
    yield "facts that other rules need", table.do("/house-rules?since=start", red_king="scale")
    first = table.round(1)
    table.do(first + "/correct", "Void").press("Confirm")
    yield "a restore's preview", table.do(first, "Restore")


def past_evenings(client):
    group = client.start(LONG_NAMES[:4]).do("/group", name="Thursdays").path
    cells = f"Title\nDate;No.;{LONG_NAMES[0][:-1]};Dóra;Emil\n1/2/2025;1;5;-2;-2\nTotal;;5;-2;-2"
    yield "a question", (asked := client.get(f"{group}/import").press("Show", cells=cells))
    yield "a sheet's preview", (preview := asked.press("game=slovak").press("dates-slashed=dmy"))
    shown = preview.press("Import", {"who-0": "new"})
    yield "undoing an import", client.get(f"{group}/import").follow("Pasted cells")
    (past,) = client.app.extensions["groups"].open(shown.path.split("/")[2], "")[1].past
    for below in ("", "/correct", "/remove"):
        yield f"a past evening{below}", client.get(f"{group}/past{below}?evening={past}")


def editor(client):
    yield "the editor's list", (listed := client.get("/rulebook/edit").follow("Hungarian"))
    yield "what can be added", (adding := listed.press("do=open:add"))
    yield "a new contract", (tricks := adding.press("do=open:new-tricks"))
    yield "a refused contract", tricks.press("do=save")
    yield "new dominoes", adding.press("do=open:new-domino")
    long = {"contracts": [{"key": "lorum"}], "meta": Random(1).randbytes(6000).hex()}
    finished = client.post("/rulebook/edit", {"book": pack(long)}).press("do=finish")
    yield "a long book", finished
    yield "a long book's new contract", finished.press("Back").press("do=open:add")


TOURS = [
    editor,
    past_evenings,
    slovak_routes,
    hungarian_routes,
    without_a_session,
    errors,
    slovak_play,
    claims,
    slovak_afterwards,
    keeping,
    club_night,
    tournament,
    own_rulebook,
    passing_a_rulebook_on,
    hungarian_play,
]
