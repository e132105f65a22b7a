"""The parts of a session that a command can depend on. The fold notes when each last changed."""

from dataclasses import dataclass
from typing import Self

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
class TurnToken:
    """The round that a form is for. Phones keep its text, and `modules/table.js` writes it too."""

    since: str  # The version at which it became due. Blank for a round that was sent ahead.
    contract: str  # Blank unless a schedule gives it.
    forehand: str
    seats: tuple[str, ...]

    def __str__(self) -> str:
        return ".".join([self.since, self.contract, self.forehand, *self.seats])

    @classmethod
    def read(cls, text: str | None) -> Self | None:
        match (text or "").split("."):
            case [since, contract, forehand, *seats] if seats:
                return cls(since, contract, forehand, tuple(seats))
        return None


@dataclass(frozen=True)
class Seen:
    """What the phone was shown. Nothing that is left out is checked."""

    version: int | None = None
    turn: str | None = None  # The session's `turn_token`.
    previewed: int | None = None  # Its `last_step` when the consequences were shown.
    again: bool = False  # It was asked about a recent step like this, and means another.
    has_waited: bool = False  # On the phone, which will say what new stakes have made of it.
