"""The real `lorum` command in a process of its own."""

import os
import re
import subprocess
import sys
import time
from collections.abc import Mapping
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Self

from companion.settings import Settings

LORUM = (sys.executable, "-m", "companion")
PATIENCE_SECONDS = 60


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

    def __init__(self, settings: Settings, env: Mapping[str, str] | None = None) -> None:
        self.settings = settings
        self.port = 0
        self.process: subprocess.Popen[bytes] | None = None
        self._env = {**environment(settings), **(env or {})}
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
            self.process = subprocess.Popen(
                [*LORUM, "serve", "--port", str(self.port)],
                env=self._env,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)\D", self.output)):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.output}")
            time.sleep(0.02)
        self.port = int(found[1])
        return self

    def stop(self) -> None:
        """Ask it to end, as a service manager does."""
        if self.process:
            self.process.terminate()
            try:
                self.process.wait(PATIENCE_SECONDS)
            finally:
                self.kill()

    def kill(self) -> None:
        """`kill -9`."""
        if self.process:
            self.process.kill()
            self.process.wait()
            self.process = None

    def restart(self) -> None:
        self.stop()
        self.start()

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.stop()
