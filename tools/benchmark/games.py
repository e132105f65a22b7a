"""The rounds that are played, as records and as forms, and sessions stored in advance."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from companion.evening.events import Event, Logged
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.settings import Settings
from companion.store.evenings import Evenings

PLAYERS = {"p1": "Anna", "p2": "Béla", "p3": "Cyril", "p4": "Dóra"}
USUAL_ROUNDS = 30

# Everyone's hearts, and who took each Ober. With a player who takes nothing, or none, or two.
_TALLIES = (
    ((3, 0, 5, 0), "p2", "p4"),
    ((1, 7, 0, 0), "p1", "p3"),
    ((0, 2, 6, 0), "p3", "p2"),
    ((2, 2, 2, 2), "p4", "p4"),
    ((4, 0, 1, 3), "p1", "p3"),
)


def form_of_round(index: int) -> dict[str, str]:
    hearts, leaf, acorn = _TALLIES[index % len(_TALLIES)]
    counts = {f"hearts-{player}": str(count) for player, count in zip(PLAYERS, hearts, strict=True)}
    return {"contract": "regular", "leaf_ober": leaf, "acorn_ober": acorn, **counts}


def _round(index: int) -> dict[str, Any]:
    hearts, leaf, acorn = _TALLIES[index % len(_TALLIES)]
    names = list(PLAYERS.values())
    tally = {
        "hearts": dict(zip(names, hearts, strict=True)),
        "leaf_ober": PLAYERS[leaf],
        "acorn_ober": PLAYERS[acorn],
    }
    return {"contract": "regular", "forehand": names[index % len(names)], "tally": tally}


def record(rounds: int, closed: bool = False) -> bytes:
    head = {"format": 1, "game": "slovak", "players": list(PLAYERS.values()), "closed": closed}
    return json.dumps({**head, "rounds": [_round(index) for index in range(rounds)]}).encode()


@cache
def balances_after(rounds: int) -> list[int]:
    """By the record reader, which shares no store, cache or form with the server."""
    final = read_record(record(rounds)).final
    return [final.balances[name] for name in PLAYERS.values()]


@cache
def log_of(rounds: int, closed: bool = False) -> list[Logged[Event]]:
    return events_from(read_record(record(rounds, closed))).log


@contextmanager
def store_in(data: Path) -> Iterator[Evenings]:
    sessions = Evenings(Settings(data).database())
    try:
        yield sessions
    finally:
        sessions.engine.dispose()


def stored(data: Path, rounds: int, copies: int = 1) -> list[str]:
    """The paths of new sessions that are this far on."""
    with store_in(data) as sessions:
        return [f"/s/{sessions.create(log_of(rounds))}" for _ in range(copies)]
