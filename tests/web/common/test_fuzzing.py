"""Whatever a form or a query string holds, the answer is a page or a refusal."""

import re
from urllib.parse import urlencode

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.support.client import Form
from tests.support.records import CONTRACTS
from tests.web.rich import filled, ids_of, rich_session, routes

ODD = ["", " ", "0", "1", "3", "-1", "1.5", "1,000", "1e9", "NaN", "٣", "²", "9" * 5000, "\x00"]
OURS = ["p1", "p4", "p5", "p9", "HA", "pass", "True", "yes", "big", "lorum", "foul", "EUR", "anna"]
VALUES = st.sampled_from(ODD + OURS) | st.text(max_size=8)
PARAMETERS = "by step held who back payer payee account role year lang as seat-0 seat-3"
BUTTONS = "confirm edit seen turn key card winner passer value announced play choice next upheld"
LAST = ("/delete", "/replace-link", "/invite")  # These would take the link away.
STAY = {"follow_redirects": False}


def fuzz(examples):
    """Run a test at once, with `examples` under the quick profile and more under a longer one."""

    def run(test):
        count = examples * settings.default.max_examples // 50
        chosen = settings(max_examples=count, suppress_health_check=list(HealthCheck))
        chosen(given(st.data())(test))()

    return run


def stray(names):
    return st.dictionaries(st.sampled_from(names.split()), VALUES, max_size=3)


def spoil(data, form):
    """Mostly values that the form offers, so that what lies behind its first checks is reached."""
    names = [name for name in form.choices if name not in ("csrf_token", "key", "seen", "turn")]
    for name in data.draw(st.lists(st.sampled_from(names), max_size=6)) if names else ():
        offered = st.sampled_from(form.choices[name] or list("012348"))
        form.fill({name: data.draw(offered | offered | VALUES | st.lists(offered, max_size=3))})
    for name, value in data.draw(st.just({}) | stray(BUTTONS)).items():
        form.values[name] = value
    return form


def addresses(app, rich):
    ids = ids_of(rich.table)
    linked = [(m, rich.table.path + filled(route, ids)) for m, route in routes(app, "/s")]
    linked += [(method, rich.group + route) for method, route in routes(app, "/g")]
    unlinked = [
        ("GET", "/calculator"),
        *((m, u) for m in ("GET", "POST") for u in ("/new", "/import")),
    ]
    return unlinked + [(m, url) for m, url in linked if m == "GET" or not url.endswith(LAST)]


@pytest.mark.parametrize("game", ["slovak", pytest.param("hungarian", marks=pytest.mark.thorough)])
def test_every_form_and_query_string(app, client, game):
    rich = rich_session(client, game)
    every = addresses(app, rich)
    pages = [url for method, url in every if method == "GET" and not url.endswith(LAST)]
    pages += [f"{rich.table.path}?by=tally", f"{rich.table.path}/pay?payer=p1&payee=p2"]

    # The forms are read once: the session changes under them, and they must cope with that too.
    forms = {}
    for url in pages:
        page = client.get(url)
        for form, button in page.buttons() if page.response.mimetype == "text/html" else ():
            forms.setdefault(Form(page, form, button).url, (page, form, button))

    @fuzz(3)
    def every_form(data):
        rich.table.post("/reopen", **STAY)
        for found in forms.values():
            form = spoil(data, Form(*found))
            for stamp in ("key", "seen", "turn"):
                form.values.poplist(stamp)
            page = form.send(**STAY)
            assert page.status < 500
            if re.search(r'<button[^>]* name="confirm"', page.response.text):
                assert page.press(f"confirm={rich.table.evening.log[-1].seq}").status < 500

    @fuzz(2)
    def every_address(data):
        for method, url in every:
            url += "?" + urlencode(data.draw(stray(PARAMETERS)))
            fields = data.draw(stray(BUTTONS))
            page = client.get(url) if method == "GET" else client.post(url, fields, **STAY)
            assert page.status < 500

    for below in ("", "/sheet", "/summary", "/history", "/record.json", "/sheet.csv"):
        assert rich.table.get(below).status == 200


def test_the_form_of_every_contract(client):
    setup = client.get("/calculator")
    rules = {"lorum_play_on": "True", "all_bad": ["no_tricks", "no_hearts", "first_last"]}
    games = [{"game": "slovak", "people": 3}]
    games += [{"game": "hungarian", "as": key, **rules} for key in CONTRACTS["hungarian"]]
    pages = [setup.press("Enter the result", game) for game in games]

    @fuzz(8)
    def every_contract(data):
        for page in pages:
            assert spoil(data, page.form("Calculate")).send().status in (200, 422)
