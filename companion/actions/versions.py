"""Answering every phone's poll from one query, at most a quarter of a second old."""

from threading import Lock
from time import monotonic

from cachetools import TTLCache
from sqlalchemy import Engine

from companion.store import queries
from companion.store.engine import transaction

FRESH_SECONDS = 0.25
WATCHED_SECONDS = 5
MOST_WATCHED = 5_000


class Versions:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._lock = Lock()
        self._watched: TTLCache[str, bool] = TTLCache(MOST_WATCHED, WATCHED_SECONDS)
        self._known: dict[str, int] = {}
        self._read_at = 0.0

    def of(self, token: str) -> int | None:
        """The version of the session at a link, or None if the link doesn't work."""
        with self._lock:
            due = monotonic() - self._read_at > FRESH_SECONDS
            if due:
                self._read_at = monotonic()
            asked = {token, *self._watched} if due else {token} - self._known.keys()
        if asked:
            with transaction(self._engine) as db:
                found = queries.versions(db, asked)
        with self._lock:
            if asked:
                self._known = found if due else self._known | found
            version = self._known.get(token, found.get(token) if asked else None)
            if version is not None:
                self._watched[token] = True
        return version
