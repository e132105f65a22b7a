"""The one way to change a session or a group."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Generic, NamedTuple, Protocol, TypeVar

from sqlalchemy import Connection, Engine

from companion.evening.events import Logged, Stored
from companion.evening.topics import Seen
from companion.rules.entries import Player
from companion.store import logs, queries
from companion.store.engine import transaction
from companion.store.links import Access, locked_through
from companion.store.queries import LogHead

State = TypeVar("State")
Also = Callable[[Connection, LogHead], object]


class Runnable(Protocol[State]):
    def carry_out(
        self, state: State, seen: Seen, by: Player | None, /
    ) -> tuple[State, Sequence[Logged[Stored]]]: ...


class Outcome(NamedTuple, Generic[State]):
    before: State
    after: State
    resent: bool = False


class Runner(ABC, Generic[State]):
    engine: Engine

    @abstractmethod
    def _load_locked(self, db: Connection, log: LogHead) -> State: ...

    def _keep(self, log: LogHead, state: State) -> None:
        """Cache the state after a commit. Does nothing by default."""

    def _store_beside(self, db: Connection, log: LogHead, state: State) -> None:
        """Store what goes with the events, in their transaction. Does nothing by default."""

    def run(
        self,
        access: Access,
        key: str,
        command: Runnable[State],
        seen: Seen,
        also: Also | None = None,
    ) -> Outcome[State]:
        """Lock, resend check, precondition, fold, append. A refusal stores nothing.

        `also` is done in the same transaction if events are stored: links live outside the log.
        """
        with transaction(self.engine, writes=True) as db:
            log = locked_through(db, access)
            before = self._load_locked(db, log)
            if queries.seq_of_key(db, log.id, key) is not None:
                return Outcome(before, before, resent=True)
            after, history = command.carry_out(before, seen, access.player)
            if history:
                logs.write(db, log, history, key)
                self._store_beside(db, log, after)
                if also:
                    also(db, log)
        self._keep(log, after)
        return Outcome(before, after)

    def stored_at(self, access: Access, key: str) -> int | None:
        """The first event of the command that was run under this key, if one was."""
        with transaction(self.engine) as db:
            return queries.seq_of_key(db, access.log_id, key)
