"""Every screen, for axe, for large text and for long names; and the keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.web.app import build_app
from tests.support.client import Client
from tests.web.screens import LONG_NAMES, TOURS

VIOLATIONS = """async (rules) => {
  const options = { resultTypes: ["violations"], runOnly: rules ?? undefined, preload: false };
  const { violations } = await axe.run(options);
  return violations
    .map(({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
}"""
STICKING_OUT = """(width) => [...document.querySelectorAll("#page *")]
  .filter((each) => !each.closest(".sideways, svg") && each.getBoundingClientRect().right > width)
  .map((each) => each.outerHTML.slice(0, 80))[0]"""
COLOUR_RULES = ["color-contrast", "link-in-text-block"]  # Nothing else differs in the dark.


@pytest.fixture
def client(own_server):
    """It shares the server's database, so the server answers the polls of its pages."""
    app = build_app(own_server.settings)
    app.testing = True
    yield Client(app)
    app.extensions["evenings"].engine.dispose()


def draw(phone, page):
    """Give the browser the very answer that the client got, be it to a form."""
    headers = {**page.response.headers, "handed-over": "yes"}
    answer = {"status": page.status, "headers": headers}
    phone.page.route(
        "**/*", lambda route: route.fulfill(body=page.response.data, **answer), times=1
    )
    assert "handed-over" in phone.page.goto(page.url).headers


def faults_of(phone):
    page = phone.page
    page.evaluate(f"() => {{ {Axe().axe_script} }}")
    page.evaluate("() => document.querySelectorAll('details').forEach((each) => each.open = true)")
    found = [f"light: {each}" for each in page.evaluate(VIOLATIONS, None)]
    page.emulate_media(color_scheme="dark")
    found += [f"dark: {each}" for each in page.evaluate(VIOLATIONS, COLOUR_RULES)]
    page.emulate_media(color_scheme="light")
    for size in ("200%", "100%"):
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)
        if across := phone.overflow()[0]:
            culprit = page.evaluate(STICKING_OUT, page.viewport_size["width"])
            found.append(f"{across} px too wide with text at {size}: {culprit}")
    return found


@pytest.mark.thorough
@pytest.mark.parametrize("tour", TOURS)
def test_every_screen_passes_axe_and_fits_across_with_long_names_and_large_text(
    new_phone, own_server, client, tour
):
    # A page that is handed to the browser may load its files from loopback only if it is secure.
    # A service worker would fetch the page anew.
    phone, found = new_phone(own_server, secure=True, service_workers="block"), []
    for name, page in tour(client):
        draw(phone, page)
        found += [f"{name}, {fault}" for fault in faults_of(phone)]
        phone.page.goto("about:blank")  # It would follow the tour's next steps.
    assert not found, "\n".join(found)


def test_what_scripts_draw_passes_axe_and_fits_across(phone):
    phone.start(LONG_NAMES).regular("p2", "p4", 3, 0, 5)
    phone.settle()
    assert faults_of(phone) == []
    phone.context.set_offline(True)
    phone.tap("#save")
    phone.shows("#toast", "No connection")
    assert faults_of(phone) == []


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
