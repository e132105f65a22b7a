"""A throwaway PostgreSQL cluster, reached only through a socket in a private folder."""

import os
import secrets
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path
from tempfile import mkdtemp


def find_programs() -> Path | None:
    """The folder of the server's programs, if a cluster can be run here."""
    if os.name != "posix" or not find_spec("psycopg"):
        return None
    debian = sorted(Path("/usr/lib/postgresql").glob("[1-9][0-9]/bin/initdb"), reverse=True)
    initdb = next(iter(debian), None) or shutil.which("initdb")
    folder = Path(initdb).resolve().parent if initdb else None
    return folder if folder and (folder / "postgres").exists() else None


class Cluster:
    def __init__(self, programs: Path) -> None:
        self.programs = programs
        # Not pytest's folder: a socket's path must be short, and another user may need to enter.
        self.folder = Path(mkdtemp(prefix="lorum-pg-"))
        self._owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL won't run as root.
        if self._owner:
            shutil.chown(self.folder, self._owner)
        self._run("initdb", "-U", "lorum", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        with (self.folder / "data/postgresql.conf").open("a") as conf:
            conf.write(
                f"listen_addresses = ''\nunix_socket_directories = '{self.folder}'\n"
                "fsync = off\nshared_buffers = 16MB\nmax_connections = 200\n"
            )

    def _run(self, program: str, *args: str) -> None:
        done = subprocess.run(
            [self.programs / program, "-D", "data", *args],
            cwd=self.folder,
            user=self._owner,
            capture_output=True,
            text=True,
            timeout=90,
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr}")

    @property
    def running(self) -> bool:
        return (self.folder / "data/postmaster.pid").exists()

    def start(self) -> None:
        if not self.running:
            self._run("pg_ctl", "start", "-w", "-l", "log")

    def stop(self, mode: str = "fast") -> None:
        """The mode `immediate` is a crash."""
        if self.running:
            self._run("pg_ctl", "stop", "-w", "-m", mode)

    def restart(self) -> None:
        self.stop()
        self.start()

    def remove(self) -> None:
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def url(self, name: str = "postgres") -> str:
        return f"postgresql://lorum@/{name}?host={self.folder}"

    def execute(self, statement: str, url: str | None = None) -> None:
        import psycopg

        with psycopg.connect(url or self.url(), autocommit=True) as connection:
            connection.execute(statement)

    def create_database(self) -> str:
        """The name of a new, empty database."""
        name = f"test_{secrets.token_hex(6)}"
        self.execute(f"CREATE DATABASE {name}")
        return name

    def drop_database(self, name: str) -> None:
        self.start()  # The test may have left it stopped.
        self.execute(f"DROP DATABASE {name} WITH (FORCE)")
