"""A layout of four rows, as in Lórum."""

from companion.rules.cards import (
    PASS,
    SUITS,
    Card,
    next_in_ring,
    rank,
    suit,
)
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Tally
from companion.rules.play.base import CardPlay
from companion.rules.referee.duties import MUST_PLAY
from companion.rules.refusal import Refusal


class DominoPlay(CardPlay):
    """Four rows, one a suit, all opened with the rank of the first card."""

    refereed = True
    allows_passes = True

    def __init__(self, context: RoundContext, hand_size: int) -> None:
        super().__init__(context, hand_size)
        self.rows: dict[str, list[Card]] = {each: [] for each in SUITS}
        self.passes = dict.fromkeys(context.seats, 0)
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
                raise Refusal("pass_first")
            self.passes[player] += 1
            self._doubt({MUST_PLAY: self.playable()})
        else:
            if self.plays and card not in self._open_ends():
                raise Refusal("not_in_layout", card=card)
            self.rows[suit(card)].append(card)
            if not self.held[player]:
                self.out.append(player)
                self.left = self.left or dict(self.held)
        self.over = len(self.out) == (3 if self.context.rules.lorum_play_on else 1)
        in_order = self.context.round.in_order_from(self.context.round.after(player))
        self.turn = next(seat for seat in in_order if self.held[seat])

    def tally(self) -> Tally:
        known: dict[str, object] = {"passes": dict(self.passes)}
        if self.left:
            known["left"] = self.left
        if self.context.rules.lorum_play_on:
            known["order"] = (*self.out, self.turn) if self.over else tuple(self.out)
        return known
