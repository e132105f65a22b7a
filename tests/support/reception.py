"""The air between one phone and the server. It holds for the phone's service worker too."""

from contextlib import closing, suppress
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from threading import Event, Thread

from playwright.sync_api import expect


class _Carrying(BaseHTTPRequestHandler):
    def do_GET(self):
        air = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if air.state == "hanging":
            air.cleared.wait(60)
            return
        if air.state == "off":
            return
        with closing(HTTPConnection("127.0.0.1", air.app_port)) as app, suppress(OSError):
            app.request(self.command, self.path, body or None, dict(self.headers))
            while not select([app.sock], [], [], 0.05)[0]:  # A request for news is held.
                if air.state == "off" or air.cleared.is_set():
                    return
            answer = app.getresponse()
            if air.state == "hanging":
                air.cleared.wait(60)
                return
            if "/rounds" in self.path and body and air.loses_reply(body):
                return
            self.send_response_only(answer.status)
            for header in answer.getheaders():
                if header[0] != "Transfer-Encoding":
                    self.send_header(*header)
            self.end_headers()
            self.wfile.write(answer.read())

    do_POST = do_GET


class Reception(ThreadingHTTPServer):
    """Its `state` is "good", "off", "hanging", or "patchy": every round's first reply is lost."""

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Carrying)
        self.app_port, self.port = server.port, self.server_port
        self.url = f"http://127.0.0.1:{self.port}"
        self.state, self.cleared, self.lost, self.after_a_loss = "good", Event(), set(), None

    def loses_reply(self, body):
        if self.state != "patchy" or body in self.lost:
            return False
        self.lost.add(body)
        self.state = self.after_a_loss or self.state
        return True

    def __enter__(self):
        Thread(target=self.serve_forever, kwargs={"poll_interval": 0.02}).start()
        return self

    def __exit__(self, *_):
        self.cleared.set()
        self.shutdown()
        self.server_close()


def cut_off(phone, air, is_kept=False, state="off"):
    phone.gets_ready_for_no_signal(is_kept)
    air.state = state
    if state == "off":
        phone.signals("no signal")
    return phone


def waits(phone, count):
    phone.shows("#latest", f"Rounds not stored yet: {count}")


def catches_up(phone):
    phone.page.wait_for_function("() => !Object.keys(localStorage).join().includes('outbox:')")
    phone.signals("live")
    expect(phone("#page[data-unstored]")).to_have_count(0)
