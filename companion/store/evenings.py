"""Stored sessions: opening, starting, listing and deleting them."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import IntegrityError

from companion.evening import fold
from companion.evening.admission import admit_log
from companion.evening.commands.links import PlayAgain, ReplaceLink
from companion.evening.commands.starting import repeats
from companion.evening.event_json import read_back
from companion.evening.events import EVENT, Event, Logged, Started, new_id
from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.record.exporting import with_accounts
from companion.rules.accounts.bank import PayTo
from companion.rules.entries import Player
from companion.store import logs, outlines, queries, shelves
from companion.store.cache import EveningCache
from companion.store.engine import StoreUnavailable, open_engine, transaction
from companion.store.links import (
    MOST_LISTED,
    SCORE,
    WATCH,
    Access,
    ReplacedLink,
    WrongLink,
    find,
    handed_out,
    id_from,
    locked,
    locked_through,
    renew,
    replaced,
)
from companion.store.migrate import migrate
from companion.store.queries import LogHead
from companion.store.running import Runner


class _Followed(Exception):
    """Another phone has started the next session."""


def _next_id(access: Access, earlier: int) -> str:
    """The id of the next session, after so many `earlier` ones that were deleted."""
    return id_from(access.log_id, "again", *([earlier] if earlier else []))


def _next_log(db: Connection, access: Access, evening: Evening) -> LogHead | None:
    ids = (_next_id(access, earlier) for earlier in reversed(range(evening.played_again)))
    found = (queries.find_log(db, each) for each in ids)
    return next((log for log in found if log and not log.deleted_at), None)


def fill(db: Connection, log: LogHead, history: Sequence[Logged[Event]]) -> dict[str, str]:
    """Give a new log its events and its links. Returns their tokens by role."""
    logs.write(db, log, history)
    return {role: queries.add_link(db, log.id, role) for role in (WATCH, SCORE)}


class Evenings(Runner[Evening]):
    def __init__(
        self, database: str | Path, data: Path | None = None, *, create: bool = True
    ) -> None:
        """`data` is the folder for PostgreSQL's backup, should it need a migration."""
        self.engine = open_engine(database)
        migrate(self.engine, data, create=create)
        self.cache = EveningCache()
        self.outlines = outlines.Outlines(self.cache.fold)

    def open(self, token: str, phone: str = "") -> tuple[Access, Evening]:
        with transaction(self.engine) as db:
            access, log = find(db, token, phone, SCORE, WATCH)
            return access, self.cache.load(db, log)

    def create(
        self, history: Sequence[Logged[Event]], group_id: str | None = None, key: str | None = None
    ) -> str:
        """Store a new session, whole or not at all. Returns its scoring link's token.

        With the `key` of a session stored before, it returns that one's instead.
        """
        evening = admit_log(read_back(history))
        with transaction(self.engine, writes=True) as db:
            if group_id:
                locked(db, group_id)
            log = queries.add_log_once(db, group_id, key) if key else queries.add_log(db, group_id)
            if log is None:
                return handed_out(db, key or "", SCORE, "") or ""
            token = fill(db, log, history)[SCORE]
            self._store_beside(db, log, evening)
        self.cache.keep(log, evening)
        return token

    def start(self, start: Started, key: str, phone: str, group: Access | None = None) -> str:
        """Start a session as `create` does, by a phone, and perhaps through a group's link."""
        history = fold.stamped([start])
        admit_log(read_back(history))
        with transaction(self.engine, writes=True) as db:
            group_id = locked_through(db, group).id if group else None
            if log := queries.add_log_once(db, group_id, key):
                queries.put_visit(db, phone, fill(db, log, history)[SCORE])
            return handed_out(db, key, SCORE, phone) or ""

    def just_started(self, start: Started, key: str, phone: str) -> str | None:
        """The token of another session on this phone that `start` seems to repeat."""
        with transaction(self.engine) as db:
            if queries.find_log(db, key):
                return None
            visited = queries.visited(db, phone, (SCORE,), MOST_LISTED)
            found = self.outlines.of(db, [log for _, log in visited])
        return next((link.token for link, log in visited if repeats(start, found[log.id])), None)

    def imported(self, digest: str, phone: str) -> tuple[str, str | None]:
        """The key for this phone's upload of a record, and its token if it is stored already."""
        with transaction(self.engine) as db:
            attempt = 0
            while True:
                key = id_from(phone, digest, attempt)
                log = queries.find_log(db, key)
                if not (log and log.deleted_at):
                    with suppress(ReplacedLink):  # Shut out of that one, the phone gets its own.
                        return key, handed_out(db, key, SCORE, phone)
                attempt += 1

    def copy(self, access: Access, events: int, key: str, accounts: Mapping[Player, PayTo]) -> str:
        """A new session from the first events of this one, with no other `accounts`."""
        with transaction(self.engine) as db:
            log = find(db, access.token, "", SCORE)[1]
            rows = queries.events_between(db, log.id, 1, min(events, log.version))
        return self.create(list(with_accounts(logs.read(rows, EVENT), accounts)), key=key)

    def _load_locked(self, db: Connection, log: LogHead) -> Evening:
        return self.cache.load(db, log)

    def _keep(self, log: LogHead, state: Evening) -> None:
        self.cache.keep(log, state)

    def _store_beside(self, db: Connection, log: LogHead, state: Evening) -> None:
        if state.first_closed_on:  # Not before, so that saving a round costs nothing more.
            outlines.store(db, log, Outline.of(state))

    def remember(self, token: str, phone: str) -> None:
        """List the link on this phone's home page. Reading must work when writing doesn't."""
        with (
            suppress(StoreUnavailable, IntegrityError),
            transaction(self.engine, writes=True) as db,
        ):
            queries.put_visit(db, phone, token)

    def identify(self, token: str, phone: str, player: Player | None) -> None:
        try:
            with transaction(self.engine, writes=True) as db:
                queries.put_visit(db, phone, token, player=player)
        except IntegrityError:  # Deleted meanwhile.
            raise WrongLink from None

    def opened_by(self, phone: str) -> list[tuple[str, str, Outline]]:
        """Token, role and session, latest first. A scoring link hides its watching one."""
        with transaction(self.engine) as db:
            visited = queries.visited(db, phone, (SCORE, WATCH), MOST_LISTED)
            scored = {log.id for link, log in visited if link.role == SCORE}
            found = self.outlines.of(db, [log for _, log in visited])
            return [
                (link.token, link.role, found[log.id])
                for link, log in visited
                if link.role == SCORE or log.id not in scored
            ]

    def carry_list(self, phone: str, to: str) -> int:
        with transaction(self.engine, writes=True) as db:
            shelves.copy(db, phone, to)
            return queries.copy_visits(db, phone, to)

    def links(self, log_id: str) -> dict[str, str]:
        with transaction(self.engine) as db:
            return queries.live_links(db, log_id)

    def replace_link(self, access: Access, key: str, command: ReplaceLink, phone: str) -> str:
        """Replace a link, and return the token by which this phone goes on."""
        self.run(
            access,
            key,
            command,
            Seen(),
            lambda db, log: renew(db, log, command.role, access, phone),
        )
        with transaction(self.engine) as db:
            return handed_out(db, access.log_id, access.role, phone) or access.token

    def play_again(self, access: Access, command: PlayAgain) -> None:
        """Start the next session, unless it is there. Every phone gets its link."""

        def start_next(db: Connection, log: LogHead) -> None:
            evening = self.cache.fold(db, log)
            new = _next_id(access, evening.played_again - 1)
            following = not _next_log(db, access, evening) and queries.add_log_once(
                db, log.group_id, new
            )
            if not following:
                raise _Followed
            start, new_ids = command.next_session(evening)
            notes = [] if log.group_id else command.pay_notes(evening, new_ids)
            tokens = fill(db, following, fold.stamped([start, *notes]))
            for phone, role, player in queries.visitors(db, log.id):
                queries.put_visit(db, phone, tokens[role], player=new_ids.get(player or ""))

        with suppress(_Followed):
            self.run(access, new_id(), command, Seen(), start_next)

    def next_link(self, access: Access, evening: Evening, phone: str) -> str | None:
        """The next session's token with the same rights. `ReplacedLink` if they were withdrawn."""
        with transaction(self.engine) as db:
            log = _next_log(db, access, evening)
            return handed_out(db, log.id, access.role, phone) if log else None

    def scoring_link(self, log_id: str, phone: str) -> str | None:
        """A session's token, for a phone that is due it. `ReplacedLink` if it was withdrawn."""
        with transaction(self.engine) as db:
            return handed_out(db, log_id, SCORE, phone)

    def stamps(self, keys: Collection[str]) -> dict[str, str]:
        with transaction(self.engine) as db:
            return queries.stamps(db, keys)

    def is_replaced(self, token: str) -> bool:
        with transaction(self.engine) as db:
            return replaced(db, token) is not None

    def replacement(self, token: str, phone: str) -> tuple[str, str] | None:
        """The role and token of the link that replaced this one, if the phone has it already."""
        with transaction(self.engine) as db, suppress(WrongLink):
            old = queries.replaced_link(db, token)
            if old and (new := handed_out(db, old.book_id, old.role, phone)):
                return old.role, new
        return None

    def check_health(self) -> None:
        with transaction(self.engine) as db:
            queries.live_links(db, "")
