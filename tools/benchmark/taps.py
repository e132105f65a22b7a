"""How soon a tap shows, on a slow phone with a slow signal."""

from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import CDPSession, Page, sync_playwright

from run import system_browser
from tools.benchmark import games
from tools.benchmark.browser import WrongAnswer
from tools.benchmark.report import Row
from tools.benchmark.servers import lorum

LATENCY_MS, SLOWDOWN, ROUNDS, MOST_MS = 600, 4, 9, 100
PRESS_MS = 80
# From the finger's lifting to the first moment after the next frame is painted.
_TIMER = """addEventListener("click", ({ timeStamp }) => {
  window.shown = new Promise((resolve) => requestAnimationFrame(() =>
    setTimeout(() => resolve([performance.now() - timeStamp, document.body.innerText]))));
}, true)"""


def _tap(page: Page, devtools: CDPSession, selector: str, then: str = "") -> float:
    box = page.locator(selector).bounding_box() or {"x": 0, "y": 0}
    page.wait_for_timeout(100)
    page.evaluate("window.shown = null")
    finger = {"x": box["x"] + 20, "y": box["y"] + 20}
    for kind, points in (("touchStart", [finger]), ("touchEnd", [])):
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(PRESS_MS)
    page.wait_for_timeout(2 * MOST_MS)
    took, text = page.wait_for_function("window.shown").json_value()
    if then not in text:
        raise WrongAnswer(f"No {then!r} in {text}")
    return float(took)


def measure(folder: Path) -> Iterator[Row]:
    [path] = games.stored(folder / "lorum", games.USUAL_ROUNDS)
    previews, payouts = [], []
    with lorum(folder / "lorum") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=system_browser(), args=["--disable-background-networking"]
        )
        page = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        page.add_init_script(_TIMER)
        page.goto(f"http://127.0.0.1:{server.port}{path}")
        devtools = page.context.new_cdp_session(page)
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        devtools.send("Network.enable")
        devtools.send("Network.emulateNetworkConditions", {"latency": LATENCY_MS, **unlimited})
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        for _ in range(ROUNDS):
            for selector in (".pick[value=p2]", ".pick[value=p4]", *['[data-count="3"]'] * 2):
                _tap(page, devtools, selector)
            previews.append(_tap(page, devtools, '[data-count="1"]', then="Nobody is clean"))
            payouts.append(_tap(page, devtools, "#save", then="pays 11"))
    for what, times in (
        ("The preview after the last answer", previews),
        ("The payout after Save", payouts),
    ):
        yield Row(
            f"{what}, with {LATENCY_MS} ms of latency and a processor {SLOWDOWN}× slower",
            f"{median(times):.0f} ms, at worst {max(times):.0f}",
            f"at most {MOST_MS} ms",
            median(times) <= MOST_MS,
        )
