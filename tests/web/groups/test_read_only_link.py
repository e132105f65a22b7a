"""A group's read-only link, and the poll that both of its links make."""

from urllib.parse import urlsplit

from tests.support.client import ANNAS_BIG, Client, on_both_databases
from tests.web.clubs import Club, rows
from tests.web.rich import PAY_NOTE, routes

FOR_READERS = {
    *("", "/version", "/members", "/member", "/evenings", "/evening", "/payments"),
    *("/past", "/results.csv", "/rulebooks"),
}
PAYING = {"/how-to-pay", "/pay-code.png"}  # Tried below, with an account to pay into.


def test_every_route_refuses_it_or_reveals_nothing(app, client):
    club = Club(client)
    club.past("slovak", ("2024-01-01", {"Anna": 1, "Béla": -1}))
    tables = [club.table(ANNAS_BIG), club.table(ANNAS_BIG, big_stake=5)]
    tables[0].do("/people/p1/pay-note", note=PAY_NOTE)
    club.get().press("Mark as paid")
    tables[1].do("/summary", "Reopen")
    reader, path = club.read_only()
    secrets = [club.path[3:], "SK31", *(x.token for each in tables for x in (each, each.watched()))]
    stamp, ids = club.get("/version").text, club.ids
    query = f"?who={ids['Anna']}&day={tables[0].evening.date}&account=slovak&role=read"
    query += f"&payer={ids['Cyril']}&payee={ids['Anna']}"
    query += f"&evening={next(iter(club.open()[1].past))}"

    for method, route in routes(app, "/g"):
        url = path + route + query
        for headers in ({}, {"HX-Request": "true"}):
            page = (reader.get if method == "GET" else reader.post)(url, headers=headers)
            allowed = method == "GET" and route in FOR_READERS
            if route not in PAYING:
                assert page.status == (200 if allowed else 403), f"{method} {route}"
            answer = page.response.text + str(page.response.headers)
            assert not [secret for secret in secrets if secret in answer], route
            assert answer.count("<form") == answer.count('method="dialog"'), route
            if allowed and page.response.mimetype == "text/html" and not headers:
                assert {reader.get(link).status for link in page.links()} == {200}, route

    assert reader.get(path.replace("/g/", "/s/")).status == 404
    own = reader.start().get("/group")
    assert path[3:] not in own.response.text
    assert own.press(link=path).said == "That is not the link of a group."
    assert club.get("/version").text == stamp
    assert rows(reader.get(path)) == rows(club.get()) != []


def test_it_shows_pay_details_only_while_their_owner_allows_that(client):
    club = Club(client)
    table = club.table(ANNAS_BIG, chip_value="0.05")
    reader, path = club.read_only()
    anna, bela = club.ids["Anna"], club.ids["Béla"]
    debt = f"?account=EUR&payer={bela}&payee={anna}"
    for shown in (False, True, False):
        account = {"iban": "SK3112000000198742637541", "note": "In cash"}
        table.do("/people/p1/pay-note", **account, shown="watch" if shown else "score")
        for below in ("", f"/member?who={anna}", f"/how-to-pay{debt}"):
            html = reader.get(path + below).response.text
            assert ("In cash" in html, not shown and "SK31" in html) == (shown, False), below
            assert table.token not in html and club.path not in html
        code = reader.get(f"{path}/pay-code.png{debt}").response
        assert (code.mimetype == "image/png") == shown


def test_it_is_made_once_listed_on_home_and_replaced(client):
    club = Club(client)
    theirs = Client(client.app).get(f"{club.path}/invite?role=read")
    reader, path = club.read_only()
    shown = theirs.press("Make")
    assert urlsplit(shown.texts("textarea")[0]).path == path
    for phone in (reader, client):
        phone.get(path)
    assert reader.get("/").follow("Fridays Group · read-only").path == path
    assert path not in client.get("/").links()

    form = shown.follow("Replace").form("Replace")
    new = form.send().texts("textarea")
    assert form.send().texts("textarea") == new
    gone = reader.get(path)
    assert (gone.status, reader.get(f"{path}/version").status) == (404, 410)
    assert "has been replaced" in gone.said
    assert "Fridays" not in reader.get("/").text
    assert reader.get(urlsplit(new[0]).path).status == club.get().status == 200


@on_both_databases
def test_a_poll_hears_of_a_payment_and_a_close_without_loading_the_group(client, monkeypatch):
    club = Club(client)
    table = club.table(ANNAS_BIG)
    stamps = [club.get().root.all("#live")[0].attrs["data-state"]]
    assert club.get("/version").text == stamps[0]
    for change in (
        lambda: club.get().press("Mark as paid"),
        lambda: table.do("/summary", "Reopen"),
        table.close,
    ):
        change()
        stamps.append(club.get("/version").text)
    assert len(set(stamps)) == 4
    monkeypatch.setattr(club.groups, "_load", None)
    assert club.get("/version").text == stamps[-1]
