"""The three contracts of Slovak Lórum, and the bidding that picks one."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from companion.rules.accounts.prices import STARTER, Pot, Prices, Stake
from companion.rules.accounts.scoring import staked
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

    def prices(self, context: RoundContext) -> Prices:
        rules, by_clean = context.rules, ("nobody_clean", "one_clean", "two_clean")
        is_shared = rules.all_points == "share"
        has_all = "all_points_shared" if is_shared else "all_points"
        return Prices(
            counts=tuple(clause.price() for clause in self.clauses),
            stake=Stake(rules.sweep_stake, "leaf_ober", "all_tricks", ("sweep",), ("sweep_stake",)),
            pot=Pot("clean", by_clean, has_all, is_shared, rules.point_stake),
            keeps_points=False,
        )

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        fine = Transfer(foul.by, POT, FULL_COUNT * context.rules.point_stake, Reason("foul"))
        shares = share_pot(pot + fine.chips, context.round.others(foul.by), "pot_won")
        return Settlement(Reason("foul_regular", players=(foul.by,)), (fine, *shares))


@dataclass(eq=False, kw_only=True)
class Bid(TrickContract):
    """The bidder plays alone for a stake, and the pot is untouched."""

    has_bidder = True
    wants_tricks: bool
    stake: int

    def questions(self, context: RoundContext) -> tuple[Question, ...]:
        return (YesNo("made"),)

    def may_lead(self, player: Player, trick: int, context: RoundContext) -> bool:
        return (player == context.round.starter) == (trick == 1 or self.wants_tricks)

    def ends_early(self, last: Trick, context: RoundContext) -> bool:
        return (last.winner == context.round.bidder) != self.wants_tricks

    def reduce(self, tricks: Sequence[Trick], context: RoundContext) -> Tally:
        over = self.is_over(tricks, context)
        return {"made": not self.ends_early(tricks[-1], context) if over else None}

    def _stake(self) -> Stake:
        outcomes = f"{self.key}_made", f"{self.key}_failed"
        return Stake(self.stake, STARTER, "made", outcomes, ("bid_made", "bid_failed"))

    def prices(self, context: RoundContext) -> Prices:
        return Prices(stake=self._stake(), keeps_points=False)

    def settle_foul(self, foul: Foul, context: RoundContext, pot: int) -> Settlement:
        bidder = context.round.starter
        if foul.by == bidder:
            failed = staked(self._stake(), bidder, False, context.round)
            return Settlement(Reason("foul_bidder", players=(bidder,)), failed.transfers)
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
