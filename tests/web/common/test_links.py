"""What each link can reach and reveal, replacing one, and the poll."""

import pytest

from tests.support.client import ANNAS_BIG, Client, Table, on_both_databases
from tests.web.rich import PAY_NOTE, filled, ids_of, rich_session, routes

OPEN_ROUTES = {
    *("/", "/import", "/calculator", "/practice", "/rules/<game>", "/health", "/new-group"),
    *("/rulebook", "/rulebook.json", "/rulebook/edit", "/open"),
    *("/static/<path:filename>", "/service-worker.js", "/manifest.webmanifest"),
}
FOR_WATCHERS = {
    *("", "/", "/scoreboard", "/version", "/schedule", "/table", "/invite", "/rules", "/history"),
    *("/sheet", "/rounds/<entry>", "/rounds/<entry>/replay", "/people/<player>", "/summary"),
    *("/challenges/<challenge>", "/record.json", "/sheet.csv"),
    *("/summary/version", "/how-to-pay", "/pay-code.png", "/check"),
}


def ask(client, method, url, **options):
    return client.get(url, **options) if method == "GET" else client.post(url, **options)


def test_every_route_checks_its_link_and_its_ids(app, client):
    rich = rich_session(client, "hungarian")
    table, ids, other = rich.table, ids_of(rich.table), client.start()
    watched, group_token = table.watched(), rich.group.removeprefix("/g/")
    before = table.evening.version, client.get(rich.group).text
    assert {rule.rule for rule in app.url_map.iter_rules() if "<token>" not in rule.rule} == (
        OPEN_ROUTES
    )

    for method, route in routes(app, "/s"):
        below, where = filled(route, ids), f"{method} {route}"
        assert ask(client, method, f"/s/{'x' * 24}{below}").status == 404, where
        assert ask(client, method, f"/s/{group_token}{below}").status == 404, where
        if below != route:
            assert ask(client, method, other.path + below).status == 404, where
        if method == "POST":
            assert client.open("POST", table.path + below).status == 400, f"{where} without CSRF"
        allowed = route in FOR_WATCHERS if method == "GET" else route == "/me"
        for headers in ({}, {"HX-Request": "true"})[: 1 + allowed]:
            page = ask(watched.client, method, watched.path + below, headers=headers)
            assert page.status == (200 if allowed else 403), where
            answer = page.response.text + str(page.response.headers)
            assert not [s for s in (table.token, group_token, "IBAN") if s in answer], where

    for method, route in routes(app, "/g"):
        for token in ("x" * 24, table.token, watched.token):
            assert ask(client, method, f"/g/{token}{route}").status == 404, route
        if method == "POST":
            assert client.open("POST", rich.group + route).status == 400, route

    assert other.get("/pay?payer=p5&payee=p1").said == "This payment is no longer due."
    assert (table.evening.version, client.get(rich.group).text) == before
    assert other.evening.version == 1
    assert table.path not in watched.client.get("/").response.text
    assert PAY_NOTE in table.get("/summary").text
    assert PAY_NOTE in table.get("/record.json").response.text


def test_a_wrong_link_is_a_friendly_404(client):
    for path in ("/s/short", "/s/%00" + "x" * 22, f"/g/{'x' * 24}", "/rules/poker"):
        page = client.get(path)
        assert (page.status, page.said[:24]) == (404, "This link leads nowhere.")


def test_either_link_can_be_replaced(table):
    watched = table.watched()
    table.do("/replace-link?role=watch", "Replace")
    assert [watched.get(below).status for below in ("", "/version")] == [404, 410]
    watched = table.watched()
    waiting = table.on_another_phone().get().form().fill(ANNAS_BIG)
    invite = table.do("/replace-link?role=score", "Replace")
    assert [table.get().status, waiting.send().status, watched.get().status] == [404, 404, 200]
    assert Table(table.client, invite.path.removesuffix("/invite")).chips == [0, 0, 0, 0, 0]


