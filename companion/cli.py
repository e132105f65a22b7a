"""The `lorum` command. Each command imports what it needs, so that `score` starts quickly."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

import click

from companion.record.reading import Record, read_record
from companion.record.report import json_report, text_report
from companion.rules.limits import MOST_RECORD_BYTES
from companion.rules.refusal import Refusal
from companion.settings import Settings, SetupError
from companion.wording.refusals import plain

_F = TypeVar("_F", bound=Callable[..., Any])


def _data_option(command: _F) -> _F:
    help_text = "The folder for the database and the secret key."
    return click.option("--data", type=Path, metavar="DIR", help=help_text)(command)


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except (Refusal, SetupError) as error:
        said = plain(error) if isinstance(error, Refusal) else str(error)
        raise click.ClickException(" ".join(said.split())) from None


@contextmanager
def _database_errors() -> Iterator[None]:
    from companion.store.engine import StoreUnavailable

    with _plain_errors():
        try:
            yield
        except StoreUnavailable as error:
            raise SetupError(f"The database is not available: {error}") from None


def _read(file: str) -> Record:
    try:
        stream: BinaryIO
        with click.open_file(file, "rb") as stream:  # type: ignore[assignment]
            data = stream.read(MOST_RECORD_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    return read_record(data)


def _print(text: str) -> None:
    # As bytes, so that accents survive whatever the terminal's or the pipe's encoding is.
    sys.stdout.buffer.write(text.rstrip("\n").encode() + b"\n")
    sys.stdout.buffer.flush()


@click.group()
@click.version_option(package_name="lorum-companion")
def main() -> None:
    """Lórum Companion: a scorekeeper for Slovak and Hungarian Lórum."""


@main.command()
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", metavar="ADDRESS", help="The address to listen on.  [default: 127.0.0.1]")
@click.option(
    "--lan", is_flag=True, help="Serve the local network, and print its link and QR code."
)
@_data_option
def serve(port: int, host: str | None, lan: bool, data: Path | None) -> None:
    """Serve the app."""
    from companion.web.serving.server import run_server

    with _database_errors():
        run_server(Settings.from_environment(data), host, port, lan, _print)


@main.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of a score sheet.")
def score(file: str, as_json: bool) -> None:
    """Settle a record, with no server or database."""
    with _plain_errors():
        record = _read(file)
    _print(json.dumps(json_report(record), ensure_ascii=False) if as_json else text_report(record))


@main.command("import")
@click.argument("file")
@_data_option
def import_(file: str, data: Path | None) -> None:
    """Store a record as a new session, and print the path of its page."""
    from companion.record.importing import events_from
    from companion.store.evenings import Evenings
    from companion.wording.refusals.records import REMARKS

    with _database_errors():
        imported = events_from(_read(file))
        settings = Settings.from_environment(data)
        token = Evenings(settings.database(), settings.data).create(imported.log)
    for code in imported.remarks:
        click.echo(REMARKS[code], err=True)
    _print(f"Imported. Its page is /s/{token}")


@main.command()
@click.argument("path")
@_data_option
def export(path: str, data: Path | None) -> None:
    """Print the record of the session at PATH, or at a whole link."""
    from companion.record.exporting import write_record
    from companion.store.evenings import Evenings
    from companion.store.groups import Groups
    from companion.store.links import WrongLink, token_in

    with _database_errors():
        settings = Settings.from_environment(data)
        evenings = Evenings(settings.existing_database(), settings.data, create=False)
        try:
            access, evening = evenings.open(token_in(path))
        except WrongLink:
            raise SetupError("There is no session at that path in this database.") from None
        settled = Groups(evenings).settled_of(access)
    _print(write_record(evening, access.can_score, settled))


@main.command()
@click.argument("file", type=Path)
@_data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the database to a new FILE, even while it is being served.

    To restore SQLite, put FILE into an empty data folder as lorum.sqlite3. To restore
    PostgreSQL, give FILE and an empty database to pg_restore.
    """
    from companion.store.backup import back_up
    from companion.store.engine import open_engine

    with _plain_errors():
        back_up(open_engine(Settings.from_environment(data).existing_database()), file)
    _print(f"Backed up to {click.format_filename(file)}")
