"""Trick contracts: cards reduce to tricks, and tricks to a tally."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.entries import Player, Tally, Trick
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.duties import FOLLOW_SUIT
from companion.rules.refusal import Refusal


class TrickContract(Contract):
    mechanic = TrickPlay

    def start_play(self, context: RoundContext) -> TrickPlay:
        return TrickPlay(context, self)

    def duties(self, context: RoundContext, first_trick: bool) -> tuple[str, ...]:
        return (FOLLOW_SUIT,)

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return frozenset()

    def most_tricks(self, context: RoundContext) -> int:
        return self.hand_size(context)

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return False

    def is_over(self, tricks: Sequence[Trick], context: RoundContext) -> bool:
        return bool(tricks) and (
            len(tricks) == self.most_tricks(context) or self.ends_early(tricks[-1], context)
        )

    @abstractmethod
    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        """The tally of these tricks, with None for an answer that they don't give yet."""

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


def captured(
    tricks: Sequence[Trick], cards: Collection[Card], context: RoundContext
) -> dict[Player, int]:
    counts = dict.fromkeys(context.seats, 0)
    for trick in tricks:
        counts[trick.winner] += sum(card in cards for card in trick.cards)
    return counts


def captor(tricks: Sequence[Trick], card: Card) -> Player | None:
    return next((trick.winner for trick in tricks if card in trick.cards), None)


def winner_of(tricks: Sequence[Trick], number: int) -> Player | None:
    return tricks[number - 1].winner if len(tricks) >= number else None
