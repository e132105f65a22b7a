"""Every route with every kind of link: each gives what it says, and reveals no greater one."""

from urllib.parse import urlsplit

import pytest

from companion.settings import Settings
from companion.web.app import build_app
from tests.support.client import ANNAS_BIG, Client, Table, on_both_databases
from tests.web.debts import due, give_account, grouped, next_session, played
from tests.web.rich import filled, ids_of, rich_session, routes

OPEN_ROUTES = {
    "/anew",
    *(
        "/",
        "/new",
        "/more",
        "/import",
        "/calculator",
        "/practice",
        "/rules/<game>",
        "/health",
        "/new-group",
    ),
    *("/rulebook", "/rulebook.json", "/rulebook/edit", "/open", "/restore"),
    *("/move", "/move/<code>"),
    *("/static/<path:filename>", "/service-worker.js", "/manifest.webmanifest"),
}
FOR_WATCHERS = {
    "/ahead",
    *(
        "",
        "/",
        "/scoreboard",
        "/version",
        "/schedule",
        "/table",
        "/more",
        "/invite",
        "/rules",
        "/history",
    ),
    *("/sheet", "/rounds/<entry>", "/rounds/<entry>/replay", "/people/<player>", "/summary"),
    *("/challenges/<challenge>", "/record.json", "/sheet.csv"),
    *("/summary/version", "/bill", "/pay-code.png", "/check"),
}
FOR_READERS = {
    *("", "/version", "/members", "/member", "/evenings", "/evening", "/history", "/past"),
    *("/tab", "/tab/between", "/tab/pay-code.png", "/debts.csv", "/results.csv", "/rulebooks"),
    *("/settings", "/tournament"),
}


def ask(client, method, url, **options):
    options["follow_redirects"] = False
    return client.get(url, **options) if method == "GET" else client.post(url, **options)


class World:
    """A group of two sessions, with every link to them."""

    def __init__(self, client):
        rich = rich_session(client, "hungarian")
        self.table, self.ids, self.group = rich.table, ids_of(rich.table), rich.group
        self.other = next_session(client.get(rich.group))
        reading = client.get(rich.group).follow("Read-only link").press("Make").texts("textarea")[0]
        self.paths = {
            "watch": self.table.watched().path,
            "score": self.table.path,
            "read": urlsplit(reading).path,
            "group": rich.group,
            "other": self.other.path,
            "other watch": self.other.watched().path,
        }
        state = client.app.extensions["groups"].open(rich.group[3:], "")[1]
        (one, two, *_) = state.names
        self.query = f"?who={one}&payer={one}&payee={two}&day={self.table.evening.date}"

    def revealed_by(self, page):
        answer = page.response.data.decode(errors="replace") + str(page.response.headers)
        return {kind for kind, path in self.paths.items() if path[3:] in answer}


@pytest.mark.parametrize(
    ("kind", "may_reveal"),
    [("watch", set()), ("score", {"watch"}), ("read", set()), ("group", None)],
)
def test_a_link_opens_its_own_routes_and_reveals_no_other(app, client, kind, may_reveal):
    world, phone = World(client), Client(app)
    path = world.paths[kind]
    for method, route in routes(app, "/g" if path.startswith("/s") else "/s"):
        wrong = ("/g" if path.startswith("/s") else "/s") + path[2:] + filled(route, world.ids)
        assert ask(phone, method, wrong).status == 404, wrong
    before = world.table.evening.version, client.get(world.group).text
    # What would end the walk comes last.
    for method, route in sorted(routes(app, path[:2]), key=lambda x: x[0] + str("link" in x[1])):
        url, where = path + filled(route, world.ids) + world.query, f"{method} {route}"
        if method == "POST":
            assert phone.open("POST", url).status in (400, 404), f"{where} without CSRF"
        readable = {"watch": FOR_WATCHERS, "read": FOR_READERS}.get(kind)
        is_allowed = not readable or (route in readable if method == "GET" else route == "/me")
        for headers in ({}, {"HX-Request": "true"})[: 1 + (method == "GET" and is_allowed)]:
            page = ask(phone, method, url, headers=headers)
            assert (page.status != 403) == is_allowed, where
            assert may_reveal is None or world.revealed_by(page) <= {kind, *may_reveal}, where
            assert not readable or b"IBAN SK31" not in page.response.data, where
    if kind in ("watch", "read"):
        assert (world.table.evening.version, client.get(world.group).text) == before
    if kind != "group":
        assert world.revealed_by(phone.get("/")) <= {kind, *may_reveal}
        assert client.get(world.group).text.count("Slovak Lórum") == before[1].count("Slovak Lórum")
        assert len(app.extensions["groups"].open(world.group[3:], "")[1].evenings) == 2


def test_no_route_takes_an_unknown_link_or_another_sessions_ids(app, client):
    ids, other = ids_of(rich_session(client, "hungarian").table), client.start()
    for prefix in ("/s", "/g"):
        for method, route in routes(app, prefix):
            below = filled(route, ids)
            assert ask(client, method, f"{prefix}/{'x' * 24}{below}").status == 404, route
            if below != route:
                assert ask(client, method, other.path + below).status == 404, route
    assert other.evening.version == 1


def test_a_new_route_is_closed_until_it_says_who_may_use_it(tmp_path):
    app = build_app(Settings(tmp_path))
    assert {x.rule for x in app.url_map.iter_rules() if "<token>" not in x.rule} == OPEN_ROUTES
    app.add_url_rule("/added", "new", lambda: "open")
    app.add_url_rule("/s/<token>/new", "linked", lambda token: "open")
    client = Client(app)
    assert [client.get(url).status for url in ("/added", f"{client.start().path}/new")] == [
        403,
        403,
    ]


def test_a_scoring_link_alone_has_an_ordinary_evening(client):
    _, group = grouped(client)
    guest = next_session(group).on_another_phone()
    give_account(played(guest, ANNAS_BIG))
    overview = guest.do("/summary", "All paid").follow("Fridays")
    assert overview.path.startswith(guest.path) and "1 Anna 2 2 +120" in overview.text
    assert due(overview)[0] == "Béla → Anna €2.00"
    following = Table(guest.client, guest.do("/summary", "Deal again").path)
    for below in ("/delete", "/group/leave"):
        assert following.post(below).said.endswith("Only the group's link can do that.")
        assert following.path + below not in following.get("/more").links()


@on_both_databases
def test_one_action_shuts_someone_out_and_keeps_the_phone_that_did_it_in(app, client):
    first, group = grouped(client)
    second, guest = next_session(group), Client(app)
    watching = first.watched().path
    for path in (first.path, second.path, group.path):
        assert guest.get(path).status == 200
    second.do("/delete", "Delete")
    new = group.follow("Shut someone out").press("Shut someone out")
    client.get("/").press("Restore")
    assert [guest.get(x).status for x in (first.path, second.path, group.path)] == [404] * 3
    assert not [
        url for url in guest.get("/").links() if len(url) > 24 and url[:3] in ("/s/", "/g/")
    ]
    assert guest.get(watching).status == 200
    assert first.get().follow("Open the new link").status == 200
    assert len(client.get(new.path.removesuffix("/invite")).root.all("#diary a")) >= 1
