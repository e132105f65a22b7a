"""Recording a round as it is played: tricks, cards, passes and the train."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from companion.evening import drafting, topics
from companion.evening.commands.base import Command
from companion.evening.events import Draft, Event
from companion.evening.state import Evening
from companion.evening.topics import TURN, Topic
from companion.rules.cards import PASS, Card
from companion.rules.context import RoundContext
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player, Trick
from companion.rules.judge import follow_plays
from companion.rules.limits import MOST_PLAYS
from companion.rules.referee.infractions import check_not_shown
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Tap(Command):
    """On the round in progress, or on a saved one whose cards are being added."""

    entry_id: str

    @property
    def depends_on(self) -> Sequence[Topic]:
        own = topics.draft(self.entry_id)
        return (own,) if self.entry_id else (TURN, own)

    @abstractmethod
    def step(self, draft: Draft, context: RoundContext) -> Draft: ...

    def decide(self, evening: Evening) -> list[Event]:
        draft = drafting.draft_of(evening, self.entry_id)
        stepped = self.step(draft, evening.context(draft.round, self.entry_id))
        return [] if stepped == draft else drafting.advanced(evening, stepped, self.entry_id)


@dataclass(frozen=True)
class AddPass(Tap):
    """`counts` are passes that were typed before the tap. They are set first."""

    player: Player
    counts: Mapping[Player, int] = field(default_factory=dict)

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        counted = SetPasses(self.entry_id, self.counts).step(draft, context)
        return replace(counted, passes=(*counted.passes, self.player))


@dataclass(frozen=True)
class SetPasses(Tap):
    counts: Mapping[Player, int]

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        if sum(self.counts.values()) > MOST_PLAYS:
            raise Refusal("too_many_plays", most=MOST_PLAYS)
        # Those that stay keep their order, so that Take back finds the latest.
        missing, passes = Counter(self.counts), []
        for player in draft.passes:
            if player not in self.counts or missing[player] > 0:
                passes.append(player)
                missing[player] -= 1
        return replace(draft, passes=(*passes, *missing.elements()))


@dataclass(frozen=True)
class AddValue(Tap):
    value: int

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        return replace(draft, values=(*draft.values, self.value))


@dataclass(frozen=True)
class Announce(Tap):
    announced: bool

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        return replace(draft, round=replace(draft.round, announced=self.announced))


@dataclass(frozen=True)
class Double(Tap):
    key: str
    doubled: bool

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        others = tuple(key for key in draft.round.doubled if key != self.key)
        doubled = (*others, self.key) if self.doubled else others
        return replace(draft, round=replace(draft.round, doubled=tuple(sorted(doubled))))


@dataclass(frozen=True)
class AddTrick(Tap):
    winner: Player
    cards: tuple[Card, ...] = ()

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        contract, tricks = (
            context.contract,
            draft.round.tricks or (),
        )
        cards: Sequence[Card] = self.cards
        if isinstance(contract, TrickContract) and len(tricks) + 1 == contract.most_tricks(context):
            cards = contract.cards_to_come(tricks, context)  # They can be nowhere else.
        return replace(
            draft, round=replace(draft.round, tricks=(*tricks, Trick(self.winner, tuple(cards))))
        )


@dataclass(frozen=True)
class AddCard(Tap):
    card: Card
    player: Player | None = None  # Where more than one could lay it.

    def step(self, draft: Draft, context: RoundContext) -> Draft:
        play = follow_plays(context)
        player = play.turn if self.card == PASS else self.player or play.turn
        if not play.has_card_pad:
            raise Refusal("no_card_pad")
        if player is None:
            raise Refusal("who_laid_it")
        check_not_shown(play, draft.round.unplayed or {}, player, self.card)
        play.add(player, self.card)
        # A card that was shown and is now played is no longer unplayed.
        shown = {
            holder: tuple(each for each in cards if (holder, each) != play.plays[-1])
            for holder, cards in (draft.round.unplayed or {}).items()
        }
        return replace(
            draft, round=replace(draft.round, plays=tuple(play.plays), unplayed=shown or None)
        )


@dataclass(frozen=True)
class TakeBack(Tap):
    def step(self, draft: Draft, context: RoundContext) -> Draft:
        if not draft.has_taps:
            raise Refusal("nothing_to_take_back")
        round_ = draft.round
        plays = (round_.plays or ())[:-1]
        shorter = replace(
            round_,
            tricks=(round_.tricks or ())[:-1] or None,
            plays=plays or None,
            unplayed=round_.unplayed if plays else None,
            announced=False,
        )
        excused = tuple(number for number in draft.excused if number <= len(plays))
        return Draft(shorter, draft.passes[:-1], draft.values[:-1], excused)
