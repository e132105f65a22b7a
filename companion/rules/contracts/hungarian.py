"""The twelve contracts of Hungarian Lórum. Each states only what sets it apart."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

from companion.rules.accounts.settlement import Reason, Score
from companion.rules.cards import HEARTS, OBERS, RED_KING, Card
from companion.rules.context import RoundContext
from companion.rules.contracts.points import PointsContract, score_each
from companion.rules.contracts.questions import (
    CardsLeft,
    Count,
    OrderOut,
    Question,
    Split,
    WhichTrick,
    Who,
    WhoEach,
    always,
    never,
    split_hearts,
    went_out,
)
from companion.rules.contracts.tricks import TrickContract, captor, captured, winner_of
from companion.rules.entries import Player, Tally, Trick
from companion.rules.house import HouseRules
from companion.rules.play.blind import BlindPlay
from companion.rules.play.dominoes import DominoPlay
from companion.rules.play.runs import RunPlay
from companion.rules.play.train import TRAIN_MARKS, TrainPlay
from companion.rules.referee.duties import FIRST_TRICK_HEART, FIRST_TRICK_OBER, FOLLOW_SUIT
from companion.rules.refusal import Refusal

HAND = 8
PENALTY = 8


class Tricks(PointsContract, TrickContract):
    def bans(self, context: RoundContext) -> tuple[str, ...]:
        return ()

    def duties(self, context: RoundContext, first_trick: bool) -> tuple[str, ...]:
        banned = first_trick and context.rules.first_trick_bans
        return (FOLLOW_SUIT, *(self.bans(context) if banned else ()))


class AvoidCards(Tricks):
    cards: ClassVar[frozenset[Card]]
    question: ClassVar[Split]
    points: ClassVar[int]
    ban: ClassVar[str]

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return self.cards

    def bans(self, context: RoundContext) -> tuple[str, ...]:
        return (self.ban,)

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (self.question,)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        return {self.question.key: captured(tricks, self.cards, context)}

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        counts = tally[self.question.key]
        taker = max(counts, key=counts.get)
        if context.rules.take_all and counts[taker] == len(self.cards):
            reason = Reason("take_all", players=(taker,))
            return [
                Score(other, context.rules.take_all, reason)
                for other in context.round.others(taker)
            ]
        return score_each(counts, self.points, self.question.key)


class NoHearts(AvoidCards):
    key = "no_hearts"
    cards, points, ban = HEARTS, 1, FIRST_TRICK_HEART
    question = split_hearts()


class Obers(AvoidCards):
    key = "obers"
    cards, points, ban = OBERS, 2, FIRST_TRICK_OBER
    question = Split("obers", 4)


class NoTricks(Tricks):
    key = "no_tricks"

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Split("tricks", HAND),)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        won = Counter(trick.winner for trick in tricks)
        return {"tricks": {player: won[player] for player in context.seats}}

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return score_each(tally["tricks"], 1, "tricks")


class FirstLast(Tricks):
    key = "first_last"

    def hand_size(self, context: RoundContext) -> int:
        return 2 if context.rules.first_last_short else HAND

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return Who("first"), Who("last")

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        return {"first": winner_of(tricks, 1), "last": winner_of(tricks, self.hand_size(context))}

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        points = context.rules.first_last_points
        return [Score(tally[end], points, Reason(f"{end}_trick")) for end in ("first", "last")]


class OneTrick(Tricks):
    number: ClassVar[int]

    def most_tricks(self, context: RoundContext) -> int:
        return self.number

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Who("taker"),)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        return {"taker": winner_of(tricks, self.number)}

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return [Score(tally["taker"], PENALTY, Reason("nth_trick", self.number))]


class FifthTrick(OneTrick):
    key, number = "fifth_trick", 5


class SeventhTrick(OneTrick):
    key, number = "seventh_trick", 7


class RedKing(Tricks):
    key = "red_king"
    can_be_announced = True

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return frozenset([RED_KING])

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return RED_KING in last.cards

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        on_scale = context.rules.red_king == "scale"
        return Who("taker"), WhichTrick("trick", HAND, needed=always if on_scale else never)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        taker = captor(tricks, RED_KING)
        return {"taker": taker, "trick": len(tricks) if taker else None}

    def check(self, tally: Tally, context: RoundContext) -> None:
        if context.round.announced and tally.get("trick", HAND) != HAND:
            raise Refusal("announced_too_early", number=tally["trick"])

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        if context.rules.red_king == "flat":
            points, code = PENALTY, "king"
        elif context.round.announced:
            points, code = 64, "king_announced"
        else:
            scale = {1: (16, "king_first"), HAND: (32, "king_last")}
            points, code = scale.get(tally["trick"], (PENALTY, "king_between"))
        return [Score(tally["taker"], points, Reason(code))]

    def foul_points(self, rules: HouseRules) -> int:
        return rules.foul_points * (4 if rules.red_king == "scale" else 1)


class HairyApe(PointsContract):
    key = "hairy_ape"
    mechanic = BlindPlay

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (Who("taker"),)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return [Score(tally["taker"], PENALTY, Reason("king"))]


class Train(PointsContract):
    key = "train"
    mechanic = TrainPlay

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (WhoEach("crossed", TRAIN_MARKS),)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        sign = -1 if context.rules.train == "reward" else 1
        crossings = enumerate(zip(tally["crossed"], TRAIN_MARKS, strict=True), 1)
        return [Score(who, sign * nth, Reason("crossed", mark)) for nth, (who, mark) in crossings]


class Quartel(PointsContract):
    key = "quartel"
    mechanic = RunPlay

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (CardsLeft("left", HAND),)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return score_each(tally["left"], 1, "left")


class AllBad(Tricks):
    key = "all_bad"

    def _parts(self, context: RoundContext) -> list[Tricks]:
        parts = (NoTricks(), NoHearts(), Obers(), RedKing(), FirstLast())
        return [part for part in parts if part.key in context.rules.all_bad]

    def _plain(self, context: RoundContext) -> RoundContext:
        """The round as its parts see it: eight tricks, a flat King, nothing for taking all."""
        rules = replace(context.rules, first_last_short=False, red_king="flat", take_all=0)
        return RoundContext(context.round, rules)

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return frozenset().union(*(part.counting_cards(context) for part in self._parts(context)))

    def bans(self, context: RoundContext) -> tuple[str, ...]:
        included = {ban for part in self._parts(context) for ban in part.bans(context)}
        return tuple(ban for ban in (FIRST_TRICK_OBER, FIRST_TRICK_HEART) if ban in included)

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        asked = (
            each for part in self._parts(context) for each in part.questions(self._plain(context))
        )
        return tuple(question for question in asked if question.needed is always)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        known: dict[str, object] = {}
        for part in self._parts(context):
            known |= part.reduce(tricks, self._plain(context))
        return {question.key: known[question.key] for question in self.questions(context)}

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

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        return [
            each
            for part in self._parts(context)
            for each in part.score(tally, self._plain(context))
        ]

    def foul_points(self, rules: HouseRules) -> int:
        return rules.foul_points * 4


class Lorum(PointsContract):
    key = "lorum"
    mechanic = DominoPlay

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        passes = Count("passes", needed=always if context.rules.pass_points else never)
        order = (
            [OrderOut("order", (1, 2, 3, 4), left="left")] if context.rules.lorum_play_on else []
        )
        return CardsLeft("left", HAND), passes, *order

    def check(self, tally: Tally, context: RoundContext) -> None:
        first = went_out(tally["left"])
        if tally.get("order", [first])[0] != first:
            raise Refusal("not_first_out", player=first)

    def score(self, tally: Tally, context: RoundContext) -> list[Score]:
        if context.rules.lorum_play_on:
            cards = [
                score
                for factor, player in enumerate(tally["order"])
                for score in score_each({player: tally["left"][player]}, factor, f"left_{factor}")
            ]
        else:
            cards = score_each(tally["left"], 1, "left")
        return cards + score_each(tally.get("passes", {}), context.rules.pass_points, "passes")

    def kassza_winner(self, tally: Tally) -> Player | None:
        return went_out(tally["left"])


# In the order of the full list.
OPENING = (NoHearts(), Obers(), NoTricks())
OPTIONAL = (
    FirstLast(),
    FifthTrick(),
    SeventhTrick(),
    RedKing(),
    HairyApe(),
    Train(),
    Quartel(),
    AllBad(),
)
CLOSING = (Lorum(),)
CONTRACTS = (*OPENING, *OPTIONAL, *CLOSING)
