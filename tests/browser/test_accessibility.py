"""Every screen, for every eye and name; and the keyboard alone.

For a part of the walk: `WALK_SCREEN="card pad" pytest --thorough -k slovak_play`, and
`WALK_LANGUAGES=de,hu`.
"""

import os
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from companion.web.app import build_app
from companion.wording.languages import LANGUAGES
from tests.support.client import Client
from tests.support.eyes import NAMES, VIEWS, axe_faults, faults_of, layout_faults, show_as, unfold
from tests.web.languages import Interpreter
from tests.web.screens import TOURS

SCREEN = os.environ.get("WALK_SCREEN", "")
SPOKEN = os.environ.get("WALK_LANGUAGES", ",".join(LANGUAGES)).split(",")


@pytest.fixture
def client(own_server):
    """It shares the server's database, so the server answers the polls of its pages."""
    app = build_app(own_server.settings)
    app.testing = True
    yield Client(app)
    app.extensions["evenings"].engine.dispose()


def draw(phone, url, response):
    """Give the browser the very answer that the client got, be it to a form."""
    headers = {**response.headers, "handed-over": "yes"}
    answer = {"status": response.status_code, "headers": headers, "body": response.data}
    phone.page.route("**/*", lambda route: route.fulfill(**answer), times=1)
    assert "handed-over" in phone.page.goto(url).headers
    unfold(phone.page)


def walk(phone, client, tour):
    """Each fault, with its screen and language. Axe takes the languages in turn."""
    interpreter, views = Interpreter(client.app), list(VIEWS)
    for number, (name, page) in enumerate(tour(client)):
        if SCREEN not in name:
            continue
        for language in SPOKEN:
            draw(phone, page.url, interpreter.answer(page, language))
            views.reverse()  # Begin at the size that the window has.
            faults = layout_faults(phone.page, views)
            if language == SPOKEN[number % len(SPOKEN)]:
                show_as(phone.page, "phone")
                faults += axe_faults(phone.page)
            yield from ((name, language, fault) for fault in faults)
        phone.page.goto("about:blank")  # It would follow the tour's next steps.


@pytest.mark.thorough
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_can_be_read_and_tapped(new_phone, own_server, client, tour):
    # A page that is handed to the browser may load its files from loopback only if it is secure.
    # A service worker would fetch the page anew.
    phone = new_phone(own_server, secure=True, service_workers="block")
    found = defaultdict(dict)
    for screen, language, fault in walk(phone, client, tour):
        found[fault.kind, fault.where].setdefault(screen, f"{language}, {fault}")
    lines = [f"{next(iter(seen.values()))} [{'; '.join(seen)}]" for seen in found.values()]
    if lines:
        pytest.fail("\n".join(lines), pytrace=False)


def test_what_scripts_draw_can_be_read_and_tapped(phone):
    phone.start(NAMES[:4]).regular("p2", "p4", 3, 0, 5)
    phone.settle()
    assert faults_of(phone.page) == []
    phone.context.set_offline(True)
    phone.tap("#save")
    phone.shows("#toast", "No connection")
    assert faults_of(phone.page) == []


def test_a_round_is_entered_and_undone_by_keyboard_alone(anna):
    keys = anna.page.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            keys.press(key)
            if anna(f"{selector}:focus").count():
                return
        raise AssertionError(f"{selector} is never reached")

    tab_to("[name=contract]")
    keys.press("ArrowRight")
    anna.settle()
    expect(anna("[name=contract]:checked")).to_be_focused()
    keys.press("ArrowLeft")
    anna.settle()
    tab_to("[name=leaf_ober]")
    keys.press("ArrowRight")
    tab_to("[name=acorn_ober]")
    for _ in range(3):
        keys.press("ArrowRight")
    for player, hearts in [("p1", "3"), ("p2", "0"), ("p3", "5")]:
        tab_to(f"[name=hearts-{player}]")
        keys.type(hearts)
    tab_to("#save")
    keys.press("Enter")
    anna.shows("#announcer[aria-live]", "Anna -3, Béla -8, Cyril -5, Dóra -4, Pot 20")
    expect(anna("#save")).to_be_focused()

    tab_to("#undo button", "Shift+Tab")
    keys.press("Enter")
    anna.shows("#announcer[aria-live]", "Anna 0, Béla 0, Cyril 0, Dóra 0, Pot 0")
    expect(anna("#redo button")).to_be_focused()
