"""Every screen, for axe, for large text and for long names; and the keyboard alone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.records import EXAMPLES

LONG_NAMES = [f"{first}{'w' * 11} {'M' * 11}" for first in "ABCDEFG"] + ["W" * 24]
SERIOUS = """async (rules) => {
  const options = { resultTypes: ["violations"], runOnly: rules ?? undefined, preload: false };
  const { violations } = await axe.run(options);
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`);
}"""


def without_a_session(phone):
    for path in ("/", "/import", "/rules/hungarian", "/s/sample/summary", "/s/nowhere"):
        phone.page.goto(path)
        yield path
    phone.page.goto("/calculator")
    yield "calculator"
    phone.press("Enter the result")
    phone.fill(contract="big", bidder="p1", made=True)
    phone.press("Calculate")
    yield "calculated"


def slovak_play(phone):
    phone.start(LONG_NAMES, stack=100)
    yield "play"
    for path in ("/calls", "/dealer", "/foul", "/people", "/people/join", "/people/p1/leave"):
        phone.go(path)
        yield path
    phone.go("?by=tricks").pick(cards="LO", winner="p2")
    phone.settle()
    yield "tricks"
    phone.pick(back=1)
    phone.settle()
    phone.go("?by=cards").each("card", "HK B7 H7 H8 HO HA")
    phone.settle()
    yield "infraction"
    phone.pick(choice="foul")
    phone.settle()
    phone.go().pick(contract="big", bidder="p2")
    phone.settle()
    yield "bid"
    phone.follow("Judge a claim")
    yield "claim"
    for path in ("/scoreboard", "/table", "/invite", "/adjust", "/house-rules", "/delete"):
        phone.go(path)
        yield path
    phone.open_round(1)
    phone.follow("Replay")
    yield "replay"


def slovak_afterwards(phone):
    phone.start(LONG_NAMES, chip_value="0,05", currency="EUR").regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.open_round(1)
    yield "round"
    phone.follow("Correct")
    yield "correction"
    phone.fill(acorn_ober="p1")
    phone.press("Show what changes")
    yield "what changes"
    phone.open_round(1)
    phone.follow("Challenge")
    phone.fill(player="p4", note="Not my Ober", acorn_ober="p1")
    phone.press("Challenge")
    yield "challenge"
    for path in ("/sheet", "/people/p1", "/history", "/rules"):
        phone.go(path)
        yield path
    phone.go("/summary").press("Share the pot and close")
    phone.page.get_by_text("As a table").click()
    yield "summary"
    phone.follow("Paid in part")
    yield "payment"
    phone.go()
    yield "closed"
    phone.go("/group").fill(name=LONG_NAMES[-1])
    phone.press("Save")
    yield "group"
    phone.follow("The group's link")
    yield "group's link"
    phone.page.go_back()
    with phone.page.expect_navigation():
        phone(".ranking a").first.click()
    yield "member"


def hungarian_play(phone):
    phone.start(LONG_NAMES, "hungarian", list="full", settlement="kassza")
    phone.go("/lead")
    yield "lead"
    phone.go("/schedule")
    yield "schedule"
    for contract, way in [("red_king", ""), ("all_bad", ""), ("train", "total"), ("lorum", "")]:
        with phone.go("/schedule").page.expect_navigation():
            phone(f'[name=next][value="{contract}:0"]').click()
        phone.go(f"?by={way}")
        yield contract
    phone.go("?by=cards").each("card", "H9 HX L9")
    phone.settle()
    yield "layout"
    phone.upload(EXAMPLES / "hungarian-every-contract.json")
    yield "sheet"
    phone.go("/summary")
    yield "summary"


def faults_of(phone):
    page = phone.page
    found = [f"light: {each}" for each in page.evaluate(SERIOUS, None)]
    # Only colours differ in the dark.
    page.emulate_media(color_scheme="dark")
    found += [
        f"dark: {each}" for each in page.evaluate(SERIOUS, ["color-contrast", "link-in-text-block"])
    ]
    page.emulate_media(color_scheme="light")
    for size in ("200%", "100%"):
        page.evaluate("(size) => { document.documentElement.style.fontSize = size }", size)
        if across := phone.overflow()[0]:
            found.append(f"{across} px too wide with text at {size}")
    return found


@pytest.mark.thorough
@pytest.mark.parametrize(
    "tour", [without_a_session, slovak_play, slovak_afterwards, hungarian_play]
)
def test_every_screen_passes_axe_and_fits_across_with_long_names_and_large_text(phone, tour):
    axe, found = Axe().axe_script, {}
    for screen in tour(phone):
        phone.page.evaluate(f"() => {{ {axe} }}")
        if faults := faults_of(phone):
            found[screen] = faults
    assert found == {}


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
