"""The three contracts of Slovak Lórum, and the bidding that picks one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.rules.accounts.settlement import POT, Reason, Settlement, Transfer, share_pot
from companion.rules.cards import ACORN_OBER, HEARTS, LEAF_OBER
from companion.rules.context import RoundContext
from companion.rules.contracts.clauses import Cards
from companion.rules.contracts.questions import OneTookAll, Question, YesNo
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Foul, Player, Tally, Trick
from companion.rules.referee.duties import Duty, MustBeat
from companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from companion.rules.house import HouseRules

REGULAR, SMALL, BIG = KEYS = "regular", "small", "big"
CALLS = ("pass", SMALL, BIG)  # In rising order.
OBER_COUNTS = {LEAF_OBER: 8, ACORN_OBER: 4}
FULL_COUNT = len(HEARTS) + sum(OBER_COUNTS.values())
_OBER_KEYS = {LEAF_OBER: "leaf_ober", ACORN_OBER: "acorn_ober"}
_has_everything = OneTookAll(tuple(_OBER_KEYS.values()), "hearts", len(HEARTS))


def _pay_in(player: Player, tally: Tally) -> Transfer:
    hearts = tally["hearts"][player]
    obers = tuple(card for card, key in _OBER_KEYS.items() if tally[key] == player)
    count = hearts + sum(OBER_COUNTS[card] for card in obers)
    return Transfer(player, POT, count, Reason("captured", hearts, obers))


class Regular(TrickContract):
    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return *super().questions(context), YesNo("all_tricks", needed=_has_everything)

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        one_winner = len({trick.winner for trick in tricks}) <= 1
        all_tricks = one_winner and (self.is_over(tricks, context) or None)
        return {**super().reduce(tricks, context), "all_tricks": all_tricks}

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


@dataclass(eq=False, kw_only=True)
class Bid(TrickContract):
    """The bidder plays alone for a stake, and the pot is untouched."""

    has_bidder = True
    wants_tricks: bool
    stake: int

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (YesNo("made"),)

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return (last.winner == context.round.bidder) != self.wants_tricks

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        over = self.is_over(tricks, context)
        return {"made": not self.ends_early(tricks[-1], context) if over else None}

    def _stakes(self, made: bool, context: RoundContext) -> tuple[Transfer, ...]:
        bidder, stake = context.round.starter, self.stake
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
        all_shares = self.stake * (len(context.seats) - 1)
        fine = Transfer(foul.by, bidder, all_shares, Reason("foul_shares"))
        return Settlement(Reason("foul_opponent", players=(foul.by,)), (fine,))


def contracts_under(rules: HouseRules) -> tuple[TrickContract, ...]:
    obers = (
        Cards(key=key, cards=frozenset([card]), points=OBER_COUNTS[card])
        for card, key in _OBER_KEYS.items()
    )
    duties = (Duty(), MustBeat()) if rules.small_must_beat else (Duty(),)
    return (
        Regular(
            key=REGULAR,
            clauses=(*obers, Cards(key="hearts", cards=HEARTS, points=1, code="hearts")),
        ),
        Bid(key=SMALL, wants_tricks=False, stake=rules.small_stake, duties=duties),
        Bid(key=BIG, wants_tricks=True, stake=rules.big_stake),
    )


def winning_bid(bids: Sequence[tuple[Player, str]]) -> tuple[str, Player | None]:
    """The contract and its bidder. Of two equal calls the earlier stands."""
    for _, call in bids:
        if call not in CALLS:
            raise Refusal("unknown_call", text=call[:20])
    player, call = max(bids, key=lambda bid: CALLS.index(bid[1]))
    return (REGULAR, None) if call == CALLS[0] else (call, player)
