"""The real server: requests that wait for news, and bodies that are slow, cut off or huge."""

import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection

import pytest

from companion.evening.commands.links import ReplaceLink
from companion.store.engine import CONNECTIONS
from companion.web.serving.bodies import MOST_BODY_BYTES
from tests.faults.stored import new_session, rounds_at
from tests.store.scoring import send, small
from tests.support.client import sqlite_only
from tests.support.servers import Server
from tools.benchmark.browser import LOOPBACK
from tools.benchmark.crowd import allow_a_socket_each
from tools.benchmark.visitor import Visitor


def asking(server, path, method="GET", **headers):
    connection = HTTPConnection(LOOPBACK, server.port, timeout=60)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in headers.items()})
    return closing(connection)


def answer(connection):
    response = connection.getresponse()
    return response.status, response.read().decode()


def link_of(store, path):
    return store.open(path.removeprefix("/s/"))[0]


@sqlite_only
def test_a_thousand_waiting_phones_take_no_thread_and_all_hear_of_a_save(server, store):
    pytest.importorskip("resource", reason="Windows has other limits on connections.")
    allow_a_socket_each()
    phone = Visitor(server.port, new_session(store))
    with ExitStack() as stack:
        address = f"{phone.path}/version?held={phone.play.version}"
        waiting = [stack.enter_context(asking(server, address, Prefer="wait")) for _ in range(1000)]
        phone.browser.get(address).expect(204)  # Unless it is asked to wait, it doesn't.
        phone.show(phone.browser.post(*phone.play.next_round(), htmx=True))
        assert set(map(answer, waiting)) == {(200, str(phone.play.version))}


def test_a_waiting_phone_hears_what_another_process_has_done(server, store):
    path = new_session(store)
    link = link_of(store, path)
    for held, change, expected in [
        (1, lambda: send(store, link, "form", small()), (200, "2")),
        (2, lambda: store.replace_link(link, "new", ReplaceLink("score"), "phone"), (410, "")),
    ]:
        with asking(server, f"{path}/version?held={held}", Prefer="wait") as phone:
            Visitor(server.port, path)  # By now the request is being held.
            change()
            assert answer(phone) == expected


@sqlite_only
def test_a_stop_answers_those_who_wait(settings, store):
    path = new_session(store)
    with (
        Server(settings) as server,
        asking(server, f"{path}/version?held=1", Prefer="wait") as phone,
    ):
        Visitor(server.port, path)
        process = server.process
        server.stop()
        assert (answer(phone)[0], process.exitcode) == (204, 0)
    assert len(server.output.splitlines()) == 3


@sqlite_only
def test_slow_phones_take_no_thread_and_half_a_form_is_not_acted_on(server, store):
    phone = Visitor(server.port, new_session(store))
    path, fields = phone.play.next_round()
    body = "&".join(f"{name}={value}" for name, value in fields.items())
    headers = phone.browser.headers(True) | {
        "Host": LOOPBACK,
        "Content-Type": "application/x-www-form-urlencoded",
        "Content-Length": len(body) + 1,
    }
    lines = [f"POST {path} HTTP/1.1", *(f"{k}: {v}" for k, v in headers.items()), "", body]
    with ExitStack() as stack:
        for _ in range(2 * CONNECTIONS):
            slow = stack.enter_context(socket.create_connection((LOOPBACK, server.port)))
            slow.sendall("\r\n".join(lines).encode())
        phone.browser.get("/health").expect(200)
    phone.browser.get("/health").expect(200)
    assert rounds_at(store, phone.path) == 0


@sqlite_only
def test_a_huge_body_is_refused_before_it_is_sent(server):
    with asking(server, "/import", "POST", Content_Length=str(MOST_BODY_BYTES + 1)) as phone:
        assert answer(phone)[0] == 413


@pytest.mark.thorough
@sqlite_only
@pytest.mark.parametrize("proxies", [0, 1])
def test_forwarded_headers_count_only_behind_a_proxy(settings, proxies):
    with (
        Server(replace(settings, proxies=proxies)) as server,
        asking(server, "/", X_Forwarded_Proto="https") as phone,
    ):
        assert ("Secure" in phone.getresponse().headers["Set-Cookie"]) == bool(proxies)
