"""A phone at the table: a browser context of its own, and the taps that players make."""

import json
import os
import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.records import PLAYERS

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 30_000))
# The browser and htmx log every request that is refused or cut off, and tests cause those.
_FAILED_REQUEST = re.compile(
    r"Failed to load resource|htmx:(sendError|sendAbort|afterRequest|timeout)\b"
)

# A person pauses between taps. This moves the clock of the taps on instead of waiting, so that
# neither a quick machine nor a slow one decides what is a double tap.
_FINGER = """if (location.host) {
  addEventListener("pointerdown", () => {
    const { finger = Date.now(), gap = 60000 } = sessionStorage;
    sessionStorage.finger = Number(finger) + Number(gap);
    delete sessionStorage.gap;
  }, true);
  const get = () => sessionStorage.finger - Date.now() + performance.now();
  Object.defineProperty(MouseEvent.prototype, "timeStamp", { get });
}"""

_SEND_START = """(values) => {
  const { form } = document.querySelector("[name=name-1]");
  for (const [name, value] of Object.entries(values)) {
    const field = form.elements.namedItem(name);
    field.value = value;
    if (field.value !== value) throw new Error(`${name} offers no ${value}`);
  }
  form.querySelector(".dock .primary").click();
}"""

expect.set_options(timeout=PATIENCE_MS)


def words(text):
    """With plain spaces and minus signs, as a test would type it."""
    return " ".join(text.replace("−", "-").split())


