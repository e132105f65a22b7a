"""Rulings: play on, redeal or foul, and the cards that are evidence for them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.admission import as_if_stored
from companion.evening.commands.added_cards import OnCards
from companion.evening.commands.base import Command, OnThisTurn
from companion.evening.commands.corrections import Void
from companion.evening.events import IN_PLAY, Draft, Event
from companion.evening.reports.evidence import added_cards, offending_trick, was_let_stand
from companion.evening.state import Evening
from companion.evening.topics import TURN, Topic
from companion.rules.cards import Card
from companion.rules.entries import Foul, Player, Round
from companion.rules.judge import examine
from companion.rules.referee.infractions import Infraction
from companion.rules.referee.quick_check import checked
from companion.rules.refusal import Refusal

Choice = Literal["play_on", "redeal", "foul"]


def _named(infractions: Sequence[Infraction], play: int) -> Infraction:
    for infraction in infractions:
        if infraction.play == play:
            return infraction
    raise Refusal("infraction_gone")


def ruled(choice: Choice, infraction: Infraction, cards: Round, entry_id: str = IN_PLAY) -> e.Ruled:
    trick = offending_trick(cards, infraction)
    return e.Ruled(id=entry_id, choice=choice, infraction=infraction, cards=trick)


@dataclass(frozen=True)
class Rule(OnThisTurn):
    play: int
    choice: Choice

    def decide(self, evening: Evening) -> list[Event]:
        draft = drafting.draft_of(evening)
        progress = drafting.check_draft(evening, IN_PLAY, draft)
        infraction = _named(drafting.unruled(draft, progress), self.play)
        ruling = ruled(self.choice, infraction, draft.round)
        if self.choice == "foul":
            return [ruling, drafting.saved(replace(draft.round, foul=Foul(infraction.player)))]
        if self.choice == "redeal":
            return [ruling]
        excused = replace(draft, excused=(*draft.excused, infraction.play))
        return [ruling, *drafting.advanced(evening, excused)]


@dataclass(frozen=True)
class RuleLater(OnCards):
    """On a saved round, by its own cards or by those added to it, finished or not."""

    play: int
    choice: Choice

    def decide(self, evening: Evening) -> list[Event]:
        cards = self.cards(evening)
        infraction = _named(examine(evening.context(cards, self.entry_id)).infractions, self.play)
        saved, added = evening.round(self.entry_id), added_cards(evening, self.entry_id)
        if saved.foul:
            raise Refusal("infraction_gone")
        ruling = ruled(self.choice, infraction, cards, self.entry_id)
        if self.choice == "foul":
            fouled = replace(cards if added else saved, foul=Foul(infraction.player))
            return [ruling, e.Corrected(id=self.entry_id, entry=fouled)]
        if self.choice == "play_on":
            return [] if was_let_stand(evening, self.entry_id, cards, infraction) else [ruling]
        events = [ruling, *Void(self.entry_id).decide(evening)]
        return [*events, *_dealt_again(as_if_stored(evening, events), self.entry_id)]


def _dealt_again(evening: Evening, entry_id: str) -> list[Event]:
    """Drop the void round's bid or sold lead, if the deal has gone back to it."""
    again, due = replace(evening.round(entry_id).unplayed_yet(), announced=False), evening.in_play
    if not (due and evening.slots[entry_id].wound_back and due.round.seats == again.seats):
        return []
    return [e.Drafted(draft=Draft(again))]


@dataclass(frozen=True)
class Redeal(OnThisTurn):
    def decide(self, evening: Evening) -> list[Event]:
        return [e.Ruled(choice="redeal")]


@dataclass(frozen=True)
class CallFoul(Command):
    foul: Foul
    answers: tuple[tuple[str, str], ...] = ()  # Of the quick check that found it.

    depends_on = (TURN, topics.draft(IN_PLAY))

    def repeats(self, event: Event) -> bool:
        entry = event.entry if isinstance(event, e.Entered) else None
        return isinstance(entry, Round) and entry.foul == self.foul

    def decide(self, evening: Evening) -> list[Event]:
        round_ = drafting.draft_of(evening).round
        given = checked(evening.context(round_), self.answers)[2] if self.answers else ()
        ruling = e.Ruled(choice="foul", checked=tuple(given))
        return [ruling, drafting.saved(replace(round_, foul=self.foul))]


@dataclass(frozen=True)
class ShowCards(Command):
    entry_id: str
    hands: Mapping[Player, tuple[Card, ...]]

    @property
    def depends_on(self) -> Sequence[Topic]:
        own = topics.entry(self.entry_id) if self.entry_id else TURN
        return own, topics.draft(self.entry_id)

    def decide(self, evening: Evening) -> list[Event]:
        if self.entry_id and not added_cards(evening, self.entry_id):
            saved = evening.round(self.entry_id)
            shown = replace(saved, unplayed=self.hands or None)
            return [e.Corrected(id=self.entry_id, entry=shown)] if shown != saved else []
        draft = drafting.draft_of(evening, self.entry_id)
        shown = replace(draft.round, unplayed=self.hands or None)
        return drafting.advanced(evening, replace(draft, round=shown), self.entry_id)
