"""What a host does and need not do: list, erase, and backups that nobody asked for."""

import os
import shutil
import stat
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine

from companion import create_app
from companion.settings import Settings
from companion.store.daily_backups import MOST_KEPT, DailyBackups
from tests.store.scoring import EVERY_OUTCOME
from tests.support.client import Client
from tests.support.servers import Server
from tests.web.clubs import Club

pytestmark = pytest.mark.parametrize("database", ["sqlite"], indirect=True)
RELEASE = Path(__file__).parents[1] / "releases/6941eda"


def paths(result):
    return [line.split()[-1] for line in result.stdout.splitlines()]


def test_list_gives_every_path_newest_first_and_erase_leaves_nothing(lorum, refusal, settings):
    client = Client(create_app(settings.data))
    club, table = Club(client), client.start(["Xavér", "B", "C"])
    table.do("/delete", "Delete")
    listed = lorum("list")
    assert paths(listed) == [table.path, club.path] and "deleted" in listed.stdout
    assert lorum("erase", f"http://x.test{table.path}/sheet").exit_code == 0
    assert paths(lorum("list")) == [club.path]
    assert not any(b"Xav" in path.read_bytes() for path in settings.data.glob("lorum.sqlite3*"))
    assert "no session or group" in refusal("erase", table.path)


def test_a_record_is_imported_into_a_group(lorum, refusal, settings):
    club = Club(Client(create_app(settings.data)), ["Anna", "Bela"])
    result = lorum("import", EVERY_OUTCOME, "--group", club.path)
    assert "If Béla is Bela" in result.stderr
    assert paths(result)[0] in [url.removesuffix("/summary") for url in club.get().links()]
    assert "not the link of a group" in refusal(
        "import", EVERY_OUTCOME, "--group", club.read_only()[1]
    )


def test_a_backup_that_nobody_asked_for_restores(lorum, settings, tmp_path):
    (path,) = paths(lorum("import", EVERY_OUTCOME))
    with Server(settings) as server:
        for _ in range(600):
            if made := list(settings.data.glob("backups/*.sqlite3")):
                break
            time.sleep(0.05)
    assert f"Its data folder is {settings.data}" in server.output
    assert lorum("restore", *made, "--data", tmp_path / "new").exit_code == 0
    assert paths(lorum("list", "--data", tmp_path / "new")) == [path]


def test_there_is_a_backup_for_each_day_with_a_change_up_to_a_bound(settings, caplog):
    client = Client(create_app(settings.data))
    backups = DailyBackups(client.app.extensions["evenings"].engine, settings.database())
    folder = settings.data / "backups"
    backups.back_up_if_due()
    assert not folder.exists()
    with time_machine.travel(datetime.now(UTC)) as clock:
        for day in range(MOST_KEPT + 2):
            client.start()
            for _ in range(2):  # On the second day nothing changes.
                backups.back_up_if_due()
                backups.back_up_if_due()
                clock.shift(timedelta(days=1))
            assert len(list(folder.iterdir())) == min(day + 1, MOST_KEPT)
        shutil.rmtree(folder)
        folder.touch()
        client.start()
        backups.back_up_if_due()
        backups.back_up_if_due()
    assert caplog.text.count("failed") == 1


@pytest.mark.skipif(os.name != "posix", reason="They set POSIX permissions.")
@pytest.mark.parametrize("is_new", [True, False])
def test_the_data_files_are_private_to_their_owner(tmp_path, is_new, database):
    data = tmp_path / "instance"
    data.mkdir(mode=0o755)
    if not is_new:
        Path(shutil.copy(RELEASE / "lorum.sqlite3", data)).chmod(0o644)
    Client(create_app(data)).start()
    assert len(list(data.iterdir())) >= 5
    assert {x.name for x in (data, *data.iterdir()) if x.stat().st_mode & 0o077} == set()


@pytest.mark.skipif(os.name != "posix", reason="They set POSIX permissions.")
def test_a_folder_that_holds_other_things_keeps_its_mode(tmp_path, database):
    (tmp_path / "letter.txt").touch(0o644)
    tmp_path.chmod(0o755)
    Settings(tmp_path).data_folder()
    assert [stat.S_IMODE(x.stat().st_mode) for x in (tmp_path, tmp_path / "letter.txt")] == [
        0o755,
        0o644,
    ]
