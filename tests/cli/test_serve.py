"""`lorum serve`. Nothing here listens beyond loopback: other addresses are mocked."""

import errno
import os
import socket
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from flask import Flask
from ifaddr import IP, Adapter

from companion.store.deleting import Listed
from companion.web.serving import server as serving
from tests.store.scoring import EVERY_OUTCOME
from tests.support.servers import Server

on_sqlite = pytest.mark.parametrize("database", ["sqlite"], indirect=True)


def fetch(port, path, method="GET", headers=None):
    with closing(HTTPConnection("127.0.0.1", port, timeout=60)) as connection:
        connection.request(method, path, headers=headers or {})
        response = connection.getresponse()
        return response.status, response.read().decode()


@pytest.mark.thorough
def test_a_session_is_served_after_a_stop_and_after_a_kill(settings, lorum):
    with Server(settings) as server:
        assert fetch(server.port, "/health")[0] == 200
        assert fetch(server.port, "/")[0] == 200
        path = lorum("import", EVERY_OUTCOME).stdout.split()[-1]
        key, first = settings.load_secret_key(), server.process
        server.restart()
        assert first.exitcode == 0 or os.name == "nt"
        server.kill()
        server.start()
        status, page = fetch(server.port, path)
        assert (status, "Béla" in page) == (200, True)
        assert settings.load_secret_key() == key
    assert "Traceback" not in server.output


@pytest.fixture
def stand_in(monkeypatch):
    """A bare app and a server that returns at once, on loopback whatever was asked."""
    seen = SimpleNamespace(app=Flask(__name__), adapters={})
    table = Listed("t" * 24, Mock(), None)
    seen.app.extensions.update(evenings=Mock(), deleting=Mock(everything=lambda: [table]))
    monkeypatch.setattr(serving, "_keep_house", Mock())
    create_server = socket.create_server

    def on_loopback(address, **_):
        seen.host = address[0]
        listener = create_server(("127.0.0.1", 0))
        seen.port = listener.getsockname()[1]
        return listener

    def adapters():
        pairs = {"lo": "127.0.0.1", **seen.adapters}.items()
        return [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in pairs]

    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(serving.ifaddr, "get_adapters", adapters)
    monkeypatch.setattr(serving, "build_app", lambda _: seen.app)
    monkeypatch.setattr(serving, "signal", Mock())
    monkeypatch.setattr(serving, "serve", Mock())
    monkeypatch.setattr(serving, "asyncio", Mock())  # A browser test may have left a loop running.
    return seen


@on_sqlite
class TestAddresses:
    def test_loopback_by_default(self, lorum, stand_in):
        said = lorum("serve").stdout
        assert stand_in.host == "127.0.0.1"
        assert f"http://127.0.0.1:{stand_in.port}/" in said
        assert "LAN_URL" not in stand_in.app.config

    @pytest.mark.parametrize("args", [["--lan"], ["--host", "0.0.0.0"]])
    def test_the_wifi_is_offered_first_with_a_qr_code(self, lorum, stand_in, args):
        stand_in.adapters = {
            "docker0": "172.17.0.1",
            "VirtualBox Host-Only Adapter": "192.168.56.1",
            "eth0": "169.254.3.3",
            "wlan0": "10.0.0.7",
        }
        said = lorum("serve", *args).stdout
        link = f"http://10.0.0.7:{stand_in.port}"
        assert (stand_in.host, stand_in.app.config["LAN_URL"]) == ("0.0.0.0", link)
        assert said.index(link) < said.index("█") < said.index("192.168.56.1")
        assert "169.254" not in said
        assert (f"{link}/s/{'t' * 24}" in said) == (args == ["--lan"])  # A service's is a log.

    @pytest.mark.parametrize(
        ("host", "shown"), [("192.168.1.5", "192.168.1.5"), ("fd00::5", "[fd00::5]")]
    )
    def test_a_chosen_address_is_the_one_offered(self, lorum, stand_in, host, shown):
        stand_in.adapters = {"wlan0": "10.0.0.7"}
        lorum("serve", "--lan", "--host", host)
        assert stand_in.host == host
        assert stand_in.app.config["LAN_URL"] == f"http://{shown}:{stand_in.port}"

    def test_lan_that_no_phone_could_reach(self, refusal, stand_in):
        assert "no network" in refusal("serve", "--lan")
        assert "Leave out --host" in refusal("serve", "--lan", "--host", "localhost")

    def test_a_name_is_not_looked_up(self, refusal, stand_in):
        assert "needs an address" in refusal("serve", "--host", "no such name")

    @pytest.mark.parametrize(
        ("code", "words"), [(errno.EADDRNOTAVAIL, "not an address"), (errno.EACCES, "denied")]
    )
    def test_an_address_that_the_system_refuses(self, refusal, monkeypatch, code, words):
        monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(code, "")))
        assert words in refusal("serve", "--host", "127.0.0.2")


@on_sqlite
class TestPlainErrors:
    @pytest.fixture(autouse=True)
    def _never_serve(self, monkeypatch):
        monkeypatch.setattr(serving, "serve", Mock(side_effect=AssertionError))

    def test_a_busy_port(self, refusal, database):
        with socket.create_server(("127.0.0.1", 0)) as busy:
            assert "in use" in refusal("serve", "--port", busy.getsockname()[1])
        assert not database.exists()

    def test_an_unwritable_folder(self, refusal, tmp_path):
        (tmp_path / "file").touch()  # Permissions wouldn't stop root.
        assert "Cannot write" in refusal("serve", "--port", 0, "--data", tmp_path / "file/data")

    def test_a_secret_key_that_cannot_be_read(self, refusal, settings):
        (settings.data / "secret-key").mkdir()
        assert "secret key" in refusal("serve", "--port", 0)

    def test_a_corrupt_database_is_left_as_it_is(self, refusal, database):
        database.write_bytes(b"not a database" * 100)
        assert "not a database" in refusal("serve", "--port", 0)
        assert database.read_bytes() == b"not a database" * 100

    def test_bad_settings(self, refusal):
        for name, value in (("LORUM_PROXIES", "yes"), ("LORUM_DATABASE_URL", "mysql:///lorum")):
            assert name in refusal("serve", "--port", 0, LORUM_SECRET_KEY="key", **{name: value})


@pytest.mark.parametrize("database", ["postgresql"], indirect=True)
def test_postgres_that_is_not_set_up_gets_one_line(refusal, database, postgres, monkeypatch):
    monkeypatch.setattr(serving, "serve", Mock(side_effect=AssertionError))
    assert "LORUM_SECRET_KEY" in refusal("serve", "--port", 0, LORUM_SECRET_KEY="")
    for url, words in (
        (postgres.url("missing"), "does not exist"),
        (f"{database}&nonsense=1", "nonsense"),
    ):
        assert words in refusal("serve", "--port", 0, LORUM_DATABASE_URL=url)
    postgres.stop()
    line = refusal("serve", "--port", 0, LORUM_DATABASE_URL=database.replace("@", ":hush@"))
    assert "not available" in line
    assert "hush" not in line
