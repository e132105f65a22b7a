"""A group's read-only link, and the poll that both of its links make."""

from urllib.parse import urlsplit

from tests.support.client import ANNAS_BIG, Client, on_both_databases
from tests.web.clubs import Club, rows


def test_its_pages_offer_nothing_that_it_cannot_do(client):
    club = Club(client)
    club.past("slovak", ("2024-01-01", {"Anna": 1, "Béla": -1}))
    club.table(ANNAS_BIG, chip_value="1.00")
    club.get().press("Mark as paid")
    reader, path = club.read_only()
    waiting, seen = [path], {path}
    while waiting:
        page = reader.get(waiting.pop())
        assert page.status == 200, page.url
        if page.response.mimetype == "text/html":
            assert page.response.text.count("<form") == page.response.text.count('"dialog"')
            new = {link for link in page.links() if link.startswith(path)} - seen
            waiting += new
            seen |= new
    assert len(seen) > 10
    own = reader.start().get("/group")
    assert path[3:] not in own.response.text
    assert own.press(link=path).said == "That is not the link of a group."
    assert rows(reader.get(path)) == rows(club.get()) != []


def test_it_is_made_once_listed_on_home_and_replaced(client):
    club = Club(client)
    theirs = Client(client.app).get(f"{club.path}/invite?role=read")
    reader, path = club.read_only()
    shown = theirs.press("Make")
    assert urlsplit(shown.texts("textarea")[0]).path == path
    for phone in (reader, client):
        phone.get(path)
    assert reader.get("/").follow("Fridays Standings · read-only").path == path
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
    table = club.table(ANNAS_BIG, chip_value="1.00")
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
    monkeypatch.setattr(club.groups, "load", None)
    assert club.get("/version").text == stamps[-1]
