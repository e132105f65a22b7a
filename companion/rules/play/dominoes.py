"""A layout of four rows, as in Lórum."""

from dataclasses import dataclass

from companion.rules.cards import PASS, RANKS, SUITS, Card, height, rank, suit
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.play.base import CardPlay
from companion.rules.referee.duties import MUST_PLAY
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class Layout:
    start: str | None = None  # The rank that opens a row. None: that of the first card.
    both_ways: bool = False  # Up to the Ace and down to the VII. Otherwise upward, in a ring.
    several: bool = False  # A player may lay more cards than one in a turn.
    plays_on: bool = False  # Until one player is left.


class DominoPlay(CardPlay):
    """Four rows, one a suit, all opened with one rank."""

    refereed = True
    allows_passes = True

    def __init__(self, context: RoundContext, hand_size: int, layout: Layout) -> None:
        super().__init__(context, hand_size)
        self.layout, self.start = layout, layout.start
        self.rows: dict[str, list[Card]] = {each: [] for each in SUITS}
        self.passes = dict.fromkeys(context.seats, 0)
        self.out: list[Player] = []
        self.left: dict[Player, int] | None = None
        self._lay_missing_cards()

    def _open_ends(self) -> set[Card]:
        ends: set[Card] = set()
        for key, row in self.rows.items():
            if not row:
                ends.add(key + (self.start or ""))
            elif self.layout.both_ways:
                heights = height(row[0]) - 1, height(row[-1]) + 1
                ends.update(key + RANKS[each] for each in heights if 0 <= each < len(RANKS))
            elif len(row) < len(RANKS):
                ends.add(key + RANKS[(height(row[-1]) + 1) % len(RANKS)])
        return ends

    def _put(self, card: Card) -> None:
        row = self.rows[suit(card)]
        is_below = self.layout.both_ways and row and height(card) < height(row[0])
        row.insert(0 if is_below else len(row), card)

    def _lay_missing_cards(self) -> None:
        """Lay the cards that were taken out for three players, as soon as they fit."""
        while self.start and (missing := self._open_ends().difference(self.context.deck)):
            self._put(min(missing))

    def playable(self) -> set[Card]:
        return self._open_ends() if self.start else super().playable()

    def _lay(self, player: Player, card: Card) -> None:
        if card == PASS:
            if not self.start:
                raise Refusal("pass_first")
            self.passes[player] += 1
            self._doubt({MUST_PLAY: self.playable()})
        else:
            if self.start and card not in self._open_ends():
                raise Refusal("not_in_layout", card=card)
            self.start = self.start or rank(card)
            self._put(card)
            self._lay_missing_cards()
            if not self.held[player]:
                self.out.append(player)
                self.left = self.left or dict(self.held)
        self.over = len(self.out) == (len(self.held) - 1 if self.layout.plays_on else 1)
        in_order = self.context.round.in_order_from(self.context.round.after(player))
        self.turn = next(seat for seat in in_order if self.held[seat])
        self.may_go_on = player if self.layout.several and card != PASS else None

    def tally(self) -> Tally:
        known: dict[str, object] = {"passes": dict(self.passes)}
        if self.left:
            known["left"] = self.left
        if self.layout.plays_on:
            known["order"] = (*self.out, self.turn) if self.over else tuple(self.out)
        return known
