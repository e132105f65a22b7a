"""Adding cards to a saved round, or mending its own. Its result stands until they are used."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.evening import drafting, topics
from companion.evening import events as e
from companion.evening.commands.base import Command
from companion.evening.events import Draft, Event
from companion.evening.reports.evidence import added_cards, best_evidence, with_added_cards
from companion.evening.state import Evening
from companion.evening.topics import Topic
from companion.rules.cards import Card
from companion.rules.entries import Round
from companion.rules.judge import follow_plays
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class OnCards(Command):
    entry_id: str

    @property
    def depends_on(self) -> Sequence[Topic]:
        return topics.entry(self.entry_id), topics.draft(self.entry_id)

    def cards(self, evening: Evening) -> Round:
        """The round with its latest cards, and with nothing else that would end it."""
        if evening.slot(self.entry_id).voided:
            raise Refusal("void")
        round_ = best_evidence(evening, self.entry_id)
        if not round_.plays:
            raise Refusal("no_cards")
        return replace(round_, foul=None, claim=False)


@dataclass(frozen=True)
class SwapCards(OnCards):
    """One card was tapped for another. Who played what follows from the new order."""

    tapped: Card
    meant: Card

    def decide(self, evening: Evening) -> list[Event]:
        if self.tapped == self.meant:
            raise Refusal("no_change")
        round_, other = self.cards(evening), {self.tapped: self.meant, self.meant: self.tapped}
        play = follow_plays(evening.context(round_.unplayed_yet(), self.entry_id))
        for _, card in round_.plays or ():
            if play.over:
                raise Refusal("swap_ends_round", number=len(play.groups()))
            play.add(play.turn or "", other.get(card, card))
        shown = round_.unplayed and {
            player: tuple(other.get(card, card) for card in cards)
            for player, cards in round_.unplayed.items()
        }
        mended = replace(round_, plays=tuple(play.plays), unplayed=shown)
        return drafting.advanced(evening, Draft(mended), self.entry_id)


@dataclass(frozen=True)
class TapAgain(OnCards):
    keep: int  # Plays.

    def decide(self, evening: Evening) -> list[Event]:
        round_ = self.cards(evening)
        plays = (round_.plays or ())[: max(self.keep, 0)]
        shorter = replace(round_, plays=plays or None, unplayed=round_.unplayed if plays else None)
        return drafting.advanced(evening, Draft(shorter), self.entry_id)


@dataclass(frozen=True)
class DiscardCards(OnCards):
    def decide(self, evening: Evening) -> list[Event]:
        return [e.Drafted(id=self.entry_id, draft=None)] if self.entry_id in evening.drafts else []


@dataclass(frozen=True)
class UseCards(OnCards):
    """The cards added to a saved round take the place of its result."""

    def decide(self, evening: Evening) -> list[Event]:
        if not added_cards(evening, self.entry_id):
            raise Refusal("no_cards")
        return [e.Corrected(id=self.entry_id, entry=with_added_cards(evening, self.entry_id))]
