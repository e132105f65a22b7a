"""Trick contracts: cards reduce to tricks, and tricks to a tally."""

from abc import abstractmethod
from collections.abc import Collection, Sequence

from companion.rules.cards import Card, winning_card
from companion.rules.contract import Contract
from companion.rules.deal import Deal
from companion.rules.duties import FOLLOW_SUIT, better_cards
from companion.rules.entries import Player, Tally, Trick
from companion.rules.play import Play
from companion.rules.refusal import N_, Refusal


class TrickPlay(Play):
    refereed = True

    def __init__(self, deal: Deal, contract: "TrickContract") -> None:
        super().__init__(deal, contract.hand_size(deal))
        self.contract = contract
        self.tricks: list[Trick] = []
        self.table: dict[Card, Player] = {}

    def duties(self) -> tuple[str, ...]:
        return self.contract.duties(self.deal, first_trick=not self.tricks)

    def _lay(self, player: Player, card: Card) -> None:
        self._doubt(better_cards(card, list(self.table), self.duties(), self.deal.deck))
        self.table[card] = player
        self.turn = self.deal.round.after(player)
        if len(self.table) == len(self.deal.seats):
            cards = tuple(self.table)
            self.turn = self.table[winning_card(cards)]
            self.tricks.append(Trick(self.turn, cards))
            self.table = {}
            self.over = self.contract.is_over(self.tricks, self.deal)

    def tally(self) -> Tally:
        return self.contract.known_from(self.tricks, self.deal)


class TrickContract(Contract):
    mechanic = TrickPlay

    def start_play(self, deal: Deal) -> TrickPlay:
        return TrickPlay(deal, self)

    def duties(self, deal: Deal, first_trick: bool) -> tuple[str, ...]:
        return (FOLLOW_SUIT,)

    def counting_cards(self, deal: Deal) -> frozenset[Card]:
        return frozenset()

    def most_tricks(self, deal: Deal) -> int:
        return self.hand_size(deal)

    def ends_early(self, last: Trick, deal: Deal) -> bool:
        return False

    def is_over(self, tricks: Sequence[Trick], deal: Deal) -> bool:
        return bool(tricks) and (
            len(tricks) == self.most_tricks(deal) or self.ends_early(tricks[-1], deal)
        )

    @abstractmethod
    def reduce(self, tricks: Sequence[Trick], deal: Deal) -> Tally:
        """The tally of these tricks, with None for an answer that they don't give yet."""

    def known_from(self, tricks: Sequence[Trick], deal: Deal) -> Tally:
        return {key: known for key, known in self.reduce(tricks, deal).items() if known is not None}

    def cards_to_come(self, tricks: Sequence[Trick], deal: Deal) -> list[Card]:
        """The counting cards that no trick holds yet."""
        wanted = self.counting_cards(deal).difference(*(trick.cards for trick in tricks))
        return [card for card in deal.deck if card in wanted]

    def check_tricks(self, tricks: Sequence[Trick], deal: Deal) -> None:
        """Refuse tricks that cannot have been played. They need not be finished."""
        gone: set[Card] = set()
        for index, trick in enumerate(tricks):
            if self.is_over(tricks[:index], deal):
                raise Refusal(
                    N_("The round ended with trick %(number)s, but more follow."), number=index
                )
            deal.seated(trick.winner)
            if len(trick.cards) > len(deal.seats):
                raise Refusal(
                    N_("Trick %(number)s has too many cards: a trick holds %(most)s."),
                    number=index + 1,
                    most=len(deal.seats),
                )
            for card in trick.cards:
                deal.take_card(card, gone)
        to_come = self.cards_to_come(tricks, deal)
        if len(to_come) > (self.most_tricks(deal) - len(tricks)) * len(deal.seats):
            raise Refusal(
                N_("Cards that count are missing, and no trick is left to hold them: %(cards)s."),
                cards=tuple(to_come),
            )


def captured(tricks: Sequence[Trick], cards: Collection[Card], deal: Deal) -> dict[Player, int]:
    counts = dict.fromkeys(deal.seats, 0)
    for trick in tricks:
        counts[trick.winner] += sum(card in cards for card in trick.cards)
    return counts


def captor(tricks: Sequence[Trick], card: Card) -> Player | None:
    return next((trick.winner for trick in tricks if card in trick.cards), None)


def winner_of(tricks: Sequence[Trick], number: int) -> Player | None:
    return tricks[number - 1].winner if len(tricks) >= number else None
