"""The `lorum` command. Each command imports what it needs, so that `score` starts quickly."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from companion.record.reading import Record, read_record
from companion.record.report import json_report, text_report
from companion.rules.limits import MOST_RECORD_BYTES
from companion.rules.names import visible
from companion.rules.refusal import Refusal
from companion.settings import Settings, SetupError
from companion.wording.refusals import plain

if TYPE_CHECKING:
    from companion.store.deleting import Deleting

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


def _bytes_of(file: str) -> bytes:
    try:
        stream: BinaryIO
        with click.open_file(file, "rb") as stream:  # type: ignore[assignment]
            return stream.read(MOST_RECORD_BYTES + 1)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None


def _record(data: bytes) -> Record:
    try:
        return read_record(data)
    except Refusal:
        from companion.record.sheets.reading import refuse_other_files

        refuse_other_files(data)
        raise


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
        record = _record(_bytes_of(file))
    _print(json.dumps(json_report(record), ensure_ascii=False) if as_json else text_report(record))


@main.command("import")
@click.argument("file")
@click.option(
    "--game",
    type=click.Choice(["slovak", "hungarian"], case_sensitive=False),
    help="The game of a sheet that has no game column.",
)
@click.option(
    "--encoding",
    type=click.Choice(["windows-1250", "windows-1252", "cp1250", "cp1252"], case_sensitive=False),
    help="Of a CSV file that isn't Unicode.",
)
@click.option("--group", metavar="PATH", help="The group to put a record into.")
@_data_option
def import_(
    file: str, game: str | None, encoding: str | None, group: str | None, data: Path | None
) -> None:
    """Store a record as a new session, or a sheet of results as a new group. Print its path."""
    from companion.record.sheets.reading import is_meant_as_record

    with _database_errors():
        content = _bytes_of(file)
        if is_meant_as_record(content):
            _import_record(read_record(content), group, data)
        elif group:
            raise SetupError("--group takes a record. A sheet is imported on the group's page.")
        else:
            _import_sheet(content, Path(click.format_filename(file)), game, encoding, data)


def _import_sheet(
    content: bytes, file: Path, game: str | None, encoding: str | None, data: Path | None
) -> None:
    from companion.groups.commands.past import ImportSheet
    from companion.groups.events import GroupNamed
    from companion.groups.state import Group
    from companion.record.sheets.files import ENCODING
    from companion.record.sheets.findings import Ambiguity
    from companion.record.sheets.reading import GAME, laid_out, read_sheet
    from companion.record.sheets.review import names_in, review
    from companion.store.evenings import Evenings
    from companion.store.groups import Groups
    from companion.wording.groups import past

    given = {GAME: game, ENCODING: encoding and f"cp{encoding[-4:]}"}
    answers = {key: each for key, each in given.items() if each}
    try:
        reading = read_sheet(
            laid_out(content, answers), answers, datetime.now().astimezone().date()
        )
    except Ambiguity as question:
        advice = "Change the sheet, or use “Import a sheet” on a group's page, which asks."
        if question.key.startswith(GAME):
            advice = "Give --game slovak or --game hungarian."
        elif question.key == ENCODING:
            advice = "Give --encoding windows-1250 for the first, or windows-1252 for the second."
        raise SetupError(f"{plain(question)} {advice}") from None
    empty, name = Group.replay([], {}, {}), visible(file.stem)[:80].strip("- ") or "Lórum"
    events = ImportSheet(reading.evenings, visible(file.name)[:80] or name).decide(empty)
    settings = Settings.from_environment(data)
    groups = Groups(Evenings(settings.database(), settings.data))
    token = groups.create([GroupNamed(name=name), *events])
    for part in reading.left_out:
        click.echo(f"Left out: {past.left_out(part)}. {part.text}".strip(), err=True)
    for part in reading.hidden:
        click.echo(f"Read too: {past.left_out(part)}. {part.text}".strip(), err=True)
    for row in review(reading, empty, {}):
        for code in row.warnings:
            where = f"{past.row(row.rows[0])}, {row.evening.date}"
            click.echo(f"Warning: {where}: {past.warning(code, row.evening)}", err=True)
    for each in names_in(reading, empty):
        for other in each.near:
            click.echo(f"Warning: If {each.written} is {other}, merge the two members.", err=True)
    _print(f"{past.imported(len(reading.found))} Members: {', '.join(reading.names)}.")
    _print(f"The group's page is /g/{token}")


def _import_record(record: Record, link: str | None, data: Path | None) -> None:
    from companion.groups.commands.members import check_room
    from companion.record.importing import events_from
    from companion.store.evenings import Evenings
    from companion.store.groups import Groups
    from companion.wording.refusals.records import REMARKS

    imported, settings = events_from(record), Settings.from_environment(data)
    remarks = [REMARKS[code] for code in imported.remarks]
    evenings = Evenings(
        settings.existing_database() if link else settings.database(), settings.data
    )
    if link:
        groups = Groups(evenings)
        access, group = groups.at_link(link)
        new = [name for name in record.players if group.roster.named(name) not in group.names]
        check_room(group, len(new))
        remarks += [
            f"Warning: If {name} is {group.names[other]}, merge the two members."
            for name in new
            for other in group.roster.could_be(name)
            if other in group.names and group.names[other] not in record.players
        ]
    token = evenings.create(imported.log, access.log_id if link else None)
    if link:
        groups.at_link(link)  # Which ties the new seats.
    for remark in remarks:
        click.echo(remark, err=True)
    _print(f"Imported. Its page is /s/{token}")


@main.command(context_settings={"ignore_unknown_options": True})  # A token may begin with "-".
@click.argument("path")
@_data_option
def export(path: str, data: Path | None) -> None:
    """Print the record of the session at PATH, or at a whole link."""
    from companion.record.exporting import write_record
    from companion.store.backup import readable
    from companion.store.evenings import Evenings
    from companion.store.groups import Groups
    from companion.store.links import WrongLink, token_in
    from companion.store.migrate import upgrade_copy
    from companion.store.payments import Payments

    with _database_errors(), ExitStack() as stack:
        settings = Settings.from_environment(data)
        database = settings.existing_database()
        if isinstance(database, Path):
            source = stack.enter_context(readable(database))
            if source != database:
                upgrade_copy(database := source)
        evenings = Evenings(database, settings.data, create=False)
        stack.callback(evenings.engine.dispose)
        try:
            access, evening = evenings.open(token_in(path))
        except WrongLink:
            raise SetupError("There is no session at that path in this database.") from None
        bills = Payments(evenings, Groups(evenings)).bills(access, evening)
    _print(write_record(evening, bills.accounts if access.can_score else {}, bills.settled_on_tab))


@main.command()
@click.argument("file", type=Path)
@_data_option
def backup(file: Path, data: Path | None) -> None:
    """Copy the database to a new FILE, even while it is being served.

    To restore SQLite, use `lorum restore`. To restore PostgreSQL, give FILE and an empty
    database to pg_restore.
    """
    from companion.store.backup import back_up
    from companion.store.engine import open_engine

    with _plain_errors():
        back_up(open_engine(Settings.from_environment(data).existing_database()), file)
    _print(f"Backed up to {click.format_filename(file)}")


@main.command()
@click.argument("file", type=Path)
@_data_option
def restore(file: Path, data: Path | None) -> None:
    """Put the backup FILE in the place of the SQLite database, which is kept beside it.

    Stop the server first.
    """
    from companion.store.restore import restore as put_back

    with _plain_errors():
        done = put_back(Settings.from_environment(data), file)
    counts = f"Sessions: {done.sessions}. Groups: {done.groups}."
    _print(f"Restored {click.format_filename(file)}. {counts}")
    _print("Start the server. Phones that have a session open then show it as restored.")
    if done.kept:
        _print(f"What it replaced is kept as {click.format_filename(done.kept)}")


@contextmanager
def _stored(data: Path | None) -> Iterator["Deleting"]:
    from companion.store.deleting import Deleting
    from companion.store.evenings import Evenings
    from companion.store.groups import Groups

    with _database_errors():
        settings = Settings.from_environment(data)
        evenings = Evenings(settings.existing_database(), settings.data, create=False)
        try:
            yield Deleting(evenings, Groups(evenings))
        finally:
            evenings.engine.dispose()


@main.command("list")
@_data_option
def list_(data: Path | None) -> None:
    """Print every group and session, newest first, with its path as the last word."""
    with _stored(data) as store:
        for token, what, erased_on in store.everything():
            if isinstance(what, str):
                words = ["Group", what, f"/g/{token}"]
            else:
                people = ", ".join(what.names.values())
                words = [f"Session {what.date}", what.title, people, f"/s/{token}"]
            state = f"(deleted, kept until {erased_on:%Y-%m-%d})" if erased_on else ""
            _print("  ".join(filter(None, map(visible, [words[0], state, *words[1:]]))))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("path")
@_data_option
def erase(path: str, data: Path | None) -> None:
    """Erase the session or group at PATH at once and for good. A group's sessions stay."""
    from companion.store.links import WrongLink, token_in

    with _stored(data) as store:
        try:
            store.erase(token_in(path))
        except WrongLink:
            raise SetupError(
                "There is no session or group at that path in this database."
            ) from None
    _print("Erased. Backups keep their copy.")
