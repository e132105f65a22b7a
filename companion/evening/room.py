"""How full a session is. A full one can still be wound up, and its record still imports."""

import json
from collections.abc import Sequence

from companion.evening.events import Event, Logged
from companion.evening.state import Evening
from companion.rules.limits import (
    MOST_EVENTS,
    MOST_HISTORY,
    MOST_RECORD_BYTES,
    MOST_ROUNDS,
    SPARE_EVENTS,
)
from companion.rules.refusal import Refusal

NEARLY_FULL = 0.95
MOST_WEIGHT = 5 * 2**20
# How far past the limits each kind may go, so that no other can take the room for closing.
_SPARE = {
    **dict.fromkeys(
        ("undone", "redone", "reopened", "challenge_settled", "rate_set", "pay_note_set"),
        SPARE_EVENTS // 4,
    ),
    "payment_undone": SPARE_EVENTS // 2,
    **dict.fromkeys(("paid", "link_replaced"), SPARE_EVENTS - 10),
    **dict.fromkeys(("closed", "played_again"), SPARE_EVENTS),
}


def weight_of(event: Event) -> int:
    """About the bytes that it takes in a record's history."""
    return 100 + len(event.model_dump_json(exclude_defaults=True).encode())


def _bulk(evening: Evening) -> float:
    """A record holds each round again, with a name wherever twelve bytes of history have an id."""
    longest = max(len(json.dumps(n, ensure_ascii=False).encode()) for n in evening.names.values())
    in_record = getattr(evening, "weight", 0) * (1.6 + longest / 12)
    return max(getattr(evening, "weight", 0) / MOST_WEIGHT, in_record / (MOST_RECORD_BYTES - 2**20))


def _excess(evening: Evening) -> int:
    return max(len(evening.log) - MOST_HISTORY, evening.version - MOST_EVENTS)


def fullness(evening: Evening) -> float:
    """From 0 to 1, by whichever limit is nearest."""
    return max(
        _bulk(evening),
        len(evening.log) / MOST_HISTORY,
        evening.version / MOST_EVENTS,
        evening.round_count / MOST_ROUNDS,
    )


def check_room(after: Evening, history: Sequence[Logged[Event]]) -> None:
    spare = min(_SPARE.get(logged.event.kind, 0) for logged in history)
    if _excess(after) > spare or (not spare and _bulk(after) > 1):
        raise Refusal("full")
