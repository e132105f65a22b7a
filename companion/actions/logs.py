"""Events as rows and back, and a bounded cache of the sessions that they fold into."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache
from pydantic import TypeAdapter
from sqlmodel import Session

from companion.evening import fold
from companion.evening.events import EVENT, Event, Logged, Stored, as_json
from companion.evening.state import Evening
from companion.store import queries
from companion.store.tables import Book, EventRow

CACHED_EVENTS = 15_000
_E = TypeVar("_E", bound=Stored)


def _body(event: Stored) -> str:
    return json.dumps(as_json(event), separators=(",", ":"))


def as_stored(log: Iterable[Logged[Event]]) -> list[Logged[Event]]:
    """As it will be read back. Folding this proves that the stored session will open."""
    return [replace(each, event=EVENT.validate_json(_body(each.event))) for each in log]


def write(db: Session, book: Book, log: Sequence[Logged[Stored]], key: str | None = None) -> None:
    """`key` goes with the first event, and marks them all as sent."""
    rows = [
        EventRow(
            book_id=book.id,
            seq=logged.seq,
            key=key if key and not index else secrets.token_hex(12),
            at=logged.at,
            player=logged.by,
            body=_body(logged.event),
        )
        for index, logged in enumerate(log)
    ]
    queries.append(db, book, rows)


def read(rows: Iterable[EventRow], kinds: TypeAdapter[_E]) -> Iterator[Logged[_E]]:
    for row in rows:
        yield Logged(kinds.validate_json(row.body), row.seq, row.at.astimezone(UTC), row.player)


class Evenings:
    """A cached snapshot is used only while it matches the database, so any may be dropped."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._cache: LRUCache[str, tuple[str, Evening]] = LRUCache(
            CACHED_EVENTS, getsizeof=lambda cached: min(CACHED_EVENTS, 5 + len(cached[1].log))
        )

    def load(self, db: Session, book: Book) -> Evening:
        with self._lock:
            head, cached = self._cache.get(book.id, ("", None))
        if cached and (cached.version, head) == (book.version, book.head):
            return cached
        rows = queries.events_between(db, book.id, cached.version, book.version) if cached else ()
        # The marks differ if a backup was restored under the running app.
        if cached and rows and rows[0].mark() == head:
            evening = fold.extended(cached, read(rows[1:], EVENT))
        else:
            evening = fold.replay(read(queries.events_between(db, book.id, 1, book.version), EVENT))
        self.keep(book, evening)
        return evening

    def keep(self, book: Book, evening: Evening) -> None:
        with self._lock:
            self._cache[book.id] = (book.head, evening)

    def forget(self, book_id: str) -> None:
        with self._lock:
            self._cache.pop(book_id, None)
