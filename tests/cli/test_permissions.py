"""Read-only folders and other users' files, in a process that permissions can stop."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from companion.store.evenings import Evenings
from tests.store.scoring import EVERY_OUTCOME, start
from tests.support.servers import LORUM, environment

RELEASE = Path(__file__).parents[1] / "releases/0013143"
IS_ROOT = os.name == "posix" and os.geteuid() == 0
# Root gives up its exemption. As another user it might not reach this Python.
MORTAL = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if IS_ROOT else ()
pytestmark = [
    pytest.mark.thorough,
    pytest.mark.parametrize("database", ["sqlite"], indirect=True),
    pytest.mark.skipif(os.name != "posix", reason="They set POSIX permissions."),
]


@pytest.fixture
def mortal(settings):
    def call(*args):
        command = [*MORTAL, *LORUM, *args]
        options = {"env": environment(settings), "encoding": "utf-8", "timeout": 60}
        return subprocess.run(command, capture_output=True, **options)

    return call


@pytest.mark.parametrize("left", ["stopped", "serving", "crashed", "by an old release"])
def test_a_read_only_folder_can_be_backed_up_and_exported(mortal, database, tmp_path, left):
    sessions = Evenings(database)
    token, folder = start(sessions).token, database.parent
    if left == "crashed":
        folder = shutil.copytree(folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*-shm"))
    if left != "serving":
        sessions.engine.dispose()
    if left == "by an old release":
        shutil.copy(RELEASE / database.name, database)
        links = json.loads((RELEASE / "expected.json").read_bytes())["slovak"]["links"]
        token = links["session"].removeprefix("/s/")
    for file in folder.iterdir():
        file.chmod(0o400)
    folder.chmod(0o500)

    exported = mortal("export", token, "--data", folder)
    backed_up = mortal("backup", tmp_path / "backup", "--data", folder)
    folder.chmod(0o700)
    assert (exported.stderr, backed_up.stderr) == ("", "")
    names = list(Evenings(tmp_path / "backup").open(token)[1].names.values())
    assert json.loads(exported.stdout)["players"] == names


@pytest.mark.parametrize("barred", ["lorum.sqlite3", "lorum.sqlite3-wal", "."])
def test_another_users_database_is_named_with_the_cause(mortal, database, tmp_path, barred):
    Evenings(database)
    file = database.parent / barred
    file.touch()
    file.chmod(0)
    if IS_ROOT:
        shutil.chown(file, "nobody")
    commands = ("backup", tmp_path / "backup"), ("export", "/s/any"), ("import", EVERY_OUTCOME)
    errors = [mortal(*command).stderr for command in commands]
    file.chmod(0o700)
    for error in errors:
        (line,) = error.splitlines()
        assert str(file) in line and "Permission denied" in line
        assert ("belongs to the user nobody" in line) == IS_ROOT
        assert "back up to" not in line
