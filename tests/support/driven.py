"""A phone that Selenium drives, and the server that it talks to."""

from pathlib import Path
from threading import Thread

from flask import request
from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait
from werkzeug.serving import make_server

from companion.web.app import build_app
from tests.support.eyes import VIEWS
from tests.support.phone import PATIENCE_MS, Scoring, words
from tests.support.projector import Quiet

PRESS_SECONDS = 0.04
_WITNESS = Path(__file__).with_name("witness.js").read_bytes()
_AIM = """const [selector, label, mayScroll] = arguments;
const control = [...document.querySelectorAll(selector)]
  .find((each) => !label || (each.offsetParent && each.innerText.trim().startsWith(label)));
return aimAt(control, mayScroll);"""


class _Stoppable(Quiet):
    """A browser opens connections ahead of need, and those outlive the listening socket."""

    def run_wsgi(self):
        if self.server.socket.fileno() < 0:
            self.close_connection = True
        else:
            super().run_wsgi()


class WitnessedServer:
    """The app, with `witness.js` before its own script: WebKit's driver reports no errors.

    It keeps its port when it is started again.
    """

    def __init__(self, settings):
        self.app, self.port, self._server = build_app(settings), 0, None
        self.app.after_request(self._add_witness)

    @staticmethod
    def _add_witness(response):
        if request.path == "/static/page.js":
            strict = b'"use strict";'
            response.data = strict + _WITNESS + response.data.removeprefix(strict)
        return response

    def start(self):
        if not self._server:
            self._server = make_server(
                "127.0.0.1", self.port, self.app, threaded=True, request_handler=_Stoppable
            )
            self.port = self._server.port
            Thread(target=self._server.serve_forever, args=[0.05]).start()

    def stop(self):
        if self._server:
            self._server.shutdown()
            self._server.server_close()
            self._server = None


class DrivenPhone(Scoring):
    """Like `Phone`, with a real pointer. `faults` has script errors, and what moved under it."""

    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def run(self, script, *args):
        return self.driver.execute_script(script, *args)

    def until(self, check, complaint):
        """A script can fail while one page gives way to the next."""
        wait = WebDriverWait(self.driver, PATIENCE_MS / 1000, 0.03, [JavascriptException])
        try:
            return wait.until(lambda _: check())
        except TimeoutException:
            raise AssertionError(f"{complaint()}\n{self.texts('body')}") from None

    def wait_for(self, condition):
        return self.until(lambda: self.run(f"return {condition}"), lambda: f"Never {condition}")

    def show_as(self, view):
        width, height, _text = VIEWS[view]
        if self.driver.name == "firefox":
            size, tab = {"width": width, "height": height}, self.driver.current_window_handle
            self.driver.browsing_context.set_viewport(context=tab, viewport=size)
        else:
            self.driver.set_window_size(
                width, height + self.run("return outerHeight - innerHeight")
            )
        self.wait_for(f"innerWidth === {width} && innerHeight === {height}")

    def faults(self):
        """Since it was last asked."""
        noted = self.run(
            "const { faults } = localStorage; delete localStorage.faults; return faults"
        )
        return (noted or "").splitlines()

    # Getting about

    def go(self, path):
        self.driver.get(self.url + path)
        self._await_next_page()  # WebKit's driver doesn't wait for it all.
        return self

    def reload(self):
        """Firefox's own `refresh` would go past the service worker."""
        self.run("window.isLeft = true; location.reload()")
        self._await_next_page()

    def back(self):
        """A page that the browser kept whole loads itself anew."""
        self.driver.back()
        self._await_next_page()

    def _await_next_page(self):
        self.wait_for("!window.isLeft && document.readyState === 'complete'")

    def press(self, label, selector="a, button"):
        """A link or a button that leads to another page. It may be scrolled to."""
        self.run("window.isLeft = true")
        self.tap(selector, label, scroll=True)
        self._await_next_page()

    # Entering

    def tap(self, selector, label="", scroll=False):
        spot = self.until(
            lambda: self.run(_AIM, selector, label, scroll),
            lambda: f"{selector} {label} is missing, out of view or covered",
        )
        finger = ActionBuilder(self.driver, duration=0)
        finger.pointer_action.move_to_location(*spot).pointer_down().pause(PRESS_SECONDS)
        finger.pointer_action.pointer_up()
        finger.perform()

    def pick(self, scroll=False, **choices):
        for name, value in choices.items():
            self.tap(f'[name="{name}"][value="{value}"]', scroll=scroll)
            self.settle()

    def type(self, name, text):
        self.tap(f'[name="{name}"]', scroll=True)
        self.driver.switch_to.active_element.send_keys(text)

    def settle(self):
        self.wait_for("!('busy' in document.documentElement.dataset)")

    # Reading

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((x) => x.innerText)"
        return [words(text) for text in self.run(script, selector) or ()]  # None between pages.

    def shows(self, selector, text):
        """Wait for the text, or for exactly a list of texts."""

        def is_shown():
            found = self.texts(selector)
            return text in " ".join(found) if isinstance(text, str) else text == found

        self.until(is_shown, lambda: f"{selector} shows {self.texts(selector)}, not {text}")

    def stands_at(self, totals):
        self.shows(".tile b", totals.split())
