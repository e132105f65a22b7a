"""A bounded cache of folded sessions."""

from threading import Lock

from cachetools import LRUCache
from sqlalchemy import Connection

from companion.evening import fold
from companion.evening.events import EVENT
from companion.evening.state import Evening
from companion.store import queries
from companion.store.logs import read
from companion.store.queries import LogHead

CACHED_EVENTS = 15_000
CACHED_GIANTS = 2  # Sessions of over a fifth of that. They would push out, or be pushed out.

_Kept = tuple[str, Evening, int]  # With the fingerprint of its last event, and its `_meta_weight`.


def _meta_weight(evening: Evening) -> int:
    """What a session weighs besides its events, in events. An import's `meta` may be megabytes."""
    metas = [evening.start.meta, *(slot.meta for slot in evening.slots.values())]
    return 5 + sum(len(str(meta)) for meta in metas if meta) // 100


def _size(kept: _Kept) -> int:
    return len(kept[1].log) + kept[2]


class EveningCache:
    """A cached snapshot is used only while it matches the database, so any may be dropped."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._cache: LRUCache[str, _Kept] = LRUCache(CACHED_EVENTS, getsizeof=_size)
        self._giants: LRUCache[str, _Kept] = LRUCache(CACHED_GIANTS)

    def load(self, db: Connection, log: LogHead) -> Evening:
        evening = self.fold(db, log)
        self.keep(log, evening)
        return evening

    def _kept(self, log_id: str) -> _Kept | None:
        with self._lock:
            return self._cache.get(log_id) or self._giants.get(log_id)

    def fold(self, db: Connection, log: LogHead) -> Evening:
        """Fold a session without keeping it, so that it pushes out no session in play."""
        head, cached, _ = self._kept(log.id) or ("", None, 0)
        if cached and (cached.version, head) == (log.version, log.head):
            return cached
        rows = queries.events_between(db, log.id, cached.version, log.version) if cached else ()
        # The fingerprints differ if a backup was restored under the running app.
        if cached and rows and rows[0].fingerprint() == head:
            return fold.extended(cached, read(rows[1:], EVENT))
        return fold.replay(read(queries.events_between(db, log.id, 1, log.version), EVENT))

    def keep(self, log: LogHead, evening: Evening) -> None:
        earlier = self._kept(log.id)
        kept = log.head, evening, earlier[2] if earlier else _meta_weight(evening)
        with self._lock:
            self._cache.pop(log.id, None)
            self._giants.pop(log.id, None)
            (self._giants if _size(kept) > CACHED_EVENTS // 5 else self._cache)[log.id] = kept

    def forget(self, log_id: str) -> None:
        with self._lock:
            self._cache.pop(log_id, None)
            self._giants.pop(log_id, None)
