"""What each link can reach and reveal, replacing one, and the poll."""

import pytest

from tests.support.client import ANNAS_BIG, Client, Table, on_both_databases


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
    table.do("/more", "Cyril")
    group = table.do("/group", name="Fridays")
    table.get("/replace-link").form("Replace").send(follow_redirects=False)
    group.follow("Shut someone out").form("Shut someone out").send(follow_redirects=False)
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
    form = table.client.get(f"{group.path}/replace-link").form("Shut someone out")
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
