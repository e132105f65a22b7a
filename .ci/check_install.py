"""Prove that the copy installed in this Python serves a session, away from any checkout."""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Timer
from urllib.request import ProxyHandler, build_opener

import companion

CHECKOUT = Path(__file__).resolve().parents[1]
LORUM = Path(sys.executable).with_name("lorum")


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=30) as response:
        return response.read()


def check_files() -> None:
    installed = Path(companion.__file__).parent
    assert installed.is_relative_to(sys.prefix), f"{installed} is not an installed copy"
    listing = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "companion", "static", "templates"]
    names = subprocess.check_output(listing, cwd=CHECKOUT, text=True).split("\0")
    missing = [name for name in names if not (installed / name.removeprefix("companion/")).exists()]
    assert not missing, f"Not installed: {missing}"


def check_pages(base: str, session: str) -> None:
    fetch(f"{base}/health")
    pages = b"".join(fetch(base + path) for path in ("/", session)).decode()
    assert "Béla" in pages
    assets = set(re.findall(r'(?:href|src)="(/[^"#]*\.(?:css|js|svg|png)\b[^"#]*)', pages))
    assert any(".css" in path for path in assets) and any(".js" in path for path in assets), assets
    assert all(fetch(base + path) for path in assets)
    print(f"Served a session and {len(assets)} static files.")


def main() -> None:
    check_files()
    with TemporaryDirectory() as folder:
        env = {name: value for name, value in os.environ.items() if not name.startswith("LORUM_")}
        away = {"cwd": folder, "env": env | {"LORUM_DATA": folder}, "encoding": "utf-8"}
        command = [LORUM, "serve", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, **away) as server:
            watchdog = Timer(120, server.kill)
            watchdog.start()
            try:
                address = re.search(r"http://[\d.:]+", server.stdout.readline())
                assert address, "The server did not start."
                record = CHECKOUT / "tests/examples/slovak-every-outcome.json"
                session = subprocess.check_output([LORUM, "import", record], **away).split()[-1]
                check_pages(address[0], session)
            finally:
                watchdog.cancel()
                server.kill()


if __name__ == "__main__":
    main()
