"""Home's "Open a link", with links as people paste them."""

from urllib.parse import quote, urlsplit

import pytest

from companion.web.start.pasted import Pasted, link_in
from tests.support.client import Client

TOKEN = "Ab3_dEf-hIjKlMn0pQrStUv_"
LINK = f"https://lorum.example/s/{TOKEN}"


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        f"  {LINK}\n",
        f"Poď hrať: {LINK}. Čakáme!",
        f"({LINK}),",
        f"<{LINK}>",
        f"_{LINK}_",
        f"„{LINK}“",
        f"{LINK}-hez csatlakozz",
        f"\u200e{LINK[:-9]}\u200b{LINK[-9:]}",
        f"{LINK[:-9]}\r\n{LINK[-9:]}",
        f"{LINK}/sheet?lang=de#end",
        f"192.168.1.7:8000/s/{TOKEN}",
        f"http://club.example/s/games/lorum/s/{TOKEN}",
        f"See https://pub.example/s/menu and {LINK}",
        f"https://chat.example/out?u={quote(LINK, safe='')}&h=1",
    ],
)
def test_a_link_is_found_in_what_surrounds_it(text):
    assert link_in(text) == Pasted("session", TOKEN)


def paste(app, text):
    """On a phone that has seen nothing yet."""
    return Client(app).get("/more").follow("Open a link").press("Open", link=text)


def test_each_kind_of_link_opens_on_this_server(app, client, table):
    group = table.do("/group", name="Thursdays")
    book = client.get("/rulebook").follow("Lóra to 100")
    for url in (table.path, table.watched().path, group.path, book.url):
        page = paste(app, f"Here: https://other-name.example/lorum{url}.")
        assert (page.status, page.url) == (200, url)
        assert not urlsplit(page.response.history[0].location).netloc
    table.close()
    for path in (table.path, "/s/sample"):
        assert paste(app, path).path == f"{path}/summary"


def test_a_link_that_leads_nowhere_comes_back_as_typed_with_the_cause(app, client, table):
    book = client.get("/rulebook").follow("Lóra to 100").url
    table.do("/replace-link", "Replace")
    for text, cause in {
        "": "holds no whole link",
        "https://elsewhere.example/": "holds no whole link",
        LINK[:-3]: "holds no whole link",
        LINK: "leads nowhere here",
        LINK.replace("/s/", "/g/"): "leads nowhere here",
        f"Try {table.path}": "has been replaced",
        book[:-20]: "is cut short",
    }.items():
        page = paste(app, text)
        assert (page.status, page.path) == (422, "/open")
        assert cause in page.said
        assert page.form("Open").values["link"] == text
