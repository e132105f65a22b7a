"""Following a round card by card. Each way of playing is a subclass of `CardPlay`."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from companion.rules.cards import PASS, Card
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.limits import MOST_PLAYS
from companion.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Doubt:
    """A play that broke a duty if its player held any of the cards listed for that duty."""

    index: int
    better: Mapping[str, Collection[Card]]


class CardPlay(ABC):
    refereed: ClassVar[bool] = False  # Whether a player can break a rule at all.
    allows_passes: ClassVar[bool] = False
    has_card_pad: ClassVar[bool] = True

    def __init__(self, context: RoundContext, hand_size: int) -> None:
        self.context = context
        self.plays: list[tuple[Player, Card]] = []
        self.gone: set[Card] = set()
        self.held = dict.fromkeys(context.seats, hand_size)
        self.doubts: list[Doubt] = []
        self.turn: Player | None = context.round.starter  # None: more than one player may be next.
        self.may_go_on: Player | None = None  # Who has just laid a card, and may lay another.
        self.over = False

    def add(self, player: Player, card: Card) -> None:
        self.context.seated(player)
        if self.over:
            raise Refusal("plays_after_end")
        if len(self.plays) == MOST_PLAYS:
            raise Refusal("too_many_plays", most=MOST_PLAYS)
        if self.turn not in (None, player) and not (player == self.may_go_on and card != PASS):
            raise Refusal("out_of_turn", player=player, other=self.turn)
        if card != PASS:
            self.context.take_card(card, self.gone)
            self.held[player] -= 1
        elif not self.allows_passes:
            raise Refusal("no_passing")
        self._lay(player, card)
        self.plays.append((player, card))

    @property
    def candidates(self) -> tuple[Player, ...]:
        """Who can lay the next card."""
        if self.turn is None:
            return tuple(player for player, held in self.held.items() if held)
        return (self.turn, self.may_go_on) if self.may_go_on else (self.turn,)

    @property
    def can_stop(self) -> bool:
        """Whether the plays so far settle the round, although more may follow."""
        return self.over

    def playable(self) -> set[Card]:
        """The cards that can physically come next, whatever the duties of their holder."""
        return set(self.context.deck) - self.gone

    def groups(self) -> list[Sequence[tuple[Player, Card]]]:
        """The plays in the steps in which they are replayed."""
        size = len(self.context.seats)
        return [self.plays[start : start + size] for start in range(0, len(self.plays), size)]

    def _doubt(self, better: Mapping[str, Collection[Card]]) -> None:
        if better:
            self.doubts.append(Doubt(len(self.plays), better))

    @abstractmethod
    def _lay(self, player: Player, card: Card) -> None:
        """Move `turn` and `over` on. `plays` does not hold this play yet."""

    @abstractmethod
    def tally(self) -> Tally:
        """What is known so far: the whole tally once the round is over."""


class NoPlay(CardPlay):
    """For a contract that is entered as a tally only."""

    has_card_pad = False

    def _lay(self, player: Player, card: Card) -> None:
        raise Refusal("no_card_pad")

    def tally(self) -> Tally:
        return {}
