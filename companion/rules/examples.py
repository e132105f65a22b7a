"""A worked round for a game's rules page: a seeded deal, played and settled by the real rules."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from companion.rules.accounts import ledger
from companion.rules.accounts.ledger import Line
from companion.rules.accounts.settlement import POT, Reason
from companion.rules.cards import Card, in_deck_order, suit
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player, Round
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


@lru_cache(maxsize=64)
def worked_round(rules: HouseRules, seats: tuple[Player, ...]) -> WorkedRound | None:
    """An example of the first contract with tricks, or else with cards, if there is one."""
    played = [each for each in rules.book.contracts.values() if each.mechanic is not NoPlay]
    if not played:
        return None
    contract = next((each for each in played if isinstance(each, TrickContract)), played[0])
    context = RoundContext(Round(contract=contract.key, forehand=seats[0], seats=seats), rules)

    def dealt(seed: int) -> WorkedRound:
        round_ = play_at_random(context, Random(seed))
        line = ledger.settle(ledger.opening(seats, rules), round_)
        return WorkedRound(follow_plays(RoundContext(round_, rules)), line)

    return max(map(dealt, range(_DEALS_TRIED)), key=WorkedRound.shows_most)
