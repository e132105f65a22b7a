"""The twelve contracts of Hungarian Lórum. Those that clauses can't describe have a class."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.rules.accounts.prices import ANNOUNCED, Count, Override, Weight
from companion.rules.accounts.settlement import Reason
from companion.rules.cards import HEARTS, OBERS, RED_KING
from companion.rules.context import RoundContext
from companion.rules.contracts.clauses import LAST, Cards, Clause, EveryTrick, OneTrick
from companion.rules.contracts.counting import Counting
from companion.rules.contracts.points import PointsContract
from companion.rules.contracts.questions import Question, WhichTrick, Who, WhoEach, always, never
from companion.rules.contracts.shedding import Domino, Runs
from companion.rules.entries import Player, Tally, Trick
from companion.rules.play.blind import BlindPlay
from companion.rules.play.dominoes import Layout
from companion.rules.play.train import TRAIN_THRESHOLDS, TrainPlay
from companion.rules.referee.duties import (
    FIRST_TRICK_HEART,
    FIRST_TRICK_OBER,
    Duty,
    NotInFirstTrick,
)
from companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from companion.rules.house import HouseRules

PENALTY = 8
# In the order of the full list.
OPENING = ("no_hearts", "obers", "no_tricks")
OPTIONAL = (
    *("first_last", "fifth_trick", "seventh_trick", "red_king"),
    *("hairy_ape", "train", "quartel", "all_bad"),
)
CLOSING = ("lorum",)
KEYS = (*OPENING, *OPTIONAL, *CLOSING)

_BANS = {
    "obers": NotInFirstTrick(cards=OBERS, rule=FIRST_TRICK_OBER),
    "no_hearts": NotInFirstTrick(cards=HEARTS, rule=FIRST_TRICK_HEART),
}


@dataclass(eq=False, kw_only=True)
class RedKing(Counting):
    can_be_announced = True
    on_scale: bool

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return RED_KING in last.cards

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        needed = always if self.on_scale else never
        return Who("taker"), WhichTrick("trick", self.most_tricks(context), needed=needed)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        taker = super().reduce(tricks, context)["taker"]
        return {"taker": taker, "trick": len(tricks) if taker else None}

    def check(self, tally: Tally, context: RoundContext) -> None:
        last = self.most_tricks(context)
        if context.round.announced and tally.get("trick", last) != last:
            raise Refusal("announced_too_early", number=tally["trick"])

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        scale = {
            "1": Weight(16, "king_first"),
            str(self.most_tricks(context)): Weight(32, "king_last"),
            ANNOUNCED: Weight(64, "king_announced"),
        }
        on_scale = Count("taker", PENALTY, Reason("king_between"), by="trick", weights=scale)
        return (on_scale,) if self.on_scale else super().counts(context)


@dataclass(eq=False, kw_only=True)
class HairyApe(PointsContract):
    mechanic = BlindPlay

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Who("taker"),)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        return (Count("taker", PENALTY, Reason("king")),)


@dataclass(eq=False, kw_only=True)
class Train(PointsContract):
    mechanic = TrainPlay
    sign: int

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (WhoEach("crossed", TRAIN_THRESHOLDS),)

    def counts(self, context: RoundContext) -> tuple[Count, ...]:
        return tuple(
            Count(f"crossed-{place}", self.sign * (place + 1), Reason("crossed", total))
            for place, total in enumerate(TRAIN_THRESHOLDS)
        )


class AllBad(Counting):
    """Stored rounds were held to less than a table's own contracts are, and must still open."""

    def _may_hold_heart_ober(self, tally: Tally, player: Player) -> bool:
        if "hearts" not in tally or "obers" not in tally:
            return False
        other_hearts = tally["hearts"][player] - (tally.get("taker") == player)
        return bool(other_hearts > 0 and tally["obers"][player])

    def check(self, tally: Tally, context: RoundContext) -> None:
        taker = tally.get("taker")
        if taker and "hearts" in tally and not tally["hearts"][taker]:
            raise Refusal("king_without_heart", player=taker)
        heart_ober_placed = False
        for player, won in tally.get("tricks", {}).items():
            hearts = tally["hearts"][player] if "hearts" in tally else int(player == taker)
            excess = hearts + tally.get("obers", {}).get(player, 0) - won * len(context.seats)
            # The Ober of hearts is one card, though it counts as a heart and as an Ober.
            if excess == 1 and not heart_ober_placed and self._may_hold_heart_ober(tally, player):
                heart_ober_placed = True
            elif excess > 0:
                raise Refusal("cards_dont_fit", player=player, count=won)
            ends = [tally.get("first"), tally.get("last")].count(player)
            if ends > won:
                raise Refusal("too_few_for_ends", player=player)

    def check_typed(self, tally: Tally, context: RoundContext) -> None:
        placed = any(self._may_hold_heart_ober(tally, player) for player in context.seats)
        if "hearts" in tally and "obers" in tally and not placed:
            raise Refusal("no_heart_ober")


def contracts_under(rules: HouseRules) -> dict[str, PointsContract]:
    """All twelve, with these house rules written into them."""
    ends = rules.first_last_points
    clauses: dict[str, tuple[Clause, ...]] = {
        "no_tricks": (EveryTrick(key="tricks", points=1),),
        "no_hearts": (Cards(key="hearts", cards=HEARTS, points=1, code="hearts"),),
        "obers": (Cards(key="obers", cards=OBERS, points=2, code="obers"),),
        "red_king": (Cards(key="taker", cards=frozenset([RED_KING]), points=PENALTY, code="king"),),
        "first_last": (
            OneTrick(key="first", trick=1, points=ends),
            OneTrick(key="last", trick=LAST, points=ends),
        ),
    }

    def duties(*keys: str) -> tuple[Duty, ...]:
        return Duty(), *(
            ban for key, ban in _BANS.items() if key in keys and rules.first_trick_bans
        )

    def avoiding(key: str) -> Counting:
        take_all = Override(0, rules.take_all) if rules.take_all else None
        return Counting(key=key, clauses=clauses[key], duties=duties(key), take_all=take_all)

    def up_to_trick(key: str, number: int) -> Counting:
        clause = OneTrick(key="taker", trick=number, points=PENALTY)
        return Counting(key=key, clauses=(clause,), ends_after=number)

    on_scale, hand = rules.red_king == "scale", 2 if rules.first_last_short else None
    parts = tuple(each for key in clauses if key in rules.all_bad for each in clauses[key])
    layout = Layout(plays_on=rules.lorum_play_on)
    contracts = (
        avoiding("no_hearts"),
        avoiding("obers"),
        Counting(key="no_tricks", clauses=clauses["no_tricks"]),
        Counting(key="first_last", clauses=clauses["first_last"], hand=hand),
        up_to_trick("fifth_trick", 5),
        up_to_trick("seventh_trick", 7),
        RedKing(
            key="red_king",
            clauses=clauses["red_king"],
            on_scale=on_scale,
            foul_factor=4 if on_scale else 1,
        ),
        HairyApe(key="hairy_ape"),
        Train(key="train", sign=-1 if rules.train == "reward" else 1),
        Runs(key="quartel", wraps=rules.quartel_wraps),
        AllBad(key="all_bad", clauses=parts, duties=duties(*rules.all_bad), foul_factor=4),
        Domino(key="lorum", layout=layout, passing=rules.pass_points, takes_pot=True),
    )
    return {contract.key: contract for contract in contracts}
