"""The parts of a session that a command can depend on. The fold notes when each last changed."""

from dataclasses import dataclass

Topic = tuple[str, ...]

TURN: Topic = ("turn",)  # Which round is in progress, and who sits in it.
RULES: Topic = ("rules",)
SEATS: Topic = ("seats",)


def entry(entry_id: str) -> Topic:
    return "entry", entry_id


def gap_before(entry_id: str) -> Topic:
    return "gap", entry_id


def draft(entry_id: str) -> Topic:
    return "draft", entry_id


@dataclass(frozen=True)
class Seen:
    """What the phone was shown. Nothing that is left out is checked."""

    version: int | None = None
    turn: str | None = None  # The session's `turn_mark`.
    previewed: int | None = None  # Its `last_step` when the consequences were shown.
    again: bool = False  # It was asked about a recent step like this, and means another.
