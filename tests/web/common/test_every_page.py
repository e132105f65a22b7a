"""Crawling: every link leads to a page, and what people typed stays text on it."""

import re
from pathlib import Path

import pytest

from tests.web.rich import MARKUP, NOTE, PAY_NOTE, rich_session

RECORDS = sorted(
    path
    for path in (Path(__file__).parents[2] / "examples").glob("*.json")
    if not path.name.endswith(".expected.json")
)


def check_markup(page):
    html = page.response.text
    assert not [typed for typed in (MARKUP, NOTE, PAY_NOTE) if typed in html], page.url
    assert "&amp;lt;" not in html, f"{page.url} escapes twice"
    assert not re.search(r"<script>|<style|<[^<>&]* (style|on[a-z]+|hx-on[^=]*)=", html), page.url
    shown = re.sub(r"data-(served|words)='[^']*'", "", html)  # A script fills in these blanks.
    assert not re.search(r"\bNone\b|%\(\w+\)s", shown), page.url


def crawl(client, start, wanted):
    """The addresses reached."""
    seen, waiting = {start}, [start]
    while waiting:
        page = client.get(waiting.pop())
        # The style sheet hides this link until there is a bid.
        expected = 422 if page.said.startswith("Tap the big or small") else 200
        assert page.status == expected, f"{page.url}: {page.said}"
        if page.response.mimetype == "text/html":
            check_markup(page)
            fresh = [url for url in dict.fromkeys(page.links()) if url not in seen and wanted(url)]
            seen.update(fresh)
            waiting += fresh
    return seen


@pytest.mark.parametrize("game", ["slovak", "hungarian"])
def test_every_page_of_a_rich_session(client, game):
    rich = rich_session(client, game)
    table = rich.table
    seen = crawl(client, table.path, lambda url: "lang=" not in url and "/sample" not in url)
    assert {rich.group + "/merge", f"{table.path}{table.round(2)}/replay", "/calculator"} <= seen
    assert table.get("/scoreboard").texts(".tile .who")[1:3] == ["B&amp;B", "<b>Cy</b> (you)"]

    for page in (
        table.do(table.round(1) + "/correct", "Void"),
        table.get("/people/p1/rename").press(name=MARKUP),
        table.get("/adjust").press(p1=MARKUP, reason=NOTE),
        table.close(),
    ):
        check_markup(page)
    watched = table.watched()
    crawl(watched.client, watched.path, lambda url: url.startswith(watched.path) and "?" not in url)
    for code in ("sk", "hu", "de"):
        for below in ("/sheet", "/summary", "/history", table.round(2)):
            check_markup(table.get(f"{below}?lang={code}"))


@pytest.mark.thorough
@pytest.mark.parametrize("record", RECORDS, ids=lambda path: path.stem)
def test_every_page_of_an_example(client, record):
    table = client.table_from(record.read_bytes())
    # The forms of a round or a player are much alike, so the richest stands for them below.
    alike = re.compile(r"lang=|step=|/(rounds|people)/\w+/(?!replay)")
    seen = crawl(client, table.path, lambda url: table.path in url and not alike.search(url))
    assert table.path + table.round(1) in seen

    kinds = {
        (round_.contract, round_.tally is None, round_.plays is None, bool(round_.foul)): entry_id
        for entry_id, round_, _ in table.evening.rounds()
    }
    for entry_id in kinds.values():
        page = table.get(f"/rounds/{entry_id}/correct").press("Show")
        assert page.said == "That would change nothing.", table.evening.slots[entry_id].entry