class Gate:
    """Holds back the answers to some requests. The server has acted on them already."""

    def __init__(self, page, pattern):
        self._page, self._held, self._open = page, [], False
        page.route(pattern, self._catch)

    def _catch(self, route):
        if self._open:
            route.continue_()
        else:
            self._held.append((route, forward(route)))

    def wait(self):
        for _ in range(PATIENCE_MS // 10):
            if self._held:
                return
            self._page.wait_for_timeout(10)  # Routes are served only while Playwright waits.
        raise AssertionError("No request came.")

    def let_one_through(self):
        self.wait()
        route, response = self._held.pop(0)
        route.fulfill(response=response)

    def open(self):
        self._open = True
        while self._held:
            self.let_one_through()


def forward(route):
    """Send the request on to the server. Only the browser knows `table.test` by name."""
    request = route.request
    url = request.url.replace("//table.test:", "//127.0.0.1:")
    return route.fetch(url=url, headers=request.all_headers())


class Scoring:
    """Entering a round, for a phone that can `tap`, `pick` and `settle`."""

    def each(self, name, values):
        for value in values.split():
            self.pick(**{name: value})

    def count(self, *numbers):
        for number in numbers:
            self.tap(f'[data-count="{number}"]')

    def regular(self, leaf_ober, acorn_ober, *hearts):
        self.pick(leaf_ober=leaf_ober, acorn_ober=acorn_ober)
        self.count(*hearts)

    def save(self):
        self.tap("#save")
        self.settle()


class Phone(Scoring):
    """Players are `p1` to `p8`, in the order of their names. `taps` counts taps on controls."""

    def __init__(self, browser, url, **options):
        options = {"viewport": {"width": 360, "height": 740}, "locale": "en-GB", **options}
        self.context = browser.new_context(base_url=url, has_touch=True, is_mobile=True, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self.context.add_init_script(_FINGER)
        self.page = self.context.new_page()
        self.session = None
        self.taps = 0
        self.faults = []
        self.context.on("weberror", lambda error: self.faults.append(str(error.error)))
        self.context.on("console", self._logged)

    def _logged(self, message):
        """Chromium reports a breach of the Content-Security-Policy as an error here."""
        if message.type == "error" and not _FAILED_REQUEST.match(message.text):
            self.faults.append(message.text)

    def __call__(self, selector, **filters):
        return self.page.locator(selector, **filters)

    # Getting about

    def _start_form(self, names, game, fields):
        """Open the form, and give what goes into each field."""
        self.page.goto(f"/new?game={game}")
        if "list" in fields:
            with self.page.expect_response("**/new*"):
                self.fill(list=fields["list"])
            expect(self(f"[name=list] [value={fields['list']}]")).to_have_attribute("selected", "")
        seats = {f"name-{number}": name for number, name in enumerate(names, 1)}
        usual = {"dealer": min(4, len(names))} | ({} if game == "slovak" else {"play_for": "chips"})
        usual |= {"stake": "other"} if "chip_value" in fields else {}
        usual |= {"length": "other"} if {"series", "limit"} & fields.keys() else {}
        return {name: str(x) for name, x in (seats | usual | fields).items() if name != "list"}

    def fill_start_form(self, names=PLAYERS, game="slovak", **fields):
        values = self._start_form(names, game, fields)
        self("#more-players, #terms details").evaluate_all("all => all.forEach(x => x.open = true)")
        self.fill(**values)

    def start(self, names=PLAYERS, game="slovak", **fields):
        """The first player leads. It is quicker than typing, which other tests do."""
        values = self._start_form(names, game, fields)
        with self.page.expect_navigation():
            self.page.evaluate(_SEND_START, values)
        return self.arrived()

    def upload(self, record):
        """Import a record, given as a path or a dictionary, and stay on its sheet."""
        if isinstance(record, dict):
            data = json.dumps(record).encode()
            record = {"name": "record.json", "mimeType": "application/json", "buffer": data}
        self.page.goto("/import")
        self("#record").set_input_files(record)
        self.press("Import")
        return self.arrived()

    def arrived(self):
        self.session = re.match(r"/s/[^/]+", urlsplit(self.page.url).path)[0]
        return self

    def join(self, other, path=""):
        self.session = other.session
        return self.go(path)

    def go(self, path=""):
        assert self.page.goto(self.session + path).ok
        return self

    def press(self, name):
        """A button of an ordinary form, which leads to another page."""
        with self.page.expect_navigation():
            self.page.get_by_role("button", name=name, exact=True).first.click()

    def tick(self):
        """Mark the first open debt as paid."""
        with self.page.expect_navigation():
            self(".payments .open .tick").first.click()

    def owes(self, debts):
        """Wait for exactly these open debts, each as "Béla → Anna €2.00"."""
        self.shows(".payments .open .debt", debts)

    def follow(self, name):
        """A link, also one that Play keeps under More."""
        if self("details#more:not([open]) a").filter(has_text=re.compile(rf"^\s*{name}")).count():
            self.tap("#more summary")
        with self.page.expect_navigation():
            self.page.get_by_role("link", name=name).first.click()

    def open_round(self, number):
        self.go("/sheet")
        with self.page.expect_navigation():
            self("tbody th a").nth(number - 1).click()

    def fix(self, **takers):
        """From a round's page, move cards to other seats."""
        self.follow("Fix this round")
        for name, player in takers.items():
            self.reopen(name)
            self.pick(**{name: player})
        expect(self("#fix")).to_be_visible()

    def fix_in_full(self):
        """From a round's page, open all of it as a form."""
        self.follow("Fix this round")
        expect(self("#asked")).to_be_visible()
        self.follow("Everything else")

    def move_to(self, contract, way=""):
        """Make a Hungarian contract the next to be played."""
        self.go("/schedule")
        with self.page.expect_navigation():
            self(f'[name=next][value="{contract}:0"]').click()
        return self.go(f"?by={way}") if way else self

    # Entering

    def fill(self, **fields):
        for name, value in fields.items():
            field = self(f'[name="{name}"]').first
            kind = field.evaluate("field => field.type")
            if kind == "radio":
                self(f'[name="{name}"][value="{value}"]').check()
            elif kind == "select-one":
                field.select_option(str(value))
            else:
                field.fill(str(value))

    def spot(self, selector):
        """The middle of a control, which must be in view and uncovered without scrolling."""
        found = self.page.wait_for_function(
            """selector => {
              const control = document.querySelector(selector);
              if (!control || control.disabled) return null;
              const box = control.getBoundingClientRect();
              const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
              return box.width && [x, y, control.contains(document.elementFromPoint(x, y))];
            }""",
            arg=selector,
        )
        x, y, reachable = found.json_value()
        assert reachable, f"{selector} is out of view or covered"
        return x, y

    def tap(self, selector):
        self.taps += 1
        self.page.touchscreen.tap(*self.spot(selector))

    def tap_after(self, gap_ms, spot):
        """Tap a spot that long after the tap before, whatever is there by now."""
        self.page.evaluate("(gap) => { sessionStorage.gap = gap }", gap_ms)
        self.page.touchscreen.tap(*spot)

    def tap_twice(self, selector, gap_ms=250):
        """The first tap is answered and drawn before the second comes."""
        spot = self.spot(selector)
        self.tap(selector)
        self.settle()
        self.tap_after(gap_ms, spot)
        self.settle()

    def pick(self, **choices):
        for name, value in choices.items():
            self.tap(f'[name="{name}"][value="{value}"]')

    def reopen(self, name):
        """Tap an answer on its seat, to be asked for it again."""
        self.tap(f'[data-act=reopen][value="{name}"]:enabled')

    def question(self):
        return self.texts("#asked")[0]

    def settle(self):
        """Wait until all that was tapped has been answered and drawn, or waits for a signal."""
        self.page.wait_for_function("""() => !document.querySelector("[data-busy]")""")

    def gets_ready_for_no_signal(self, is_kept=False):
        """Wait until it has the coming rounds, and over https its copy of Play."""
        self.page.evaluate(
            """async ([isKept, patience]) => {
              const { session } = page().dataset;
              const url = document.querySelector("script[src$='session.js']").src;
              const screen = await import(new URL("screen.js", url));
              for (let waited = 0; waited < patience; waited += 50) {
                const hasPage = !isKept || await caches.match(session, { ignoreVary: true });
                if (hasPage && screen.state.ahead?.mark === screen.state.served.mark) return;
                await new Promise((resolve) => setTimeout(resolve, 50));
              }
              throw new Error("The phone has not been given the coming rounds.");
            }""",
            [is_kept, PATIENCE_MS],
        )

    # Reading

    def texts(self, selector):
        return [words(text) for text in self(selector).all_inner_texts()]

    def shows_cards(self, selector, codes):
        """Wait for exactly these cards."""
        pictures = self(selector).locator(".card use")
        expect(pictures).to_have_count(len(codes.split()))
        for picture, code in zip(pictures.all(), codes.split(), strict=True):
            expect(picture).to_have_attribute("href", re.compile(f"#{code}$"))

    def shows(self, selector, text):
        """Wait for the text, or for each of a list of texts."""

        def pattern(each):
            return re.escape(each).replace(r"\ ", r"\s*").replace(r"\-", "[-−]")

        if isinstance(text, str):
            expect(self(selector)).to_contain_text(re.compile(pattern(text)))
        else:
            whole = [re.compile(rf"^\s*{pattern(each)}\s*$") for each in text]
            expect(self(selector)).to_have_text(whole)

    def stands_at(self, totals, pot=None):
        self.shows(".tile b", totals.split())
        if pot is not None:
            self.shows(".pot", [f"Pot {pot}"])

    def signals(self, word):
        expect(self(".signal span:visible")).to_have_text([word])

    def entered(self):
        """The answers that lie on the seats, as each would be read out."""
        return [words(each.get_attribute("aria-label")) for each in self(".badge").all()]

    def rounds(self):
        """What the server holds."""
        return self.page.evaluate(
            "async (url) => (await (await fetch(url)).json()).rounds", f"{self.session}/record.json"
        )

    def payments(self):
        return self.texts(".payments .open .debt")

    def overflow(self):
        """How far the page can be scrolled: across, and down."""
        size = self.page.viewport_size
        width, height = self.page.evaluate(
            "() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        )
        return max(0, width - size["width"]), max(0, height - size["height"])
