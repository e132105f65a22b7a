"""Events as rows and back."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC
from typing import TypeVar

from pydantic import TypeAdapter
from sqlalchemy import Connection

from companion.evening.event_json import as_text
from companion.evening.events import Logged, Stored
from companion.store import queries
from companion.store.queries import LogHead

_E = TypeVar("_E", bound=Stored)


def write(
    db: Connection, log: LogHead, history: Sequence[Logged[Stored]], key: str | None = None
) -> None:
    """Append the events. `key` goes with the first, and stands for them all."""
    rows = [
        queries.StoredEvent(
            seq=logged.seq,
            key=key if key and not index else secrets.token_hex(12),
            at=logged.at,
            player=logged.by,
            body=as_text(logged.event),
        )
        for index, logged in enumerate(history)
    ]
    queries.append(db, log, rows)


def read(rows: Iterable[queries.StoredEvent], kinds: TypeAdapter[_E]) -> Iterator[Logged[_E]]:
    for row in rows:
        yield Logged(kinds.validate_json(row.body), row.seq, row.at.astimezone(UTC), row.player)
