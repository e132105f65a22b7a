"""Commands whose work is done by the store, since no link may reach an event."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Literal

from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.commands.starting import Start
from companion.evening.events import Event, Started
from companion.evening.state import Evening
from companion.rules.entries import Player
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class ReplaceLink(Command):
    role: Literal["score", "watch"]
    shown_at: int | None = None  # The version at which the link to be replaced was shown.

    def decide(self, evening: Evening) -> list[Event]:
        event = e.LinkReplaced(role=self.role)
        since = evening.version if self.shown_at is None else self.shown_at
        is_done = any(each.seq > since and each.event == event for each in evening.log)
        return [] if is_done else [event]


@dataclass(frozen=True)
class PlayAgain(Command):
    day: date | None = None
    labels: Mapping[Player, str] = field(default_factory=dict)  # As their group calls them now.

    def decide(self, evening: Evening) -> list[Event]:
        if not evening.closed:
            raise Refusal("reopened")
        return [e.PlayedAgain()]

    def next_session(self, evening: Evening) -> tuple[Started, dict[Player, Player]]:
        """The people at the table, on the rules and rate that they ended on, and their new ids."""
        called, first = {**evening.names, **self.labels}, evening.start
        names = [called[player] for player in evening.present]
        rate = None if evening.points_only else evening.rate
        start = Start(
            names,
            evening.rules,
            schedule=first.schedule,
            stack=evening.stack,
            rate=rate,
            day=self.day,
            points_only=evening.points_only,
        ).decide()
        return start, dict(zip(evening.present, start.people, strict=True))

    def pay_notes(self, evening: Evening, new_ids: dict[Player, Player]) -> list[Event]:
        """The events that carry over where each player is paid. A group remembers that itself."""
        return [
            e.PayNoteSet(player=new_ids[player], **pay_to.details())
            for player, pay_to in evening.pay_notes.items()
            if pay_to and player in new_ids
        ]
