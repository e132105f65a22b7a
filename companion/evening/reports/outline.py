"""A session as lists and groups know it, in a size that doesn't grow with its rounds."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from datetime import date, datetime
from typing import Any, NamedTuple, Self

from companion.evening.events import Paid, Started
from companion.evening.state import Evening
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.ledger import Line, Standing
from companion.rules.accounts.money import Rate
from companion.rules.accounts.settlement import net_points
from companion.rules.entries import Player, Round
from companion.rules.house import Game, HouseRules


class Marked(NamedTuple):
    event: Paid
    at: datetime


# A player's rounds of one contract, and their points in them. In the Slovak game: their regular
# rounds and how many were clean, or their bids and how many were made.
ContractTotal = tuple[int, int]


def _played(round_: Round, line: Line) -> Mapping[Player, int]:
    settlement = line.settlement
    if line.before.rules.book.scores_points:
        scored = net_points(x for x in settlement.scores if not x.reason.code.startswith("lead_"))
        return {player: scored[player] for player in round_.seats}
    if round_.bidder:
        return {round_.bidder: line.change[round_.bidder] > 0}
    paid = {each.payer for each in settlement.transfers}
    return {} if round_.foul else {player: player not in paid for player in round_.seats}


def _by_contract(evening: Evening) -> dict[str, dict[Player, ContractTotal]]:
    found: dict[str, dict[Player, ContractTotal]] = {}
    for _, round_, line in evening.rounds():
        own = found.setdefault(round_.contract, {})
        for player, amount in _played(round_, line).items():
            rounds, total = own.get(player, (0, 0))
            own[player] = rounds + 1, total + amount
    return found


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
    points_only: bool
    makes_debts: bool
    rounds_planned: int | None
    is_disputed: bool
    by_contract: Mapping[str, Mapping[Player, ContractTotal]]  # Once it has been closed.

    @classmethod
    def of(cls, evening: Evening) -> Self:
        facts: dict[str, Any] = {
            "is_disputed": bool(evening.open_challenges()),
            "by_contract": _by_contract(evening) if evening.first_closed_on else {},
        }
        facts |= {x.name: getattr(evening, x.name) for x in fields(cls) if x.name not in facts}
        facts["start"] = evening.start.model_copy(update={"meta": {}, "stack": evening.first_stack})
        facts["payments"] = {i: Marked(each.event, each.at) for i, each in evening.payments.items()}
        return cls(**facts)
