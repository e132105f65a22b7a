"""Worked rounds for a game's rules page: seeded deals, played and settled by the real rules."""

from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from companion.rules.accounts import ledger
from companion.rules.accounts.ledger import Line
from companion.rules.accounts.settlement import POT, Reason
from companion.rules.cards import Card, in_deck_order, suit
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.contracts.slovak import BIG
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Adjustment, Player, Round
from companion.rules.house import HouseRules
from companion.rules.judge import follow_plays
from companion.rules.play.base import CardPlay, NoPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.simulate import play_at_random

NAMES = {"p1": "Anna", "p2": "Béla", "p3": "Cyril", "p4": "Dóra"}
_DEALS_TRIED = 40


@dataclass(frozen=True)
class WorkedRound:
    play: CardPlay
    line: Line

    @property
    def contract(self) -> Contract:
        return self.play.context.contract

    @property
    def winners(self) -> list[Player]:
        """The winner of each trick, where there are tricks."""
        return (
            [each.winner for each in self.play.tricks] if isinstance(self.play, TrickPlay) else []
        )

    @property
    def telling_trick(self) -> int:
        """The index of the first trick with a card that counts, or else of the last one."""
        counting = {card for seat in self.play.context.seats for card in self.cards_of(seat)}
        groups = self.play.groups()
        with_cards = (n for n, each in enumerate(groups) if any(x in counting for _, x in each))
        return next(with_cards, len(groups) - 1)

    def cards_of(self, player: Player) -> tuple[Card, ...]:
        """The counting cards that they took or, where there are no tricks, those left in hand."""
        context = self.play.context
        if not (isinstance(self.play, TrickPlay) and isinstance(self.contract, TrickContract)):
            return in_deck_order((context.round.unplayed or {}).get(player, ()))
        taken = (card for x in self.play.tricks if x.winner == player for card in x.cards)
        return in_deck_order(self.contract.counting_cards(context).intersection(taken))

    def counts_of(self, player: Player) -> list[tuple[int, Reason]]:
        settlement = self.line.settlement
        if self.line.before.rules.book.scores_points:
            return [(x.points, x.reason) for x in settlement.scores if x.player == player]
        paid_in = (each for each in settlement.transfers if each.payee == POT)
        return [(each.chips, each.reason) for each in paid_in if each.payer == player]

    def shows_most(self) -> tuple[bool, ...]:
        """Whether one player goes free, and the first trick is followed and won from its leader."""
        seats, first = self.play.context.seats, self.play.groups()[0]
        return (
            sum(not self.counts_of(player) for player in seats) == 1,
            self.winners[:1] != [first[0][0]],
            len({suit(card) for _, card in first}) == 1,
        )


@lru_cache(maxsize=256)
def worked_round(
    rules: HouseRules, seats: tuple[Player, ...], key: str, deals: int = 6
) -> WorkedRound | None:
    """The most telling of so many deals of a contract, if it is played with cards."""
    contract = rules.book.contracts[key]
    if contract.mechanic is NoPlay:
        return None
    bidder = seats[0] if contract.has_bidder else None
    context = RoundContext(
        Round(contract=key, forehand=seats[0], seats=seats, bidder=bidder), rules
    )

    def dealt(seed: int) -> WorkedRound:
        round_ = play_at_random(context, Random(seed))
        line = ledger.settle(ledger.opening(seats, rules), round_)
        return WorkedRound(follow_plays(RoundContext(round_, rules)), line)

    return max(map(dealt, range(deals)), key=WorkedRound.shows_most)


def first_example(rules: HouseRules, seats: tuple[Player, ...]) -> WorkedRound | None:
    """An example of the first contract with tricks, or else of the first with cards."""
    played = [each for each in rules.book.contracts.values() if each.mechanic is not NoPlay]
    first = min(played, key=lambda each: not isinstance(each, TrickContract), default=None)
    return worked_round(rules, seats, first.key, _DEALS_TRIED) if first else None


def at_stake(rules: HouseRules, people: int) -> int:
    """The chips that a made big wins or, in a points game, that one penalty point costs."""
    seats = tuple(NAMES)[:people]
    big = Round(contract=BIG, forehand="p1", seats=seats, bidder="p1", tally={"made": True})
    entry = big if rules.book.has_bidding else Adjustment({"p1": 1}, "a point")
    standing = replace(ledger.opening(seats, rules), seats=seats)
    return abs(ledger.settle(standing, entry).after.balances["p1"])
