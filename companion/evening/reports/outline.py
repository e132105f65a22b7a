"""A session as lists and groups know it, in a size that doesn't grow with its rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import NamedTuple, Self

from companion.evening.events import Paid, Started
from companion.evening.state import Evening
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.ledger import Standing
from companion.rules.accounts.money import Rate
from companion.rules.entries import Player
from companion.rules.house import Game, HouseRules


class Marked(NamedTuple):
    event: Paid
    at: datetime


@dataclass(frozen=True)
class Outline:
    """It is stored too. A release that scores any log differently must empty that table."""

    start: Started
    game: Game
    rules: HouseRules
    names: Mapping[Player, str]
    present: tuple[Player, ...]
    round_count: int
    as_if_closed: Standing
    closed: bool
    started_at: datetime
    date: date
    title: str
    note: str
    scored_on: datetime
    first_closed_on: datetime | None
    rate: Rate | None
    payments: Mapping[str, Marked]
    billed_against: tuple[Paid, ...]
    persons: Mapping[Player, str]
    pay_notes: Mapping[Player, PayTo]
    points_only: bool = False

    @classmethod
    def of(cls, evening: Evening) -> Self:
        facts = {field.name: getattr(evening, field.name) for field in fields(cls)}
        facts["start"] = evening.start.model_copy(update={"meta": {}, "stack": evening.first_stack})
        facts["payments"] = {i: Marked(each.event, each.at) for i, each in evening.payments.items()}
        return cls(**facts)
