"""How full a session is. A full one can still be closed and settled up."""

from collections.abc import Sequence

from companion.evening.events import Event
from companion.evening.state import Evening
from companion.rules.limits import MOST_EVENTS, MOST_HISTORY, MOST_ROUNDS, SPARE_EVENTS
from companion.rules.refusal import Refusal

NEARLY_FULL = 0.95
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


def fullness(evening: Evening) -> float:
    """How full the session is, from 0 to 1, by whichever limit is nearest."""
    return max(
        len(evening.log) / MOST_HISTORY,
        evening.version / MOST_EVENTS,
        evening.round_count / MOST_ROUNDS,
    )


def check_capacity(evening: Evening, events: Sequence[Event]) -> None:
    excess = max(len(evening.log) - MOST_HISTORY, evening.version - MOST_EVENTS) + len(events)
    if excess > min(_SPARE.get(event.kind, 0) for event in events):
        raise Refusal("full")
