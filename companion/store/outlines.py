"""Outlines of sessions: from memory, else from their table, else by folding."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from threading import Lock

from cachetools import RRCache
from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection

from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.store import queries
from companion.store.queries import LogHead

CACHED_OUTLINES = 2_000
_OUTLINE = TypeAdapter(Outline)


def store(db: Connection, log: LogHead, outline: Outline) -> None:
    queries.put_outline(db, log, _OUTLINE.dump_json(outline).decode())


class Outlines:
    """Each is used only while it matches its log, so any may be dropped."""

    def __init__(self, fold: Callable[[Connection, LogHead], Evening]) -> None:
        self._fold, self._lock = fold, Lock()
        # Dropped at random: a group is read in order, so the least recent is the next one needed.
        self._cache: RRCache[str, tuple[str, Outline]] = RRCache(CACHED_OUTLINES)

    def of(
        self, db: Connection, logs: Sequence[LogHead], folded: list[LogHead] | None = None
    ) -> dict[str, Outline]:
        """The outlines of these sessions.

        Closed ones that had to be folded are added to `folded`, for a writer to store.
        """
        with self._lock:
            held = {log.id: self._cache.get(log.id) for log in logs}
        found = {x.id: each[1] for x in logs if (each := held[x.id]) and each[0] == x.head}
        missing = [log for log in logs if log.id not in found]
        stored = queries.outlines(db, [log.id for log in missing]) if missing else {}
        for log in missing:
            head, body = stored.get(log.id, ("", ""))
            if head == log.head:
                with suppress(ValidationError):  # Written by a release with other fields.
                    found[log.id] = _OUTLINE.validate_json(body)
            if log.id not in found:
                found[log.id] = Outline.of(self._fold(db, log))
                if folded is not None and found[log.id].first_closed_on:
                    folded.append(log)
        with self._lock:
            self._cache.update({log.id: (log.head, found[log.id]) for log in missing})
        return found

    def forget(self, log_id: str) -> None:
        with self._lock:
            self._cache.pop(log_id, None)
