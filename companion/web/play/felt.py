"""The table as Play draws it: who sits where, and what each must do after the last step."""

from collections.abc import Mapping
from dataclasses import dataclass

from companion.evening.events import Draft
from companion.evening.state import Evening
from companion.rules.entries import Player, Round


@dataclass(frozen=True)
class Seat:
    player: Player
    chair: int | None  # None on the bench.
    chips: int  # To take or, if negative, to pay.
    points: int
    is_ahead: bool


@dataclass(frozen=True)
class Felt:
    seats: list[Seat]
    round: Round | None  # In progress.
    chair_count: int

    @classmethod
    def of(cls, evening: Evening, round_: Round | None = None) -> "Felt":
        """`round_` stands in for the one in progress."""
        draft = Draft(round_) if round_ else None if evening.closed else evening.in_play
        # What was to be handed over stands until the next round is begun.
        is_past = evening.undone or (draft and (draft.has_taps or draft.round.bidder))
        moved, points = ({}, {}) if is_past else (evening.moved, points_moved(evening))
        chips, chairs = {} if evening.points_only else moved, evening.seating.chairs
        first = [player for place, player in evening.final.ranking() if place == 1]
        ahead = first if len(first) < len(evening.final.ranking()) else []
        seats = [
            Seat(
                p,
                chairs.index(p) if p in chairs else None,
                chips.get(p, 0),
                points.get(p, 0),
                p in ahead,
            )
            for p in evening.present
        ]
        return cls(seats, draft.round if draft else None, len(chairs))

    @classmethod
    def of_round(cls, round_: Round) -> "Felt":
        """A saved round's own players."""
        seats = [Seat(player, chair, 0, 0, False) for chair, player in enumerate(round_.seats)]
        return cls(seats, round_, len(seats))


def points_moved(evening: Evening) -> Mapping[Player, int]:
    """What the last thing done has scored, if it was a round or an adjustment."""
    line = evening.lines.get(evening.steps[-1].saved or "") if evening.steps else None
    return line.change if line and evening.rules.book.scores_points and not evening.undone else {}
