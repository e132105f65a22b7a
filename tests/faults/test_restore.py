"""Getting back to a backup, by hand and by `lorum restore`, while a real server runs."""

import os
import shutil
import subprocess

import pytest

from tests.faults.stored import new_session
from tests.support.servers import LORUM, Server, environment
from tools.benchmark.visitor import Visitor

MESSAGE = "database was moved, replaced or deleted"


@pytest.mark.thorough
@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody move a database in use.")
@pytest.mark.parametrize("database", ["sqlite"], indirect=True)
def test_no_save_is_lost_without_a_word(settings, store, database, tmp_path):
    def lorum(*args):
        return subprocess.run([*LORUM, *args], env=environment(settings), capture_output=True)

    path, backup = new_session(store), tmp_path / "backup"
    store.engine.dispose()
    assert lorum("backup", backup).returncode == 0
    with Server(settings) as server:
        assert b"Stop the server first" in lorum("restore", backup).stderr
        phone = Visitor(server.port, path)
        form = phone.play.next_round()
        for file in settings.data.glob("lorum.*"):
            file.unlink()
        shutil.copy(backup, database)

        assert MESSAGE in phone.browser.post(*form, htmx=True).expect(503).text
        for address in (path, f"{path}/version?held=1") * 10:
            phone.browser.get(address).expect(503)
        health = phone.browser.get("/health").expect(503)
        assert (health.headers.get_content_type(), MESSAGE in health.text) == ("text/plain", True)
        assert server.output.count(f"{database} was replaced") == 1

        assert lorum("restore", backup).returncode == 0
        server.restart()
        phone.browser.hang_up()
        phone.show(phone.browser.post(*form, htmx=True)).check(1)
