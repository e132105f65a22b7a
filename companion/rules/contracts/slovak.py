"""The three contracts of Slovak Lórum, and the bidding that picks one."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from companion.rules.accounts.settlement import POT, Reason, Settlement, Transfer, share_pot
from companion.rules.cards import ACORN_OBER, HEARTS, LEAF_OBER, Card
from companion.rules.context import RoundContext
from companion.rules.contracts.questions import Question, Who, YesNo, split_hearts
from companion.rules.contracts.tricks import TrickContract, captor, captured
from companion.rules.entries import Foul, Player, Tally, Trick
from companion.rules.referee.duties import FOLLOW_SUIT, MUST_BEAT
from companion.rules.refusal import Refusal

OBER_COUNTS = {LEAF_OBER: 8, ACORN_OBER: 4}
FULL_COUNT = len(HEARTS) + sum(OBER_COUNTS.values())
_OBER_KEYS = {LEAF_OBER: "leaf_ober", ACORN_OBER: "acorn_ober"}


def _has_everything(tally: Tally) -> bool:
    taker = tally["leaf_ober"]
    return bool(taker == tally["acorn_ober"] and tally["hearts"][taker] == len(HEARTS))


def _pay_in(player: Player, tally: Tally) -> Transfer:
    hearts = tally["hearts"][player]
    obers = tuple(card for card, key in _OBER_KEYS.items() if tally[key] == player)
    count = hearts + sum(OBER_COUNTS[card] for card in obers)
    return Transfer(player, POT, count, Reason("captured", hearts, obers))


class Regular(TrickContract):
    key = "regular"

    def counting_cards(self, context: RoundContext) -> frozenset[Card]:
        return HEARTS.union(OBER_COUNTS)

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        obers = map(Who, _OBER_KEYS.values())
        return (*obers, split_hearts(), YesNo("all_tricks", needed=_has_everything))

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        one_winner = len({trick.winner for trick in tricks}) <= 1
        return {
            **{key: captor(tricks, card) for card, key in _OBER_KEYS.items()},
            "hearts": captured(tricks, HEARTS, context),
            "all_tricks": one_winner and (self.is_over(tricks, context) or None),
        }

    def check(self, tally: Tally, context: RoundContext) -> None:
        if tally.get("all_tricks") and not _has_everything(tally):
            raise Refusal("sweep_lacks_cards")

    def settle(self, tally: Tally, context: RoundContext, pot: int) -> Settlement:
        if tally.get("all_tricks"):
            taker = tally["leaf_ober"]
            stake, reason = context.rules.sweep_stake, Reason("sweep_stake")
            paid = (Transfer(other, taker, stake, reason) for other in context.round.others(taker))
            return Settlement(Reason("sweep", players=(taker,)), tuple(paid))
        counted = [_pay_in(player, tally) for player in context.seats]
        pay_ins = [transfer for transfer in counted if transfer.chips]
        clean = tuple(transfer.payer for transfer in counted if not transfer.chips)
        if _has_everything(tally):
            shared = context.rules.all_points == "share"
            code = "all_points_shared" if shared else "all_points"
            outcome, takers = Reason(code, players=(tally["leaf_ober"],)), clean if shared else ()
        else:
            code = ("nobody_clean", "one_clean", "two_clean")[len(clean)]
            outcome, takers = Reason(code, players=clean), clean
        pay_outs = share_pot(pot + FULL_COUNT, takers, "pot_won") if takers else []
        return Settlement(outcome, (*pay_ins, *pay_outs))

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        fine = Transfer(foul.by, POT, FULL_COUNT, Reason("foul"))
        shares = share_pot(pot + FULL_COUNT, context.round.others(foul.by), "pot_won")
        return Settlement(Reason("foul_regular", players=(foul.by,)), (fine, *shares))


class Bid(TrickContract):
    """The bidder plays alone for a stake, and the pot is untouched."""

    has_bidder = True
    wants_tricks: ClassVar[bool]

    @abstractmethod
    def stake(self, context: RoundContext) -> int: ...

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (YesNo("made"),)

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return (last.winner == context.round.bidder) != self.wants_tricks

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        over = self.is_over(tricks, context)
        return {"made": not self.ends_early(tricks[-1], context) if over else None}

    def _stakes(self, made: bool, context: RoundContext) -> tuple[Transfer, ...]:
        bidder, stake = context.round.starter, self.stake(context)
        return tuple(
            Transfer(other, bidder, stake, Reason("bid_made"))
            if made
            else Transfer(bidder, other, stake, Reason("bid_failed"))
            for other in context.round.others(bidder)
        )

    def settle(self, tally: Tally, context: RoundContext, pot: int) -> Settlement:
        code = f"{self.key}_{'made' if tally['made'] else 'failed'}"
        outcome = Reason(code, players=(context.round.starter,))
        return Settlement(outcome, self._stakes(tally["made"], context))

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        bidder = context.round.starter
        if foul.by == bidder:
            return Settlement(
                Reason("foul_bidder", players=(bidder,)), self._stakes(False, context)
            )
        all_shares = self.stake(context) * (len(context.seats) - 1)
        fine = Transfer(foul.by, bidder, all_shares, Reason("foul_shares"))
        return Settlement(Reason("foul_opponent", players=(foul.by,)), (fine,))


class Small(Bid):
    key = "small"
    wants_tricks = False

    def stake(self, context: RoundContext) -> int:
        return context.rules.small_stake

    def duties(self, context: RoundContext, first_trick: bool) -> tuple[str, ...]:
        return (FOLLOW_SUIT, MUST_BEAT) if context.rules.small_must_beat else (FOLLOW_SUIT,)


class Big(Bid):
    key = "big"
    wants_tricks = True

    def stake(self, context: RoundContext) -> int:
        return context.rules.big_stake


CONTRACTS = (Regular(), Small(), Big())
CALLS = ("pass", Small.key, Big.key)  # In rising order.


def winning_bid(bids: Sequence[tuple[Player, str]]) -> tuple[str, Player | None]:
    """The contract and its bidder. Of two equal calls the earlier stands."""
    for _, call in bids:
        if call not in CALLS:
            raise Refusal("unknown_call", text=call[:20])
    player, call = max(bids, key=lambda bid: CALLS.index(bid[1]))
    return (Regular.key, None) if call == CALLS[0] else (call, player)
