"""A table that plays for nothing hears nothing of chips, in any language."""

import json
import re

import pytest

from tests.support.client import NAMES, Client, Table, counts
from tests.support.records import EXAMPLES
from tests.web.debts import due
from tests.web.rich import filled, ids_of, routes

STAKES = {
    "en": r"chip|\bpa(y|id)|kassza|\bpot\b|debt|\bowe|balance|stake|settles? up|money|\btab\b",
    "sk": r"žetón|plat(b|ieb)|zaplat|\bkas[aeuo]|bank|\bdlh(y|ov|\b)|\bdlž|sadzby|peniaz|\búčet",
    "hu": r"zseton|fize[ts]|kassz|\bbank|tartoz(ás|ik)|\btétek|elszámol|pénz|száml[aá]",
    "de": r"chip|\b(be|aus|ein)?zahl(t|en an|ung)|bezahl|kass[az]|\b(pott|topf)|schuld|geld|deckel",
}
HEARTS = counts("hearts", 3, 0, 5, 0)
SWITCH = "/play-for"


def start(client, names=NAMES[:4], **fields):
    usual = {} if "game" in fields else {"game": "hungarian", "play_for": "points"}
    return client.start(names, **usual | fields)


def switch(table, to):
    page = table.get(SWITCH).press(play_for=to)
    return page.press("Confirm") if "Confirm" in page.texts("button") else page


def heard(page, language):
    is_page = page.response.mimetype == "text/html"
    text = page.text if is_page else page.response.text
    text = (str(page.response.json["rules"]) if page.path.endswith("/ahead") else text).casefold()
    found = re.finditer(STAKES[language], text)
    return [text[max(each.start() - 40, 0) : each.end() + 40] for each in found]


def eventful(table):
    """Every notice and preview on the way."""
    yield table.do("/lead", buyer="p3", price=2).press("Save", HEARTS)
    yield table.tap("cards", "card", "HO B7 H7 H8")
    yield table.get("?by=cards").press("choice=foul")
    yield (saved := table.save(counts("tricks", 5, 1, 2, 0)))
    yield (undone := saved.press("Undo"))
    yield undone.press("Restore")
    first = table.round(1)
    for preview in (
        lambda: table.do(f"{first}/correct", "Show", counts("hearts", 0, 3, 5, 0)),
        lambda: table.do(table.round(3) + "/correct", "Void"),
        lambda: table.do("/house-rules?since=start", foul_points=5),
    ):
        yield (page := preview())
        yield page.press("Confirm")
    yield table.do(f"{first}/correct", "We don't agree", counts("hearts", 8, 0, 0, 0), note="No")
    yield table.do("/adjust", p3=2, reason="Late")
    yield table.do("/house-rules", take_all=2)
    yield table.do("/people/join", name="Emil")
    yield table.do("/people/p2/leave", "Béla")
    yield table.close()


def every_page(table, group, language):
    client = Client(table.client.app, Accept_Language=language)
    ids = ids_of(table) | {"player": "p2"}
    left_out = (SWITCH, "/record.json")  # The one names both choices; the other is for programs.
    for link in (table.path, table.watched().path):
        for method, route in routes(client.app, "/s"):
            if method == "GET" and route not in left_out:
                yield client.get(link + filled(route, ids))
        for entry in table.evening.order:
            yield client.get(f"{link}/rounds/{entry}")
    home = client.get(group)
    yield home
    listed = (link for link in home.links() if re.search(r"/(member|evening)s?(\?|$)", link))
    yield from map(client.get, listed)


@pytest.mark.parametrize(
    "language", [pytest.param(x, marks=() if x == "en" else pytest.mark.thorough) for x in STAKES]
)
def test_no_page_speaks_of_chips(client, language):
    table = start(client, stack=50, chip_value="0.1")
    table.do("/chips")
    switch(table, "points")
    table.do("/more", "Anna")
    group = table.do("/group", name="Family").path
    assert [heard(page, "en") for page in eventful(table) if heard(page, "en")] == []
    for then in (lambda: table.do("/summary", "Reopen"), lambda: switch(table, "chips")):
        pages = [page for page in every_page(table, group, language) if page.status == 200]
        assert len(pages) > 50
        assert {page.url: heard(page, language) for page in pages if heard(page, language)} == {}
        then()
    assert sum(bool(heard(page, language)) for page in every_page(table, group, language)) > 20


def test_a_new_points_game_is_for_points_only(client):
    seats = {f"name-{number}": name for number, name in enumerate(NAMES[:4], 1)}
    page = client.get("/new").press("Start", seats, game="hungarian")
    assert Table(client, page.path.removesuffix("/invite")).evening.points_only


@pytest.mark.parametrize(
    "fields",
    [
        {"settlement": "kassza"},
        {"stack": 50},
        {"chip_value": "0,05"},
        {"play_for": "chips"},
        {"game": "slovak"},
    ],
)
def test_anything_at_stake_brings_the_chips(client, fields):
    assert "Chips" in start(client, **fields).get("/sheet").text


def test_the_switch_is_undone_and_changes_no_result(client):
    table = start(client)
    table.save(HEARTS)
    page = switch(table, "chips")
    assert table.chips == [-4, 8, -12, 8]
    assert table.get().press("Undo").status == 200
    assert "Points only: No" in page.text
    assert table.evening.points_only
    assert list(table.evening.final.balances.values()) == [-4, 8, -12, 8]


def test_a_kassza_cannot_be_for_nothing(client):
    assert "kassza" in switch(start(client, settlement="kassza"), "points").said


def test_a_marked_payment_holds_the_switch(client):
    table = start(client, play_for="chips")
    table.save(HEARTS)
    paid = table.close().press("Mark as paid")
    assert "Undo them first" in switch(table, "points").said
    paid.press("Not paid after all")
    stale = table.get("/summary").form("Mark as paid")
    assert switch(table, "points").status == 200
    assert "points only" in stale.send().said
    assert table.evening.points_only
    assert not table.evening.payments


def test_the_tab_follows_the_switch_and_what_was_paid_there_stays_paid(client):
    table = start(client)
    table.save(HEARTS)
    table.close()
    group = table.do("/group", name="Family").path
    assert "tab" not in client.get(group).text.split()
    switch(table, "chips")
    tab = client.get(group).follow("Show a tab in chips")
    payer, _, payee, amount = due(tab)[0].split(maxsplit=3)
    tab.press("Mark as paid")
    preview = table.get(SWITCH).press(play_for="points")
    assert preview.texts("#bills li")[0].startswith(f"{payer} → {payee}")
    preview.press("Confirm")
    assert due(client.get(tab.url)) == [f"{payee} → {payer} {amount}"]


def test_it_lasts_into_the_next_session_and_a_copy(client):
    table = start(client, stack=50)
    switch(table, "points")
    table.save(HEARTS)
    again = table.close().press("Deal again")
    assert Table(client, "/".join(again.path.split("/")[:3])).evening.points_only
    record = json.loads(table.get("/record.json").response.data)
    assert client.table_from(json.dumps(record).encode()).evening.points_only


def test_a_record_from_elsewhere_keeps_its_chips(client):
    table = client.table_from((EXAMPLES / "hungarian-three-players.json").read_bytes())
    assert "Chips" in table.get("/sheet").text
