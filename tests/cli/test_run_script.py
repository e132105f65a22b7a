"""`run.py`, with the programs that it calls mocked. CI runs it for real."""

import os
import subprocess
import venv
from unittest.mock import Mock

import pytest

import run


@pytest.fixture
def pip(tmp_path, monkeypatch):
    for name in ("pyproject.toml", "constraints.txt"):
        (tmp_path / name).touch()
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "succeeds", lambda *_: True)
    monkeypatch.setattr(subprocess, "call", Mock(return_value=0))
    return subprocess.call


def test_it_installs_only_what_is_missing(pip, tmp_path):
    for extra in ("", "", "test", "", "test"):
        run.install(extra)
    (tmp_path / "constraints.txt").write_text("flask==4")
    run.install()
    assert [call.args[0][-1] for call in pip.call_args_list] == [".", ".[test]", "."]


def test_a_failed_installation_is_tried_again(pip):
    pip.return_value = 1
    with pytest.raises(SystemExit, match="failed"):
        run.install()
    pip.return_value = 0
    run.install()
    assert pip.call_count == 2


def test_a_browser_that_cannot_be_fetched_stops_nothing(monkeypatch, capsys):
    monkeypatch.setattr(run, "system_browser", lambda: None)
    monkeypatch.setattr(subprocess, "run", Mock(side_effect=subprocess.CalledProcessError(1, "")))
    run.fetch_browser()
    assert "left out" in capsys.readouterr().out


def test_a_checkout_with_accents_in_its_path_is_found_in_any_locale(tmp_path, monkeypatch):
    root = tmp_path / "Ádám ň"
    venv.create(root / ".venv")
    for name in ("pyproject.toml", "constraints.txt", "in_the_checkout.py"):
        (root / name).touch()
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "VENV", root / ".venv")
    monkeypatch.setattr(run, "prepare_pip", lambda: ["pip"])

    def as_hatchling_does(*_, **__):
        packages = next(root.glob("**/site-packages"))
        (packages / "_editable_impl_lorum_companion.pth").write_text(str(root), "utf-8")

    monkeypatch.setattr(subprocess, "call", as_hatchling_does)
    run.install()
    command = [run.venv_python(), "-I", "-c", "import in_the_checkout"]
    subprocess.run(command, env=os.environ | {"LC_ALL": "C"}, check=True)
