"""A session as lists and groups know it, in a size that doesn't grow with its rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Self

from companion.evening.events import Logged, Paid, Started
from companion.evening.state import Evening
from companion.rules.accounts.ledger import Standing
from companion.rules.accounts.money import Rate
from companion.rules.entries import Player
from companion.rules.house import Game, HouseRules


@dataclass(frozen=True)
class Outline:
    start: Started
    game: Game
    rules: HouseRules
    names: Mapping[Player, str]
    present: tuple[Player, ...]
    round_count: int
    final: Standing
    as_if_closed: Standing
    closed: bool
    started_at: datetime
    scored_on: datetime
    first_closed_on: datetime | None
    rate: Rate | None
    payments: Mapping[str, Logged[Paid]]
    pay_notes: Mapping[Player, str]

    @classmethod
    def of(cls, evening: Evening) -> Self:
        facts = {field.name: getattr(evening, field.name) for field in fields(cls)}
        facts["start"] = evening.start.model_copy(update={"meta": {}})
        return cls(**facts)
