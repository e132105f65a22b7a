"""An event as the JSON that the database and a record hold."""

import json
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from companion.evening.events import EVENT, Event, Logged, Stored

# Fields that are not written while they have these values.
_UNSAID: list[tuple[str, object]] = [
    ("also", False),
    ("seat", None),
    ("date", None),
    ("rulebook", None),
    ("lap", 0),
    ("tricks", []),
    ("iban", ""),
    ("holder", ""),
    ("shown", False),
    ("points_only", False),
    ("undoable", False),
    ("person", None),
    ("giver", ""),
    ("seller", None),
    ("in_tournament", False),
    ("rounds", None),
    ("cards", []),
    ("checked", []),
    ("corrected", False),
]


def as_json(event: Stored) -> dict[str, Any]:
    # Only `Round` drops its defaults: they mean "absent", and so can never change.
    body = event.model_dump(mode="json")
    for key in ("entry", "version", "draft", "round"):
        if body.get(key):
            body[key] = event.model_dump(mode="json", include={key}, exclude_defaults=True)[key]
    if body.get("rate") and body["rate"]["step"] == 1:
        del body["rate"]["step"]
    return {key: value for key, value in body.items() if (key, value) not in _UNSAID}


def as_text(event: Stored) -> str:
    return json.dumps(as_json(event), separators=(",", ":"))


def read_back(history: Iterable[Logged[Event]]) -> list[Logged[Event]]:
    """The events as they will come out of the database. Folding these proves that they open."""
    return [replace(each, event=EVENT.validate_json(as_text(each.event))) for each in history]
