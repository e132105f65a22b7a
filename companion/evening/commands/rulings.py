"""Rulings: play on, redeal or foul, and the cards that are evidence for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.commands.base import Command, OnThisTurn
from companion.evening.events import IN_PLAY, Draft, Event
from companion.evening.state import Evening
from companion.evening.topics import TURN, Topic
from companion.rules.cards import Card
from companion.rules.entries import Foul, Player
from companion.rules.referee.infractions import Infraction
from companion.rules.refusal import Refusal

Choice = Literal["play_on", "redeal", "foul"]


def _named(infractions: Sequence[Infraction], play: int) -> Infraction:
    for infraction in infractions:
        if infraction.play == play:
            return infraction
    raise Refusal("infraction_gone")


def _foul(draft: Draft, foul: Foul, infraction: Infraction | None = None) -> list[Event]:
    ruling = e.Ruled(choice="foul", infraction=infraction)
    return [ruling, drafting.saved(replace(draft.round, foul=foul))]


@dataclass(frozen=True)
class Rule(OnThisTurn):
    play: int
    choice: Choice

    def decide(self, evening: Evening) -> list[Event]:
        draft = drafting.draft_of(evening)
        progress = drafting.check_draft(evening, IN_PLAY, draft)
        infraction = _named(drafting.unruled(draft, progress), self.play)
        if self.choice == "foul":
            return _foul(draft, Foul(infraction.player), infraction)
        ruling = e.Ruled(choice=self.choice, infraction=infraction)
        if self.choice == "redeal":
            return [ruling]
        excused = replace(draft, excused=(*draft.excused, infraction.play))
        return [ruling, *drafting.advanced(evening, excused)]


@dataclass(frozen=True)
class RuleLater(Command):
    entry_id: str
    play: int
    choice: Choice

    def decide(self, evening: Evening) -> list[Event]:
        line = evening.lines.get(self.entry_id)
        infraction = _named(line.progress.infractions if line and line.progress else (), self.play)
        ruling = e.Ruled(id=self.entry_id, choice=self.choice, infraction=infraction)
        if self.choice == "foul":
            fouled = replace(evening.round(self.entry_id), foul=Foul(infraction.player))
            return [ruling, e.Corrected(id=self.entry_id, entry=fouled)]
        return [ruling, e.Voided(id=self.entry_id)] if self.choice == "redeal" else [ruling]


@dataclass(frozen=True)
class Redeal(OnThisTurn):
    def decide(self, evening: Evening) -> list[Event]:
        return [e.Ruled(choice="redeal")]


@dataclass(frozen=True)
class CallFoul(Command):
    foul: Foul

    depends_on = (TURN, topics.draft(IN_PLAY))

    def decide(self, evening: Evening) -> list[Event]:
        return _foul(drafting.draft_of(evening), self.foul)


@dataclass(frozen=True)
class ShowCards(Command):
    entry_id: str
    hands: Mapping[Player, tuple[Card, ...]]

    @property
    def depends_on(self) -> Sequence[Topic]:
        return (topics.entry(self.entry_id) if self.entry_id else topics.draft(IN_PLAY),)

    def decide(self, evening: Evening) -> list[Event]:
        if self.entry_id:
            shown = replace(evening.round(self.entry_id), unplayed=self.hands or None)
            return [e.Corrected(id=self.entry_id, entry=shown)]
        draft = drafting.draft_of(evening)
        shown = replace(draft.round, unplayed=self.hands or None)
        return drafting.advanced(evening, replace(draft, round=shown))


@dataclass(frozen=True)
class UseCards(Command):
    """The cards added to a saved round take the place of its result."""

    entry_id: str

    @property
    def depends_on(self) -> Sequence[Topic]:
        return (topics.draft(self.entry_id),)

    def decide(self, evening: Evening) -> list[Event]:
        played, foul = drafting.draft_of(evening, self.entry_id), evening.round(self.entry_id).foul
        return [e.Corrected(id=self.entry_id, entry=replace(played.round, foul=foul))]
