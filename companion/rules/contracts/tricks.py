"""Trick contracts: cards reduce to tricks, and tricks to a tally."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import Cards, Clause
from companion.rules.contracts.questions import Question
from companion.rules.entries import Player, Tally, Trick
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.duties import Duty
from companion.rules.refusal import Refusal

_C = TypeVar("_C", bound=Clause)


@dataclass(eq=False, kw_only=True)
class TrickContract(Contract):
    mechanic = TrickPlay
    clauses: tuple[Clause, ...] = ()
    duties: tuple[Duty, ...] = (Duty(),)  # In the order in which they narrow a player's choice.

    def start_play(self, context: RoundContext) -> TrickPlay:
        return TrickPlay(context, self)

    def clauses_of(self, kind: type[_C]) -> list[_C]:
        return [clause for clause in self.clauses if isinstance(clause, kind)]

    def doublable(self) -> tuple[str, ...]:
        return tuple(clause.key for clause in self.clauses if clause.may_double)

    def duties_after(self, tricks: Sequence[Trick], context: RoundContext) -> tuple[Duty, ...]:
        counting = self.counting_cards(context)
        is_broken = any(not counting.isdisjoint(trick.cards) for trick in tricks)
        return self.duties_in(len(tricks) + 1, is_broken)

    def duties_in(self, number: int, is_broken: bool) -> tuple[Duty, ...]:
        return tuple(duty for duty in self.duties if duty.holds(number, is_broken))

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return frozenset().union(*(each.in_play(context) for each in self.clauses_of(Cards)))

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        most = self.most_tricks(context)
        return tuple(clause.question(context, most) for clause in self.clauses)

    def most_tricks(self, context: RoundContext) -> int:
        return self.hand_size(context)

    def may_lead(self, player: Player, trick: int, context: RoundContext) -> bool:
        """Whether the round can still be going on with this player leading that trick."""
        return trick > 1 or player == context.round.starter

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return False

    def is_over(self, tricks: Sequence[Trick], context: RoundContext) -> bool:
        return bool(tricks) and (
            len(tricks) == self.most_tricks(context) or self.ends_early(tricks[-1], context)
        )

    def can_stop(self, tricks: Sequence[Trick], context: RoundContext) -> bool:
        """Whether these tricks settle the round, although more may follow."""
        return self.is_over(tricks, context)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        """The tally of these tricks, with None for an answer that they don't give yet."""
        most = self.most_tricks(context)
        return {clause.key: clause.answer_from(tricks, context, most) for clause in self.clauses}

    def known_from(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        return {
            key: known for key, known in self.reduce(tricks, context).items() if known is not None
        }

    def cards_to_come(self, tricks: Sequence[Trick], context: RoundContext) -> list[Card]:
        """The counting cards that no trick holds yet."""
        wanted = self.counting_cards(context).difference(*(trick.cards for trick in tricks))
        return [card for card in context.deck if card in wanted]

    def check_tricks(self, tricks: Sequence[Trick], context: RoundContext) -> None:
        """Refuse tricks that cannot have been played. They need not be finished."""
        gone: set[Card] = set()
        for index, trick in enumerate(tricks):
            if self.is_over(tricks[:index], context):
                raise Refusal("tricks_after_end", number=index)
            context.seated(trick.winner)
            if len(trick.cards) > len(context.seats):
                raise Refusal("trick_too_large", number=index + 1, most=len(context.seats))
            for card in trick.cards:
                context.take_card(card, gone)
        to_come = self.cards_to_come(tricks, context)
        if len(to_come) > (self.most_tricks(context) - len(tricks)) * len(context.seats):
            raise Refusal("cards_missing", cards=tuple(to_come))


def captor(tricks: Sequence[Trick], card: Card) -> Player | None:
    return next((trick.winner for trick in tricks if card in trick.cards), None)


def winner_of(tricks: Sequence[Trick], number: int) -> Player | None:
    return tricks[number - 1].winner if len(tricks) >= number else None
