"""A phone's list of evenings lasts, and can be carried to another phone."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import time_machine

from companion import create_app
from tests.support.client import Client, on_both_databases
from tests.web.debts import grouped


def cookie_of(client):
    app = client.app
    return client.http.get_cookie(app.session_interface.get_cookie_name(app))


def test_a_weekly_table_keeps_its_list_for_years(client, table):
    with time_machine.travel(datetime.now(UTC)) as clock:
        for _ in range(3):
            clock.shift(timedelta(days=399))
            assert table.path in client.get("/").links()
            assert cookie_of(client).expires > datetime.now(UTC) + timedelta(days=399)


def test_the_list_and_an_open_form_outlast_a_clock_that_is_set_back(client, table):
    form = table.get("/adjust")
    with time_machine.travel(datetime.now(UTC) - timedelta(hours=1)):
        assert table.path in client.get("/").links()
        form.press(p1=1, p2=-1, reason="A beer")
    assert table.chips == [1, -1, 0, 0, 0]


def test_a_list_under_the_first_cookie_is_kept_beside_another_servers(client, table, tmp_path):
    other = Client(create_app(tmp_path))
    other.start()
    assert cookie_of(other).key != cookie_of(client).key
    old = Client(client.app)
    old.http.set_cookie("lorum", cookie_of(client).value)
    assert table.path in old.get("/").links()
    old.http.set_cookie("lorum", cookie_of(other).value)
    assert table.path in old.get("/").links()


@on_both_databases
def test_the_list_moves_to_another_phone_for_ten_minutes(app, client):
    table, group = grouped(client)
    link = client.get("/more").follow("Move to another phone").texts("textarea")[0]
    new = Client(app)
    own, offer = new.start(), new.get("/open").press("Open", link=f"Here: {link}")
    assert group.path not in new.get("/").links()
    assert {group.path, f"{table.path}/summary", own.path} <= set(offer.press("Bring").links())
    assert own.path not in client.get("/").links()
    with time_machine.travel(datetime.now(UTC) + timedelta(minutes=11)):
        assert "has expired" in Client(app).get(urlsplit(link).path).said
