"""Events as rows and back, and a bounded cache of the sessions that they fold into."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache, RRCache
from pydantic import TypeAdapter
from sqlmodel import Session

from companion.evening import fold
from companion.evening.events import EVENT, Event, Logged, Stored, as_json
from companion.evening.state import Evening
from companion.store import queries
from companion.store.queries import LogHead

CACHED_EVENTS = 15_000
CACHED_OUTLINES = 2_000
_E = TypeVar("_E", bound=Stored)


def _body(event: Stored) -> str:
    return json.dumps(as_json(event), separators=(",", ":"))


def as_stored(history: Iterable[Logged[Event]]) -> list[Logged[Event]]:
    """As it will be read back. Folding this proves that the stored session will open."""
    return [replace(each, event=EVENT.validate_json(_body(each.event))) for each in history]


def write(
    db: Session, log: LogHead, history: Sequence[Logged[Stored]], key: str | None = None
) -> None:
    """`key` goes with the first event, and marks them all as sent."""
    rows = [
        queries.Row(
            seq=logged.seq,
            key=key if key and not index else secrets.token_hex(12),
            at=logged.at,
            player=logged.by,
            body=_body(logged.event),
        )
        for index, logged in enumerate(history)
    ]
    queries.append(db, log, rows)


def read(rows: Iterable[queries.Row], kinds: TypeAdapter[_E]) -> Iterator[Logged[_E]]:
    for row in rows:
        yield Logged(kinds.validate_json(row.body), row.seq, row.at.astimezone(UTC), row.player)


def _outline(evening: Evening) -> Evening:
    """Who played and how it stands, in a size that doesn't grow with the rounds."""
    last = evening.last_round_id
    return replace(
        evening,
        start=evening.start.model_copy(update={"meta": {}}),
        numbers={last: evening.numbers[last]} if last else {},
        log=[],
        order=[],
        slots={},
        lines={},
        drafts={},
        drafted_at={},
        rulings=(),
        challenges={},
    )


def _meta_weight(evening: Evening) -> int:
    """What a session weighs besides its events, in events. An import's `meta` may be megabytes."""
    metas = [evening.start.meta, *(slot.meta for slot in evening.slots.values())]
    return 5 + sum(len(str(meta)) for meta in metas if meta) // 100


class EveningCache:
    """A cached snapshot is used only while it matches the database, so any may be dropped."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._cache: LRUCache[str, tuple[str, Evening, int]] = LRUCache(
            CACHED_EVENTS, getsizeof=lambda each: min(CACHED_EVENTS, len(each[1].log) + each[2])
        )
        # Dropped at random: a group is read in order, so the least recent is the next one needed.
        self._outlines: RRCache[str, tuple[str, Evening]] = RRCache(CACHED_OUTLINES)

    def load(self, db: Session, log: LogHead) -> Evening:
        evening = self._fold(db, log)
        self.keep(log, evening)
        return evening

    def outline(self, db: Session, log: LogHead) -> Evening:
        """The session without its sheet or history, for lists. It pushes out none in play."""
        with self._lock:
            head, outline = self._outlines.get(log.id, ("", None))
        if not outline or (outline.version, head) != (log.version, log.head):
            outline = _outline(self._fold(db, log))
            with self._lock:
                self._outlines[log.id] = (log.head, outline)
        return outline

    def _fold(self, db: Session, log: LogHead) -> Evening:
        with self._lock:
            head, cached, _ = self._cache.get(log.id, ("", None, 0))
        if cached and (cached.version, head) == (log.version, log.head):
            return cached
        rows = queries.events_between(db, log.id, cached.version, log.version) if cached else ()
        # The marks differ if a backup was restored under the running app.
        if cached and rows and rows[0].mark() == head:
            return fold.extended(cached, read(rows[1:], EVENT))
        return fold.replay(read(queries.events_between(db, log.id, 1, log.version), EVENT))

    def keep(self, log: LogHead, evening: Evening) -> None:
        with self._lock:
            earlier = self._cache.get(log.id)
        weight = earlier[2] if earlier else _meta_weight(evening)
        with self._lock:
            self._cache[log.id] = (log.head, evening, weight)

    def forget(self, log_id: str) -> None:
        with self._lock:
            self._cache.pop(log_id, None)
            self._outlines.pop(log_id, None)
