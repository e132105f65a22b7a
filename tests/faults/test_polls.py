"""Polls as the real server answers them, many of them without Flask."""

import socket
import time
from contextlib import ExitStack

import pytest

from companion.store.versions import FRESH_SECONDS
from tests.faults.stored import new_session
from tools.benchmark.browser import LOOPBACK
from tools.benchmark.crowd import allow_a_socket_each
from tools.benchmark.visitor import Visitor


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_polls_are_answered_beside_a_thousand_idle_connections(server, store):
    pytest.importorskip("resource", reason="Windows serves fewer connections.")
    allow_a_socket_each()
    path = new_session(store)
    with ExitStack() as idle:
        for _ in range(1000):
            idle.enter_context(socket.create_connection((LOOPBACK, server.port)))
        phone = Visitor(server.port, path)
        poll = f"{path}/version?held={phone.play.version}"
        # Waitress names itself in every answer that has come through a thread.
        assert any("Server" not in phone.browser.get(poll).expect(204).headers for _ in range(50))
        phone.show(phone.browser.post(*phone.play.next_round(), htmx=True))
        time.sleep(FRESH_SECONDS)
        for _ in range(3):  # From the database, and then from memory.
            assert phone.browser.get(poll).expect(200).text == str(phone.play.version)
    store.delete(store.open(path.removeprefix("/s/"))[0])
    time.sleep(FRESH_SECONDS)
    phone.browser.get(f"{path}/version?held=99").expect(404)
    assert "connection limit" not in server.output
