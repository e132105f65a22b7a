"""The position of a claim, checked against all that its round holds.

A record's claim is settled without these checks, so that every record keeps its result.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

from companion.rules.cards import Card, suit, winning_card
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import Bid
from companion.rules.entries import Player
from companion.rules.judge import claim_verdict
from companion.rules.referee.claims import Verdict
from companion.rules.referee.duties import legal_cards
from companion.rules.referee.infractions import Shown
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class LaidDown:
    hands: dict[Player, tuple[Card, ...]]
    leader: Player
    trick: tuple[Card, ...] = ()  # On the table, from the leader.

    def on_table(self, context: RoundContext) -> tuple[tuple[Player, Card], ...]:
        order = context.round.in_order_from(self.leader) if self.leader in context.seats else ()
        return tuple(zip(order, self.trick, strict=False))

    def is_whole_deal(self, context: RoundContext) -> bool:
        return len(self.trick) + sum(map(len, self.hands.values())) == len(context.deck)

    def verdict(self, context: RoundContext) -> Verdict:
        return claim_verdict(context, self.hands, self.leader, self.trick)


@dataclass(frozen=True)
class SoFar:
    """What the recorded tricks or plays say of the position."""

    gone: frozenset[Card]
    leaders: tuple[Player, ...]  # Who can have led, but for a first trick that wasn't recorded.
    trick: tuple[Card, ...] = ()
    size: int | None = None  # Of each hand before this trick.


def _bid(context: RoundContext) -> Bid:
    contract = context.contract
    if not isinstance(contract, Bid):
        raise Refusal("bid_first" if context.rules.book.has_bidding else "no_claim")
    return contract


def so_far(context: RoundContext) -> SoFar:
    contract, round_ = _bid(context), context.round
    play = contract.start_play(context)
    for player, card in round_.plays or ():
        play.add(player, card)
    tricks, bidder = round_.tricks or play.tricks, round_.starter
    if contract.is_over(tricks, context):
        raise Refusal("claim_after_end")
    if not tricks and not play.trick:
        leaders = (bidder,) if contract.wants_tricks else round_.in_order_from(bidder)[1:]
        return SoFar(frozenset(), leaders)
    return SoFar(
        gone=frozenset(play.gone.union(*(trick.cards for trick in tricks))),
        leaders=(tricks[-1].winner if tricks else bidder,),
        trick=tuple(play.trick),
        size=contract.hand_size(context) - len(tricks),
    )


def laid_down(
    context: RoundContext, hands: Shown, leader: Player | None, typed: tuple[Card, ...]
) -> LaidDown:
    """The whole position, or why it can't be. `typed` are table cards that weren't recorded."""
    known, round_ = so_far(context), context.round
    typed = () if round_.plays else typed
    trick, seen = known.trick or typed, set(known.gone)
    for card in chain(typed, *hands.values()):
        context.take_card(card, seen)
    if not any(hands.values()):
        raise Refusal("claim_needs_hands")
    if len(trick) >= len(context.seats):
        raise Refusal("claim_after_end")
    for player, cards in (round_.unplayed or {}).items():
        if left_out := [card for card in cards if card not in hands.get(player, ())]:
            raise Refusal("claim_against_shown", player=player, card=left_out[0])
    full, bidder = _bid(context).hand_size(context), round_.starter
    # The bidder leads the first trick, and so has a card on the table if anyone has.
    order = round_.in_order_from(bidder)
    if known.size is None and max(_counts(hands, order, trick).values()) >= full:
        leader, size = bidder, full
    else:
        leader = _leader(context, known.leaders, leader)
        order = round_.in_order_from(leader)
        size = known.size or min(max(_counts(hands, order, trick).values()), full - 1)
    missing = {seat: size - count for seat, count in _counts(hands, order, trick).items()}
    unseen = [card for card in context.deck if card not in seen]
    position = LaidDown(_completed(context, hands, missing, unseen), leader, trick)
    if typed:
        _check_legal(context, position)
    _check_first_trick(context, position)
    _check_undecided(context, position)
    return position


def _counts(hands: Shown, order: Sequence[Player], trick: Sequence[Card]) -> dict[Player, int]:
    """The size of each hand before this trick."""
    return {seat: len(hands.get(seat, ())) + (nth < len(trick)) for nth, seat in enumerate(order)}


def _leader(context: RoundContext, possible: Sequence[Player], given: Player | None) -> Player:
    if given in (None, *possible):
        return given or possible[0]
    if _bid(context).wants_tricks:
        raise Refusal("big_leader")
    if context.seated(given) == context.round.bidder:
        raise Refusal("small_leader")
    raise Refusal("other_leader", player=possible[0])


def _completed(
    context: RoundContext, hands: Shown, missing: dict[Player, int], unseen: Sequence[Card]
) -> dict[Player, tuple[Card, ...]]:
    """Every hand. One that is short gets the cards that can be nowhere else."""
    whole = {seat: tuple(hands.get(seat, ())) for seat in context.seats}
    for seat in sorted(context.seats, key=lambda seat: missing[seat] > 0):
        if missing[seat] == len(unseen):
            whole[seat] = (*whole[seat], *unseen)
        elif missing[seat]:
            found = len(whole[seat])
            raise Refusal("hand_size", player=seat, found=found, count=found + missing[seat])
    return whole


def _check_legal(context: RoundContext, position: LaidDown) -> None:
    duties = _bid(context).duties
    for nth, (player, card) in enumerate(position.on_table(context)):
        legal = legal_cards((card, *position.hands[player]), position.trick[:nth], duties)
        if card not in legal:
            raise Refusal("claim_after_revoke", player=player, card=card, cards=tuple(legal))


def _check_first_trick(context: RoundContext, position: LaidDown) -> None:
    """The bidder of a small led it, and can have lost it only to a card of the same suit."""
    gone = set(context.deck).difference(position.trick, *position.hands.values())
    if gone and not _bid(context).wants_tricks and len(set(map(suit, gone))) == len(gone):
        raise Refusal("small_first_trick", cards=tuple(c for c in context.deck if c in gone))


def _check_undecided(context: RoundContext, position: LaidDown) -> None:
    """Refuse a trick that breaks the bid, whichever cards are still played to it."""
    if not position.trick:
        return
    order, bidder = context.round.in_order_from(position.leader), context.round.starter
    best, waiting = winning_card(position.trick), order[len(position.trick) :]
    may_win = {order[position.trick.index(best)]} | {
        seat for seat in waiting if winning_card((best, *position.hands[seat])) != best
    }
    if bidder not in may_win if _bid(context).wants_tricks else may_win == {bidder}:
        raise Refusal("claim_decided", card=best)
