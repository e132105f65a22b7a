"""Answering every phone's poll from one query, at most a quarter of a second old."""

from collections import deque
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
        self._asked: deque[str] = deque(maxlen=MOST_WATCHED)  # Without the lock, to be watched.
        self._known: dict[str, int] = {}
        self._read_at = 0.0
        self._is_renewing = False

    def of(self, token: str) -> int | None:
        """The version of the session at a link, or None if the link doesn't work."""
        # Held through the query, so that a slow answer can't replace a later one.
        with self._lock:
            now = monotonic()
            if now - self._read_at >= FRESH_SECONDS / 2:
                while self._asked:
                    self._watched[self._asked.popleft()] = True
                self._known, self._read_at = self._read({token, *self._watched}), now
                self._is_renewing = False
            elif token not in self._known:
                self._known |= self._read({token})
            if token in self._known:
                self._watched[token] = True
            return self._known.get(token)

    def at_hand(self, token: str) -> int | None:
        """The same if it is known without a query or a wait, and else None.

        Halfway through the answer's life, one caller gets None and so renews it for the rest. Were
        it left to expire, every poll would queue for a thread meanwhile, and saves behind them.
        """
        age = monotonic() - self._read_at
        if age >= FRESH_SECONDS / 2 and not self._is_renewing:
            self._is_renewing = True
            return None
        version = self._known.get(token) if age < FRESH_SECONDS else None
        if version:
            self._asked.append(token)
        return version

    def _read(self, tokens: set[str]) -> dict[str, int]:
        with transaction(self._engine) as db:
            return queries.versions(db, tokens)
