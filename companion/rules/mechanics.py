"""The ways of playing that are not tricks: blind cards, the train, runs and dominoes."""

from collections.abc import Sequence
from itertools import pairwise

from companion.rules.cards import (
    DECK,
    PASS,
    RED_KING,
    SUITS,
    Card,
    highest_of,
    next_in_ring,
    rank,
    suit,
)
from companion.rules.deal import Deal
from companion.rules.duties import MUST_PLAY
from companion.rules.entries import Player, Tally
from companion.rules.play import Play
from companion.rules.refusal import N_, Refusal


class BlindPlay(Play):
    """Each player lays one card, in any order, until the King of hearts is among them."""

    def __init__(self, deal: Deal, hand_size: int) -> None:
        super().__init__(deal, hand_size)
        self.turn = None
        self.table: dict[Card, Player] = {}

    def _lay(self, player: Player, card: Card) -> None:
        if player in self.table.values():
            raise Refusal(
                N_("%(player)s lays a second card before everyone has laid one."), player=player
            )
        self.table[card] = player
        if len(self.table) == len(self.deal.seats):
            self.over = RED_KING in self.table
            if not self.over:
                self.table = {}

    def tally(self) -> Tally:
        if not self.over:
            return {}
        return {"taker": self.table[highest_of(suit(RED_KING), list(self.table))]}


TRAIN_MARKS = (25, 50, 75, 100)
_TRAIN_VALUES = {"A": 11, "X": 10, "K": 4, "O": 3, "U": 2}


def train_value(card: Card) -> int:
    return _TRAIN_VALUES.get(rank(card), 0)


class TrainPlay(Play):
    """Any card in turn, onto one running total."""

    def __init__(self, deal: Deal, hand_size: int) -> None:
        super().__init__(deal, hand_size)
        self.total = 0
        self.crossed: list[Player] = []

    def _lay(self, player: Player, card: Card) -> None:
        self.total += train_value(card)
        if self.total > TRAIN_MARKS[len(self.crossed)]:
            self.crossed.append(player)
        self.over = len(self.crossed) == len(TRAIN_MARKS)
        self.turn = self.deal.round.after(player)

    def cards_by_value(self) -> dict[int, list[Card]]:
        """The cards not yet played, under every value that a card can have."""
        left: dict[int, list[Card]] = {value: [] for value in sorted(map(train_value, DECK))}
        for card in sorted(self.playable()):
            left[train_value(card)].append(card)
        return left

    def add_value(self, value: int) -> None:
        """A card known only by its value. Any card of that value can stand in for it."""
        cards = self.cards_by_value().get(value)
        if not cards:
            raise Refusal(N_("No card worth %(value)s is left."), value=value)
        self.add(self.turn or "", cards[0])

    def tally(self) -> Tally:
        return {"crossed": tuple(self.crossed)}


class RunPlay(Play):
    """Runs of up to four cards of a suit, each added by whoever holds it."""

    LONGEST_RUN = 4

    def __init__(self, deal: Deal, hand_size: int) -> None:
        super().__init__(deal, hand_size)
        self.wanted: Card | None = None
        self.run_starts: list[int] = []

    def playable(self) -> set[Card]:
        return {self.wanted} if self.wanted else super().playable()

    def _lay(self, player: Player, card: Card) -> None:
        if self.wanted is None:
            self.run_starts.append(len(self.plays))
        elif card != self.wanted:
            raise Refusal(
                N_("This card doesn't fit the run, which goes on with: %(card)s."), card=self.wanted
            )
        run_stops = (
            len(self.plays) + 1 - self.run_starts[-1] == self.LONGEST_RUN
            or (rank(card) == "A" and not self.deal.rules.quartel_wraps)
            or next_in_ring(card) in self.gone
        )
        self.wanted, self.turn = (None, player) if run_stops else (next_in_ring(card), None)
        self.over = not self.held[player]

    def groups(self) -> list[Sequence[tuple[Player, Card]]]:
        return [self.plays[a:b] for a, b in pairwise([*self.run_starts, len(self.plays)])]

    def tally(self) -> Tally:
        return {"left": dict(self.held)} if self.over else {}


class DominoPlay(Play):
    """Four rows, one a suit, all opened with the rank of the first card."""

    refereed = True
    allows_passes = True

    def __init__(self, deal: Deal, hand_size: int) -> None:
        super().__init__(deal, hand_size)
        self.rows: dict[str, list[Card]] = {each: [] for each in SUITS}
        self.passes = dict.fromkeys(deal.seats, 0)
        self.out: list[Player] = []
        self.left: dict[Player, int] | None = None

    def _open_ends(self) -> set[Card]:
        start = rank(self.plays[0][1])
        return {next_in_ring(row[-1]) if row else each + start for each, row in self.rows.items()}

    def playable(self) -> set[Card]:
        return self._open_ends() - self.gone if self.plays else super().playable()

    def _lay(self, player: Player, card: Card) -> None:
        if card == PASS:
            if not self.plays:
                raise Refusal(N_("Nobody can pass before the first card."))
            self.passes[player] += 1
            self._doubt({MUST_PLAY: self.playable()})
        else:
            if self.plays and card not in self._open_ends():
                raise Refusal(N_("This card doesn't fit the layout: %(card)s."), card=card)
            self.rows[suit(card)].append(card)
            if not self.held[player]:
                self.out.append(player)
                self.left = self.left or dict(self.held)
        self.over = len(self.out) == (3 if self.deal.rules.lorum_play_on else 1)
        in_order = self.deal.round.in_order_from(self.deal.round.after(player))
        self.turn = next(seat for seat in in_order if self.held[seat])

    def tally(self) -> Tally:
        known: dict[str, object] = {"passes": dict(self.passes)}
        if self.left:
            known["left"] = self.left
        if self.deal.rules.lorum_play_on:
            known["order"] = (*self.out, self.turn) if self.over else tuple(self.out)
        return known
