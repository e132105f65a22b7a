"""Where the app's files are, and what the environment asks of it. See docs/hosting.md."""

import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

PACKAGE = Path(__file__).parent
# A wheel holds the templates and static files in the package; a checkout holds them beside it.
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE.parent if IS_CHECKOUT else PACKAGE
SQLITE_FILE = "lorum.sqlite3"
_OWN_FILES = re.compile(
    r"lorum\.sqlite3.*|secret-key.*|backups|(backup|replaced)-\d{8}-.*|\.gitkeep"
)
NO_DATABASE = "There is no database here yet. Check --data, or LORUM_DATABASE_URL."


class SetupError(Exception):
    """The app cannot start. The message is one plain line."""


def ownership(path: Path) -> str:
    """A sentence to add, if the file is another user's. Failing a look at it, its folder."""
    if not hasattr(os, "geteuid"):
        return ""
    seen = next(each for each in (path, *path.parents) if os.path.exists(each))  # noqa: PTH110
    if (number := seen.stat().st_uid) == os.geteuid():
        return ""
    try:
        owner = seen.owner()
    except KeyError:
        owner = str(number)
    return f" {'It' if seen == path else seen} belongs to the user {owner}: run this as that user."


@contextmanager
def whole_file(path: Path) -> Iterator[Path]:
    """A private file to fill, which then takes the name: a crash can't leave half of one."""
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.", suffix=".partial")
    os.close(handle)
    partial = Path(name)
    try:
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def _make_private(folder: Path) -> None:
    """Shut other users out of the app's files, and out of the folder if it holds nothing else."""
    with suppress(OSError):
        paths = list(folder.iterdir())
        own = [path for path in paths if _OWN_FILES.fullmatch(path.name)]
        for path in [*own, *folder.glob("backups/lorum-*"), *[folder] * (own == paths)]:
            with suppress(OSError):  # Someone else's, or gone.
                path.chmod(path.stat().st_mode & 0o7700)


@dataclass(frozen=True)
class Settings:
    data: Path
    database_url: str | None = None
    secret_key: str | None = None
    proxies: int = 0
    session_rate: str = "600/hour"
    claim_rate: str = "1200/hour"

    @classmethod
    def from_environment(cls, data: Path | str | None = None) -> Self:
        env = os.environ
        # Flask's instance folder would lie inside the virtual environment, which gets wiped.
        usual = (
            ASSETS / "instance" if IS_CHECKOUT else platformdirs.user_data_path("lorum-companion")
        )
        proxies = env.get("LORUM_PROXIES", "0").strip()
        if not proxies.isdecimal():
            raise SetupError("LORUM_PROXIES must be the number of reverse proxies, such as 1.")
        return cls(
            data=Path(data or env.get("LORUM_DATA") or usual).expanduser().absolute(),
            database_url=env.get("LORUM_DATABASE_URL") or None,
            secret_key=env.get("LORUM_SECRET_KEY") or None,
            proxies=int(proxies),
            session_rate=env.get("LORUM_SESSION_RATE", cls.session_rate),
            claim_rate=env.get("LORUM_CLAIM_RATE", cls.claim_rate),
        )

    def data_folder(self) -> Path:
        try:
            self.data.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.data).close()
        except OSError as error:
            message = f"Cannot write to the data folder {self.data}: {error.strerror}."
            raise SetupError(message + ownership(self.data)) from None
        _make_private(self.data)
        return self.data

    def database(self) -> str | Path:
        """A PostgreSQL address, or the path of the SQLite file."""
        return self.database_url or self.data_folder() / SQLITE_FILE

    def existing_database(self) -> str | Path:
        """The same, for commands that must leave nothing behind in a mistyped folder."""
        if self.database_url:
            return self.database_url
        path = self.data / SQLITE_FILE
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            raise SetupError(NO_DATABASE) from None
        except OSError as error:
            raise SetupError(f"Cannot read {path}: {error.strerror}.{ownership(path)}") from None
        return path

    def load_secret_key(self) -> str:
        if self.secret_key:
            return self.secret_key
        if self.database_url:
            raise SetupError(
                "With LORUM_DATABASE_URL, set LORUM_SECRET_KEY too: all must share it."
            )
        from filelock import FileLock  # Slow to import, and `lorum score` has no use for it.

        path = self.data_folder() / "secret-key"
        try:
            with FileLock(f"{path}.lock", mode=0o600):  # Processes that start together must agree.
                if not path.exists() or not path.read_bytes().strip():
                    with whole_file(path) as fresh:
                        fresh.write_text(secrets.token_hex(32))
                return path.read_text("latin-1").strip()
        except OSError as error:
            message = f"Cannot keep the secret key in {path}: {error.strerror}."
            raise SetupError(message + ownership(path)) from None
