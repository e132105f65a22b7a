"""The table as Play draws it: who sits where, and what each must do after the last step."""

from dataclasses import dataclass
from math import isqrt

from companion.evening.state import Evening
from companion.rules.accounts.settlement import POT
from companion.rules.entries import Player, Round

MOST_CHIPS_DRAWN = 15
CHIPS_A_STACK = 5


@dataclass(frozen=True)
class Seat:
    player: Player
    chair: int | None  # None on the bench.
    chips: int  # To take or, if negative, to pay.
    points: int


@dataclass(frozen=True)
class Felt:
    seats: list[Seat]
    round: Round | None  # In progress.
    chair_count: int
    pot_change: int
    stacks: list[int]  # The pot, as the heights of its stacks of chips.

    @classmethod
    def of(cls, evening: Evening) -> "Felt":
        draft = None if evening.closed else evening.in_play
        # What was to be handed over stands until the next round is begun.
        is_begun = draft and (draft.has_taps or draft.round.bidder) and not evening.undone
        moved = {} if is_begun else evening.moved
        line = evening.lines.get(evening.steps[-1].saved or "") if evening.steps else None
        scores_points = evening.rules.book.scores_points and not (is_begun or evening.undone)
        points = line.change if line and scores_points else {}
        chips, chairs = {} if evening.points_only else moved, evening.seating.chairs
        seats = [
            Seat(p, chairs.index(p) if p in chairs else None, chips.get(p, 0), points.get(p, 0))
            for p in evening.present
        ]
        count = min(isqrt(2 * evening.final.pot), MOST_CHIPS_DRAWN)
        stacks = [min(CHIPS_A_STACK, count - at) for at in range(0, count, CHIPS_A_STACK)]
        return cls(seats, draft.round if draft else None, len(chairs), moved.get(POT, 0), stacks)
