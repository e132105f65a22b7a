"""Make the README's pictures in docs/, by playing a few rounds in a real browser.

Run it from the project's root, with the test extra installed: `python -m tools.screenshots`.
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from companion.settings import Settings
from run import system_browser
from tests.support.servers import Server

DOCS = Path(__file__).parent.parent / "docs"
SMALL: ViewportSize = {"width": 360, "height": 640}
LARGE: ViewportSize = {"width": 390, "height": 844}
TABLET: ViewportSize = {"width": 1024, "height": 768}
GAP = 16
NAMES = ("Anna", "Béla", "Cyril", "Dóra")


def settled(page: Page) -> None:
    page.wait_for_timeout(700)
    page.wait_for_selector("html:not([data-busy])", state="attached")


def tap(page: Page, **choices: str) -> None:
    for name, value in choices.items():
        page.click(f'[name="{name}"][value="{value}"]')
        page.wait_for_timeout(350)  # Any sooner, and the next would be half of a double tap.


def tally(page: Page, leaf_ober: str, acorn_ober: str, *hearts: int) -> None:
    tap(page, leaf_ober=leaf_ober, acorn_ober=acorn_ober)
    for count in hearts:
        page.click(f'[data-count="{count}"]')
        page.wait_for_timeout(150)
    settled(page)


def save(page: Page) -> None:
    page.click("#save")
    settled(page)


def started(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport=SMALL, base_url=url, reduced_motion="reduce")
    page.goto("/new")
    for number, name in enumerate(NAMES, 1):
        page.fill(f"[name=name-{number}]", name)
    page.click("#terms summary")
    page.select_option("[name=dealer]", "4")
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/s/*")
    return page


def first_round(page: Page) -> list[bytes]:
    shots = [page.screenshot()]
    tally(page, "p4", "p2", 0, 2)
    shots.append(page.screenshot())
    page.click('[data-count="6"]')
    settled(page)
    shots.append(page.screenshot())
    save(page)
    return [*shots, page.screenshot()]


def screens(page: Page) -> list[bytes]:
    session = page.url
    page.emulate_media(color_scheme="dark")
    for answers in (("p2", "p4", 3, 0, 5), ("p1", "p3", 1, 4, 0), ("p4", "p2", 0, 2, 6)):
        tally(page, *answers)
        save(page)
    shots = [page.screenshot()]

    page.emulate_media(color_scheme="light")
    page.goto(f"{session}?by=cards")
    for card in ("HK", "B7", "H7", "H8", "HO", "HA"):
        tap(page, card=card)
    settled(page)
    shots.append(page.screenshot())

    for path in ("sheet", "summary"):
        page.goto(f"/s/sample/{path}")
        settled(page)
        shots.append(page.screenshot())
    return shots


def larger_screens(page: Page) -> list[bytes]:
    for answers in (("p2", "p4", 3, 0, 5), ("p1", "p3", 1, 4, 0)):
        tally(page, *answers)
        save(page)
    page.set_viewport_size(TABLET)
    settled(page)
    tablet = page.screenshot()
    page.set_viewport_size(LARGE)
    page.goto(f"{page.url}/scoreboard")
    settled(page)
    return [page.screenshot(), tablet]


def a_week(page: Page) -> list[bytes]:
    session = page.url
    page.goto(f"{session}/rate")
    page.fill("[name=chip_value]", "0.05")
    page.get_by_role("button", name="Save").click()
    settled(page)
    page.goto(session)
    tally(page, "p4", "p2", 1, 3, 2)
    save(page)
    for selector in (
        "#latest a",
        ".dock .primary",
        "#badge-p1-hearts",
        '[data-count="0"]',
        ".pick[value=p3]",
    ):
        page.click(selector)
        settled(page)
    fixing = page.screenshot()
    page.click("#fix")
    settled(page)
    page.goto(f"{session}/summary")
    page.get_by_role("button", name="End the evening").click()
    settled(page)
    ended = page.screenshot()
    page.goto("/")
    settled(page)
    home = page.screenshot()
    page.goto("/new")
    for name in NAMES:
        page.get_by_role("button", name=name).click()
    page.check("[name=stake][value='EUR 0.05']")
    settled(page)
    return [home, page.screenshot(), fixing, ended]


PICTURES = (first_round, screens, larger_screens, a_week)


def side_by_side(browser: Browser, shots: list[bytes], name: str) -> None:
    images = [
        f'<img style="border-radius:14px" src="data:image/png;base64,{data.decode()}">'
        for data in map(base64.b64encode, shots)
    ]
    sheet = browser.new_page()
    row = f"padding:{GAP}px;display:inline-flex;align-items:center;gap:{GAP}px;background:#cfc8b6"
    sheet.set_content(f'<div style="{row}">{"".join(images)}</div>')
    sheet.locator("div").screenshot(path=DOCS / name)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Settings(Path(folder) / "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=system_browser(), args=["--disable-background-networking"]
        )
        for pictures in PICTURES:
            name = pictures.__name__.replace("_", "-")
            side_by_side(browser, pictures(started(browser, server.url)), f"{name}.png")


if __name__ == "__main__":
    main()
