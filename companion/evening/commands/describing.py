"""A session's date of play, title and note."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from companion.evening import events as e
from companion.evening.commands.base import Command, Stale
from companion.evening.events import Description, Event
from companion.evening.state import Evening
from companion.rules.refusal import Refusal

EARLIEST = date(1900, 1, 1)
FURTHEST_AHEAD = timedelta(days=366)


def check_date(day: date) -> None:
    if not EARLIEST <= day <= datetime.now(UTC).date() + FURTHEST_AHEAD:
        raise Refusal("unlikely_year", number=day.year)


@dataclass(frozen=True)
class Describe(Command):
    """Only what differs from the form as it was shown is changed, so other phones' edits stay."""

    typed: Description
    shown_at: int | None = None  # The session's version.

    def _shown(self, evening: Evening) -> Description:
        since = evening.version if self.shown_at is None else self.shown_at
        replaced = (each.was.description for each in evening.log if each.seq > since)
        return next(filter(None, replaced), evening.description)

    def merged(self, evening: Evening) -> Description:
        typed, shown = self.typed._asdict(), self._shown(evening)._asdict()
        return evening.description._replace(**{k: v for k, v in typed.items() if v != shown[k]})

    def decide(self, evening: Evening) -> list[Event]:
        now, new = evening.description, self.merged(evening)
        if any(
            held not in both for held, *both in zip(now, self._shown(evening), new, strict=True)
        ):
            raise Stale("described_meanwhile")
        if new.date != now.date:
            check_date(new.date)
        return [] if new == now else [e.Described(**new._asdict(), undoable=True)]