def test_a_new_link_is_not_lost_with_the_answer_that_carried_it(table):
    table.do("/table", "Cyril")
    group = table.do("/group", name="Fridays")
    group.follow("The group's link").follow("Replace").form("Replace").send(follow_redirects=False)
    table.get("/replace-link").form("Replace").send(follow_redirects=False)
    assert [table.get().status, table.client.get(group.path).status] == [404, 404]
    home = table.client.get("/")
    assert home.follow("Fridays").heading == "Fridays"
    assert home.follow("Back to the table").texts(".mine .who") == ["Cyril (you)"]


def test_the_invitation_has_an_address_that_a_phone_can_reach(table, monkeypatch):
    page = table.get("/invite")
    assert ["open" in each.attrs for each in page.root.all("details")] == [False, True]
    assert ("--lan" in page.text, len(page.root.all(".qr"))) == (True, 2)
    monkeypatch.setitem(table.client.app.config, "LAN_URL", "http://table.test:8000")
    page = table.get("/invite")
    assert "--lan" not in page.text
    assert page.texts("textarea")[0] == f"http://table.test:8000{table.path}"
    hosted = Client(table.client.app).get(f"http://club.example{table.path}/invite")
    assert hosted.texts("textarea")[0] == f"http://club.example{table.path}"


def test_the_poll_answers_only_when_there_is_news(table):
    watched = table.watched()
    held = watched.get().root.all("#page")[0].attrs["data-version"]
    assert watched.get(f"/version?held={held}").status == 204
    table.do("", "Store the bid only", contract="small", bidder="p2")
    assert watched.get(f"/version?held={held}").response.text == "2"


@on_both_databases
def test_a_dead_link_says_whether_it_was_replaced_or_deleted(table):
    other = table.on_another_phone()
    new = table.do("/replace-link", "Replace").path.removesuffix("/invite")
    assert table.get().follow("Open the new link").path == new
    assert (other.get().status, other.get("/version").status) == (404, 410)
    assert other.get().said.startswith("This link has been replaced.")
    assert new not in other.get().response.text + other.post("/replace-link").response.text
    Table(table.client, new).do("/delete", "Delete")
    assert (other.get().status, other.get("/version").status) == (404, 404)
    assert other.get().said.startswith("This link leads nowhere.")


@pytest.mark.parametrize(("role", "label"), [("watch", "Watching link"), ("score", "Scoring link")])
def test_a_double_tap_replaces_a_link_once_and_shows_that_link_alone(table, role, label):
    form = table.get(f"/replace-link?role={role}").form("Replace")
    first = form.send()
    for page in (first, form.send()):
        shown = [each for each in page.root.all("details") if "open" in each.attrs]
        assert [each.all("summary")[0].text for each in shown] == [label]
        assert page.texts("textarea") == first.texts("textarea")


@on_both_databases
def test_the_link_of_a_group_is_replaced_only_when_confirmed(table):
    group = table.do("/group", name="Fridays")
    form = table.client.get(f"{group.path}/replace-link").form("Replace")
    assert table.client.get(group.path).status == 200
    assert form.send().path == form.send().path != f"{group.path}/invite"
    assert table.client.get(group.path).status == 404


def test_back_does_not_replace_the_watching_link_again_and_other_phones_hear_of_it(table):
    other = table.on_another_phone()
    shown = other.get("/invite").root.all("#page")[0].attrs
    asking = table.get("/invite?role=watch").follow("Replace")
    new = asking.press("Replace").texts("textarea")
    assert table.client.get(asking.url).press("Replace").texts("textarea") == new
    assert other.get(f"/version?held={shown['data-version']}").status == 200
    assert new[0] in other.client.get(shown["data-refresh"]).texts("textarea")
    assert (
        table.get("/invite?role=watch").follow("Replace").press("Replace").texts("textarea") != new
    )
