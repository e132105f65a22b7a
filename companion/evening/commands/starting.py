"""The first event of a session. It has no log to be run against, so the store takes it whole."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from companion.evening.cash import cash_rate
from companion.evening.checks import check_people
from companion.evening.commands.describing import check_date
from companion.evening.events import Started
from companion.evening.reports.outline import Outline
from companion.rules.accounts.money import Rate
from companion.rules.house import HouseRules
from companion.rules.names import name_key
from companion.rules.table.schedule import Schedule
from companion.rules.table.seating import CHAIRS

JUST_STARTED = timedelta(minutes=30)


@dataclass(frozen=True)
class Start:
    names: Sequence[str]
    rules: HouseRules
    dealer: int | None = None  # Counted from 1. None draws by lot.
    schedule: Schedule | None = None
    stack: int | None = None
    rate: Rate | None = None
    title: str = ""
    day: date | None = None
    points_only: bool = False  # A pot, stacks or a value of a chip overrule it.

    def decide(self) -> Started:
        players = {f"p{number}": name for number, name in enumerate(self.names, 1)}
        check_people(tuple(players))
        if self.day:
            check_date(self.day)
        return Started(
            game=self.rules.game,
            players=players,
            rules=self.rules.spelt_out(),
            rulebook=self.rules.description,
            people=tuple(players),
            dealer=f"p{self.dealer}" if self.dealer else secrets.choice(list(players)[:CHAIRS]),
            schedule=None if self.rules.book.has_bidding else self.schedule,
            stack=self.stack,
            rate=self.rate and cash_rate(self.rate.currency, self.rate.chip),
            points_only=self.points_only and not (self.rules.has_pot or self.stack or self.rate),
            title=self.title,
            date=self.day,
        )


def repeats(start: Started, earlier: Outline) -> bool:
    """Whether the same people have just sat down to this game, and played nothing yet."""
    return (
        not (earlier.round_count or earlier.closed)
        and (earlier.game, earlier.rules.description) == (start.game, start.rulebook)
        and datetime.now(UTC) - earlier.started_at < JUST_STARTED
        and {name_key(earlier.names[player]) for player in earlier.present}
        == set(map(name_key, start.players.values()))
    )
