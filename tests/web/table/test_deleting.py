"""Deleting hides at once, and erases after 30 days. Until then all of it comes back."""

from datetime import UTC, datetime, timedelta

import time_machine

from tests.support.client import ANNAS_BIG, Client, Table, on_both_databases
from tests.web.debts import big, due, give_account, grouped, next_session, on_tab, played


def after(**span):
    return time_machine.travel(datetime.now(UTC) + timedelta(**span))


def is_stored(app, token):
    return any(each.token == token for each in app.extensions["deleting"].everything())


@on_both_databases
def test_a_deleted_group_comes_back_equal_to_what_it_was(app, client):
    first, group = grouped(client)
    played(next_session(group), big("p3"))
    give_account(first)
    client.get(group.path).press("Mark as paid")
    pages = ("", "/tab", "/members", "/history", "/results.csv", "/debts.csv")
    before = [client.get(group.path + below).text for below in pages]
    bills = due(first.get("/summary"))
    home = group.follow("Delete this group").press("Delete")
    assert group.path not in home.links() and client.get(group.path).status == 404
    assert due(first.get("/summary")) == bills
    assert first.get("/standings").path.endswith("/summary")
    with after(days=29):
        assert client.get("/").press("Restore").path == group.path
    client.get("/")
    assert [client.get(group.path + below).text for below in pages] == before


def test_a_deleted_session_is_hidden_from_every_link_and_comes_back_by_the_scoring_one(app, table):
    table.save(ANNAS_BIG)
    watcher, stale = table.watched(), table.get().form().fill(ANNAS_BIG)
    table.do("/delete", "Delete")
    assert (stale.send().status, watcher.get().status, table.get("/version").status) == (404,) * 3
    assert watcher.client.post("/restore", {"token": watcher.token}).status == 422
    assert "Restore" not in watcher.client.get("/").text
    table.on_another_phone().get().press("Restore")
    assert watcher.chips == [60, -20, -20, -20, 0]


def test_a_groups_session_comes_back_with_its_debts_by_the_groups_link_alone(client):
    table, group = grouped(client)
    guest, before = table.on_another_phone(), on_tab(client, group.path)
    table.do("/delete", "Delete")
    assert due(client.get(group.path)) == []
    assert "the group's link can bring it back" in guest.get().text
    assert guest.client.post("/restore", {"token": table.token}).status == 422
    Client(client.app).get(group.path).press("Restore")
    assert on_tab(client, group.path) == before


@on_both_databases
def test_after_30_days_it_is_erased_and_what_was_paid_stays_paid(app, client):
    table, group = grouped(client)
    lone = client.start()
    group.press("Mark as paid")
    for path in (group.path, lone.path):
        client.get(f"{path}/delete").press("Delete")
    with after(days=30, minutes=1):
        assert "Restore" not in client.get("/").text
        assert client.post("/restore", {"token": lone.token}).status == 404
    assert not is_stored(app, lone.token) and not is_stored(app, group.path[3:])
    assert due(table.get("/summary")) == ["Cyril → Anna €2.00", "Dóra → Anna €2.00"]
    assert "Add to a group" in table.get("/summary").text


def test_a_table_can_play_again_and_import_again_after_deleting_what_that_made(client, table):
    played(table, ANNAS_BIG)
    record, made = table.get("/record.json").response.data, set()
    for _ in range(2):
        for new in (
            Table(client, table.do("/summary", "Deal again").path),
            client.table_from(record),
        ):
            made.add(new.path)
            new.do("/delete", "Delete")
    assert len(made) == 4
