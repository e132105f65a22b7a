"""The real `lorum` command in a process of its own."""

import multiprocessing
import os
import re
import sys
import time
from multiprocessing.process import BaseProcess
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Self

from flask import Flask
from werkzeug.utils import find_modules

from companion.cli import main
from companion.settings import Settings

LORUM = (sys.executable, "-m", "companion")
PATIENCE_SECONDS = 60

# Most of a start is imports, so servers are forked from a process that has done them.
_starter = multiprocessing.get_context("spawn" if os.name == "nt" else "forkserver")
_starter.set_forkserver_preload([__name__, *find_modules("companion.web", recursive=True)])


def _serve(port: int, env: dict[str, str], log: Path, jinja_options: dict) -> None:
    with log.open("ab") as output:
        for stream in (sys.stdout, sys.stderr):
            os.dup2(output.fileno(), stream.fileno())
    os.environ.clear()
    os.environ.update(env)
    Flask.jinja_options = jinja_options  # The templates that the tests have compiled.
    main(["serve", "--port", str(port)])


def environment(settings: Settings) -> dict[str, str]:
    """What gives another process these settings."""
    return {
        **os.environ,
        "LORUM_DATA": str(settings.data),
        "LORUM_DATABASE_URL": settings.database_url or "",
        "LORUM_SECRET_KEY": settings.secret_key or "",
        "LORUM_PROXIES": str(settings.proxies),
        "LORUM_SESSION_RATE": settings.session_rate,
        "LORUM_CLAIM_RATE": settings.claim_rate,
    }


class Server:
    """`lorum serve` on a free loopback port, which it keeps when it is started again.

    with Server(settings) as server:
        page.goto(server.url)
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.port = 0
        self.process: BaseProcess | None = None
        self._log: Path | None = None

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self) -> str:
        """All that it has printed since it last started."""
        return self._log.read_text("utf-8", errors="replace") if self._log else ""

    def start(self) -> Self:
        assert self.process is None, "It is running already."
        # A file, because a pipe that nobody reads would fill and block the server.
        with NamedTemporaryFile(dir=self.settings.data.parent, suffix=".log", delete=False) as log:
            self._log = Path(log.name)
        given = self.port, environment(self.settings), self._log, Flask.jinja_options
        self.process = _starter.Process(target=_serve, args=given, daemon=True)
        self.process.start()
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)\D", self.output)):
            if not self.process.is_alive() or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.port = int(found[1])
        return self

    def stop(self) -> None:
        """Ask it to end, as a service manager does."""
        if self.process:
            self.process.terminate()
            self.process.join(PATIENCE_SECONDS)
            has_ended = not self.process.is_alive()
            self.kill()
            assert has_ended, "The server did not stop."

    def kill(self) -> None:
        """`kill -9`."""
        if self.process:
            self.process.kill()
            self.process.join()
            self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
