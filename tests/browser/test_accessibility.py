"""Every screen, for every eye and name; and the keyboard alone.

For a part of the walk: `WALK_SCREEN="card pad" pytest --thorough -k slovak_play`, and
`WALK_LANGUAGES=de,hu`.
"""

import os
from collections import defaultdict

import pytest
from playwright.sync_api import expect

from companion.settings import Settings
from companion.web.app import build_app
from tests.support.client import Client
from tests.support.eyes import NAMES, SPOKEN, VIEWS, axe_faults, faults_of, layout_faults, unfold
from tests.support.phone import Phone
from tests.support.projector import Projector
from tests.web.screens import TOURS

SCREEN = os.environ.get("WALK_SCREEN", "")
# A page whose polls were answered would follow the tour's next steps.
STILL = "window.fetch = () => new Promise(() => {})"
# axe takes most of the time, so it skips a screen that is made only of parts that it has seen.
PARTS = """() => {
  const kind = (each) => [each.localName, each.classList, each.getAttributeNames()].join(" ");
  const inWhat = (each) => `${kind(each.parentElement)} > ${kind(each)} ${!each.textContent}`;
  return [...document.body.querySelectorAll("*")].map(inWhat).join("\\n");
}"""
_audited = set()


@pytest.fixture
def client(tmp_path):
    app = build_app(Settings(tmp_path / "data"))
    app.testing = True
    yield Client(app)
    app.extensions["evenings"].engine.dispose()


def walk(tab, projector, screens):
    """Each fault, with its screen and language."""
    views = list(VIEWS)
    for name, page in screens:
        for language in SPOKEN if SCREEN in name else ():
            projector.show(tab, page, language)
            unfold(tab)
            views.reverse()  # Begin at the size that the window has.
            faults = layout_faults(tab, views)
            if fresh := set(tab.evaluate(PARTS).split("\n")) - _audited:
                faults += axe_faults(tab)
                _audited.update(fresh)
            yield from ((name, language, fault) for fault in faults)


@pytest.mark.thorough
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_can_be_read_and_tapped(browser, client, tour):
    found = defaultdict(dict)
    with Projector(client.app).serving() as projector:
        # A service worker would fetch the page anew.
        phone = Phone(browser, projector.url, service_workers="block")
        with phone.context:
            phone.context.add_init_script(STILL)
            for screen, language, fault in walk(phone.page, projector, tour(client)):
                found[fault.kind, fault.where].setdefault(screen, f"{language}, {fault}")
    lines = [f"{next(iter(seen.values()))} [{'; '.join(seen)}]" for seen in found.values()]
    if lines or phone.faults:
        pytest.fail("\n".join(lines + phone.faults), pytrace=False)


@pytest.mark.thorough
def test_what_scripts_draw_can_be_read_and_tapped(phone):
    phone.start(NAMES[:4]).regular("p2", "p4", 3, 0, 5)
    phone.settle()
    assert faults_of(phone.page) == []
    phone.context.set_offline(True)
    phone.tap("#save")
    phone.shows("#latest", "Rounds not stored yet: 1")
    assert faults_of(phone.page) == []


def test_a_round_is_entered_and_undone_by_keyboard_alone(anna):
    keys = anna.page.keyboard

    def tab_to(selector, key="Tab"):
        for _ in range(40):
            keys.press(key)
            if anna(f"{selector}:focus").count():
                return
        raise AssertionError(f"{selector} is never reached")

    for control in ("[name=leaf_ober][value=p2]", "[name=acorn_ober][value=p4]"):
        tab_to(control)
        keys.press("Enter")
    keys.type("305")
    tab_to("#save")
    keys.press("Enter")
    anna.shows("#announcer[aria-live]", "Anna -3, Béla -8, Cyril -5, Dóra -4, Pot 20")
    anna.settle()
    expect(anna("main :focus")).to_have_count(1)

    tab_to("#undo button", "Shift+Tab")
    keys.press("Enter")
    anna.shows("#announcer[aria-live]", "Anna 0, Béla 0, Cyril 0, Dóra 0, Pot 0")
    expect(anna("#undoing :focus")).to_have_count(1)
