"""Make docs/screens.png, the README's picture, by playing a few rounds in a real browser.

Run it from the project's root, with the test extra installed: `python -m tools.screenshots`.
"""

import base64
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from companion.settings import Settings
from run import system_browser
from tests.support.servers import Server

PICTURE = Path(__file__).parent.parent / "docs" / "screens.png"
WIDTH, HEIGHT, GAP = 360, 740, 16
NAMES = ("Anna", "Béla", "Cyril", "Dóra")


def settled(page: Page) -> None:
    page.wait_for_timeout(700)
    page.wait_for_selector("html:not([data-busy])", state="attached")


def tap(page: Page, **choices: str) -> None:
    for name, value in choices.items():
        page.click(f'[name="{name}"][value="{value}"]')


def tally(page: Page, leaf_ober: str, acorn_ober: str, *hearts: int) -> None:
    tap(page, leaf_ober=leaf_ober, acorn_ober=acorn_ober)
    for count in hearts:
        page.click(f'[data-count="{count}"]')
    settled(page)


def save(page: Page) -> None:
    page.click("#save")
    settled(page)


def screens(browser: Browser, url: str) -> list[bytes]:
    page = browser.new_page(
        viewport={"width": WIDTH, "height": HEIGHT}, color_scheme="dark", base_url=url
    )
    page.goto("/")
    for number, name in enumerate(NAMES, 1):
        page.fill(f"[name=name-{number}]", name)
    page.select_option("[name=dealer]", "4")
    page.get_by_role("button", name="Start").click()
    page.wait_for_url("**/s/*")
    session = page.url

    tally(page, "p2", "p4", 3, 0, 5)
    save(page)
    tap(page, contract="small", bidder="p4", made="True")
    save(page)
    tally(page, "p1", "p3", 1, 4, 0)
    save(page)
    tally(page, "p4", "p2", 0, 2, 6)
    shots = [page.screenshot()]
    save(page)

    page.click("#latest a")
    settled(page)
    shots.append(page.screenshot())

    page.goto(f"{session}?by=cards")
    for card in ("HK", "B7", "H7", "H8", "HO", "HA"):
        tap(page, card=card)
    settled(page)
    shots.append(page.screenshot())

    page.emulate_media(color_scheme="light")
    page.goto("/s/sample/summary")
    page.locator("#payments").evaluate("panel => scrollTo(0, panel.offsetTop - 8)")
    shots.append(page.screenshot())
    page.close()
    return shots


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Settings(Path(folder) / "data")) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=system_browser(), args=["--disable-background-networking"]
        )
        images = [
            f'<img style="border-radius:14px" src="data:image/png;base64,{data.decode()}">'
            for data in map(base64.b64encode, screens(browser, server.url))
        ]
        size = {"width": len(images) * (WIDTH + GAP) + GAP, "height": HEIGHT + 2 * GAP}
        sheet = browser.new_page(viewport=size)
        layout = f"margin:{GAP}px;display:flex;gap:{GAP}px;background:#cfc8b6"
        sheet.set_content(f'<body style="{layout}">{"".join(images)}')
        sheet.screenshot(path=PICTURE)


if __name__ == "__main__":
    main()
