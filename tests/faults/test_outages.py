"""What a phone sees of an outage: a clear message, its form kept, and recovery by itself.

Each cause of an outage is tried on the store alone, in `tests/store/test_faults.py`.
"""

from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from io import BytesIO
from pathlib import Path

import pytest
from sqlalchemy import text
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from companion.groups.commands.members import founding
from companion.store.engine import transaction
from companion.store.groups import Groups
from tests.faults.stored import new_session, rounds_at
from tests.store.scoring import together
from tools.benchmark.browser import LOOPBACK, Browser, hidden_fields
from tools.benchmark.visitor import Visitor

MESSAGE = "The database is busy, full or out of reach"


@contextmanager
def locked(server, store, request):
    with transaction(store.engine, writes=True) as connection:  # On SQLite this takes the lock.
        if store.engine.name != "sqlite":
            connection.execute(text("LOCK TABLE book IN EXCLUSIVE MODE"))
        yield


@contextmanager
def full(server, store, request):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("They limit the size of another process's files, which takes Linux.")
    # The kernel lets the write-ahead log grow by less than a page, so a write fails part-way.
    room = Path(f"{store.engine.url.database}-wal").stat().st_size + 1000
    limit = partial(resource.prlimit, server.process.pid, resource.RLIMIT_FSIZE)
    usual = limit((room, limit()[1]))
    yield
    limit(usual)


@contextmanager
def restarting(server, store, request):
    cluster = request.getfixturevalue("postgres")
    cluster.stop()
    yield
    cluster.start()


@pytest.mark.parametrize(
    ("database", "outage"),
    [
        pytest.param("sqlite", locked, marks=pytest.mark.thorough),  # It waits out the lock.
        ("sqlite", full),
        ("postgresql", locked),
        ("postgresql", restarting),
    ],
    indirect=["database"],
)
def test_a_round_waits_out_an_outage(server, store, request, outage):
    phones = scripted, plain = [Visitor(server.port, new_session(store)) for _ in range(2)]
    forms = [phone.play.next_round() for phone in phones]
    with outage(server, store, request):
        line, page = together(
            partial(scripted.browser.post, *forms[0], htmx=True),
            partial(plain.browser.post, *forms[1]),
        )
        if outage is restarting:
            plain.browser.get("/health").expect(503)
            plain.browser.get(f"{plain.path}/version?held=1").expect(503)
        else:
            plain.show(plain.browser.get(plain.path)).check(0)  # Reading goes on.

    # On 503 with a line of plain text, live.js shows the line and sends the same form again.
    assert line.expect(503).headers.get_content_type() == "text/plain"
    assert MESSAGE in line.text
    assert MESSAGE in page.expect(503).text
    kept = hidden_fields(page.text)
    assert kept == forms[1][1]
    assert [rounds_at(store, phone.path) for phone in phones] == [0, 0]

    scripted.show(scripted.browser.post(*forms[0], htmx=True)).check(1)
    plain.browser.post(forms[1][0], kept).expect(303)
    assert [rounds_at(store, phone.path) for phone in phones] == [1, 1]
    plain.browser.get("/health").expect(200)
    assert "The database is not available" in server.output
    assert not any(phone.path.removeprefix("/s/") in server.output for phone in phones)


@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_a_sheet_uploaded_onto_a_full_disk_gets_the_usual_message(server, store, request):
    browser = Browser(server.port)
    path = f"/g/{Groups(store).create(founding('Fridays', ['Anna', 'Béla']))}/import"
    token = hidden_fields(browser.get(path).text)["csrf_token"]
    sheet = b"date,game,Anna,Cyril\n2025-03-06,slovak,5,-5\n" + b"\n" * 1_000_000
    boundary, body = encode_multipart(
        {"csrf_token": token, "sheet": FileStorage(BytesIO(sheet), "old.csv")}
    )
    headers = browser.headers(False) | {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    with full(server, store, request), closing(HTTPConnection(LOOPBACK, server.port)) as phone:
        phone.request("POST", path, body, headers)
        answer = phone.getresponse()
        page = answer.read()
    assert answer.status == 503
    assert MESSAGE in page.decode()
