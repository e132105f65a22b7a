"""Serve or test Lórum Companion with nothing but Python. All is installed into `.venv`.

python run.py [options of `lorum serve`, such as --lan]
python run.py test [--thorough] [options of pytest]
"""

import hashlib
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BROWSERS = (
    "chromium-headless-shell",  # The quickest.
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
)
FETCH_SECONDS = 600


def venv_python() -> str:
    return str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def succeeds(*command: str) -> bool:
    try:
        return subprocess.run(command, capture_output=True).returncode == 0
    except OSError:
        return False


def prepare_pip() -> "list[str]":
    """Make the virtual environment unless it works, and return a pip that installs into it."""
    python = venv_python()
    if succeeds(python, "-m", "pip", "--version"):
        return [python, "-m", "pip"]
    make = (sys.executable, "-m", "venv", "--clear", str(VENV))
    if succeeds(*make):
        return [python, "-m", "pip"]
    # Debian and Ubuntu ship the part of `venv` that brings pip as a package of its own.
    if find_spec("pip") and succeeds(*make, "--without-pip"):
        return [sys.executable, "-m", "pip", "--python", python]
    sys.exit(f"Cannot make {VENV}. Is the folder writable? On Debian: apt install python3-venv")


def install(extra: str = "") -> None:
    """Install the project with one of its extras, unless nothing has changed since."""
    inputs = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    wanted = hashlib.sha256(b"".join([*inputs, bytes(ROOT)])).hexdigest()
    stamp = VENV / "installed.txt"
    noted = stamp.read_text().split() if stamp.exists() else []
    extras = noted[1:] if noted[:1] == [wanted] and succeeds(venv_python(), "-c", "") else None
    if extras is not None and (not extra or extra in extras):
        return
    print("Installing into .venv. This happens once, and takes a minute.", flush=True)
    pip = [*prepare_pip(), "install", "--quiet", "--disable-pip-version-check"]
    extras = sorted({*(extras or []), extra} - {""})
    project = f".[{','.join(extras)}]" if extras else "."
    stamp.unlink(missing_ok=True)
    if subprocess.call([*pip, "-c", "constraints.txt", "-e", project], cwd=ROOT):
        sys.exit("The installation failed, as told above. It needs the internet, once.")
    link_checkout()
    stamp.write_text(" ".join([wanted, *extras]))


def link_checkout() -> None:
    """Have `.venv` find the checkout by a relative path, which has no accents.

    The path is written as UTF-8, and before 3.12.4 Python reads it in the locale's encoding.
    """
    for link in VENV.glob("**/site-packages/*lorum_companion.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent), "ascii")


def system_browser() -> "str | None":
    names = (os.environ.get("LORUM_CHROMIUM", ""), *BROWSERS)
    return next(filter(None, map(shutil.which, names)), None)


def fetch_browser() -> None:
    if system_browser():
        return
    fetch = [venv_python(), "-m", "playwright", "install", "--only-shell", "chromium"]
    try:
        subprocess.run(fetch, check=True, timeout=FETCH_SECONDS)
    except (OSError, subprocess.SubprocessError):
        print("No browser could be fetched, so the tests that need one are left out.", flush=True)


def hand_over(*args: str) -> None:
    """Become the Python of `.venv`, so that Ctrl+C and `kill` reach the program itself."""
    command = [venv_python(), *args]
    if os.name != "nt":
        os.execv(command[0], command)
    sys.exit(subprocess.call(command))


def main(args: "list[str]") -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - an older Python must get this far.
        sys.exit("Lórum Companion needs Python 3.11 or later.")
    if args[:1] == ["test"]:
        install("test")
        fetch_browser()
        os.chdir(ROOT)
        hand_over("-m", "pytest", "-n", "auto", "--maxprocesses=8", "--dist=worksteal", *args[1:])
    else:
        install("postgres" if os.environ.get("LORUM_DATABASE_URL") else "")
        hand_over("-m", "companion", "serve", *args)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
