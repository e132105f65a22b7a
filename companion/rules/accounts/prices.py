"""What a contract's answers cost, as data. `scoring.py` applies it, and so does the phone."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.rules.accounts.settlement import Reason

# Players whom a price can name, as it names an answer. No answer has such a key.
STARTER, FIRST_OUT = "@starter", "@out"
ANNOUNCED = "announced"  # Stands for the answer `trick` in a round that was announced.


class Weight(NamedTuple):
    points: int
    reason: str


@dataclass(frozen=True)
class Count:
    """Points for each unit of an answer. An answer that names a player is one unit."""

    key: str  # `crossed-2` is the third name of the answer `crossed`.
    points: int
    reason: Reason
    tells_units: bool = False  # Whether the reason says how many there were.
    # Another answer, and what a unit costs instead for some of its values. If it lists players,
    # its value is the place of the one who scores.
    by: str | None = None
    weights: Mapping[str, Weight] = field(default_factory=dict)


@dataclass(frozen=True)
class Override:
    """The whole score when one player has all that counts."""

    taker: int
    others: int


@dataclass(frozen=True)
class Limit:
    points: int
    exactly: int = 0  # What landing on it scores.
    since: int = 0  # From this total on, a player scores
    only: str | None = None  # this count alone.


@dataclass(frozen=True)
class Stake:
    """If the answer `won` is yes, the others each pay this to `who`. Nothing else counts."""

    chips: int
    who: str
    won: str
    outcomes: tuple[str, ...]  # Of a win, and of a loss if `who` then pays each of them.
    reasons: tuple[str, ...]


@dataclass(frozen=True)
class Pot:
    """Each point is paid into the pot. Then some may share it."""

    takers: Literal["clean", "out"] | None = None  # Those with no points, or the first out.
    outcomes: tuple[str, ...] = ("points",)  # By the number of takers.
    when_one_has_all: str | None = None  # The outcome then,
    is_shared_then: bool = True  # and whether the takers still share.
    stake: int = 1  # Chips for a point, where points are not kept.


@dataclass(frozen=True, kw_only=True)
class Prices:
    counts: tuple[Count, ...] = ()
    override: Override | None = None
    limit: Limit | None = None
    stake: Stake | None = None
    pot: Pot | None = None  # With none, everyone pays everyone the difference in points.
    keeps_points: bool = True  # Otherwise they only say what goes into the pot.
