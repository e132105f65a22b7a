"""An evening behind a proxy that serves the app below a path."""

from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO
from threading import Thread

import pytest
import zxingcpp
from PIL import Image

from companion.settings import Settings
from tests.support.phone import Phone
from tests.support.reception import catches_up
from tests.support.records import PLAYERS
from tests.support.servers import Server

PREFIX = "/club/lorum"


class Forwarding(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.server.is_down:
            return None
        if not self.path.startswith(f"{PREFIX}/"):
            self.server.strays.append(self.path)
            return self.send_error(404)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {**self.headers, "X-Forwarded-Prefix": PREFIX}
        with closing(HTTPConnection("127.0.0.1", self.server.app_port)) as app:
            app.request(self.command, self.path.removeprefix(PREFIX), body or None, headers)
            answer = app.getresponse()
            self.send_response_only(answer.status)
            for header in answer.getheaders():
                self.send_header(*header)
            with suppress(ConnectionError):  # The phone has gone on to another page.
                self.end_headers()
                self.wfile.write(answer.read())
        return None

    do_POST = do_GET


@pytest.fixture
def proxy(browser, tmp_path):
    with (
        Server(Settings(tmp_path / "data", proxies=1)) as app,
        ThreadingHTTPServer(("127.0.0.1", 0), Forwarding) as proxy,
    ):
        proxy.app_port, proxy.strays = app.port, []
        proxy.is_down = False
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        Thread(target=proxy.serve_forever).start()
        yield proxy
        proxy.shutdown()


@pytest.fixture
def phones(browser, proxy):
    phones = [Phone(browser, proxy.url) for _ in range(2)]
    yield phones
    for phone in phones:
        phone.context.close()
    assert [fault for phone in phones for fault in phone.faults] == []


@pytest.mark.thorough
def test_two_phones_play_below_a_prefix_and_never_leave_it(proxy, phones):
    anna, bela = phones
    anna.page.goto(f"{PREFIX}/")
    anna.follow("Start a table")
    anna.fill(**{f"name-{number}": name for number, name in enumerate(PLAYERS, 1)})
    anna.press("Start")
    anna.session = anna.page.url
    assert anna.session.startswith(f"{proxy.url}{PREFIX}/s/")

    anna.go("/invite?role=score")
    code = zxingcpp.read_barcode(Image.open(BytesIO(anna("svg.qr:visible").first.screenshot())))
    assert code.text == anna.page.get_by_label("Scoring link").input_value() == anna.session
    bela.join(anna, "/scoreboard")
    anna.go().pick(contract="big", bidder="p3", made=True)
    anna.save()
    for phone in phones:
        phone.shows("#announcer[aria-live]", "Anna -20, Béla -20, Cyril +60, Dóra -20, Pot 0")

    scope = anna.page.evaluate("navigator.serviceWorker.ready.then(({ scope }) => scope)")
    assert scope == f"{proxy.url}{PREFIX}/"
    assert {cookie["path"].rstrip("/") for cookie in anna.context.cookies()} == {PREFIX}

    bela.page.goto("about:blank")
    anna.gets_ready_for_no_signal(is_kept=True)
    proxy.is_down = True
    anna.page.reload()
    anna.pick(contract="big", bidder="p3", made=True)
    anna.save()
    anna.shows("#latest", "Rounds not stored yet: 1")
    proxy.is_down = False
    catches_up(anna)
    anna.stands_at("-40 -40 +120 -40")
    assert proxy.strays == []
