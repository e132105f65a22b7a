"""The one road to a payment: cards to tricks, tricks to a tally, the tally to a settlement."""

from dataclasses import dataclass, replace

from companion.rules.accounts.scoring import settled
from companion.rules.accounts.settlement import Settlement
from companion.rules.cards import DECK, SEAT_COUNTS
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.contracts.questions import read_tally
from companion.rules.contracts.slovak import Bid, winning_bid
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player, Round, Tally
from companion.rules.options import Number
from companion.rules.play.base import CardPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.claims import Position, Verdict, judge_claim
from companion.rules.referee.duties import MustBeat
from companion.rules.referee.infractions import Infraction, Shown, infractions, known_hands
from companion.rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Progress:
    """What the entries of a round, finished or not, amount to."""

    tally: Tally
    over: bool
    infractions: tuple[Infraction, ...] = ()
    verdict: Verdict | None = None


def settle_round(context: RoundContext, pot: int) -> tuple[Progress, Settlement]:
    """Check a finished round, and settle it."""
    progress = examine(context)
    if not (progress.over or context.round.foul):
        if context.round.plays is not None:
            raise Refusal("too_few_plays")
        raise Refusal("no_result" if context.round.tricks is None else "too_few_tricks")
    return progress, settlement_of(context, progress, pot)


def settlement_of(context: RoundContext, progress: Progress, pot: int) -> Settlement:
    if context.round.foul:
        return context.contract.settle_foul(context.round.foul, context, pot)
    return settled(context.contract.prices(context), progress.tally, context, pot)


def examine(context: RoundContext) -> Progress:
    """Check all that has been entered of a round, and reduce it to its tally so far."""
    round_, contract = context.round, context.contract
    _check_setup(contract, context)
    if round_.tricks is not None:
        if not isinstance(contract, TrickContract):
            raise Refusal("not_in_tricks")
        contract.check_tricks(round_.tricks, context)
    progress = reduced(context)
    if progress.over:
        contract.check(progress.tally, context)
    return progress


def reduced(context: RoundContext) -> Progress:
    """A round's tally so far, with no check that reading it can do without."""
    round_, contract = context.round, context.contract
    if round_.plays is not None:
        return _examine_plays(contract, context)
    if round_.tricks is not None and isinstance(contract, TrickContract):
        known = contract.known_from(round_.tricks, context)
        return Progress(known, contract.can_stop(round_.tricks, context))
    if round_.tally is not None:
        return Progress(read_tally(contract.questions(context), round_.tally, context), over=True)
    return Progress({}, over=False)


def follow_plays(context: RoundContext) -> CardPlay:
    play = context.contract.start_play(context)
    for number, (player, card) in enumerate(context.round.plays or (), 1):
        try:
            play.add(player, card)
        except Refusal as cause:
            raise Refusal("in_play_number", number=number, cause=cause) from None
    return play


def with_all_hands(context: RoundContext) -> Round:
    """The round, with a last hand that can be inferred added to its unplayed cards."""
    shown = context.round.unplayed or {}
    hands = known_hands(follow_plays(context), shown)
    return replace(
        context.round, unplayed={p: hand for p, hand in hands.items() if hand or p in shown}
    )


def claim_verdict(
    context: RoundContext, hands: Shown, leader: Player, trick: tuple[str, ...]
) -> Verdict:
    """The verdict on a position of a big or small. `trick` holds the cards on the table."""
    contract = context.contract
    if not isinstance(contract, Bid):
        raise Refusal("no_claim")
    if contract.wants_tricks and leader != context.round.bidder:
        raise Refusal("big_leader")
    gone: set[str] = set()
    for card in (*trick, *(card for hand in hands.values() for card in hand)):
        context.take_card(card, gone)
    in_order = context.round.in_order_from(leader)
    sizes = {len(hands.get(seat, ())) + (nth < len(trick)) for nth, seat in enumerate(in_order)}
    if len(sizes) > 1 or not gone or len(trick) >= len(in_order):
        raise Refusal("uneven_hands")
    return judge_claim(
        Position(
            hands=tuple(frozenset(hands.get(seat, ())) for seat in context.seats),
            bidder=context.seats.index(context.round.starter),
            leader=context.seats.index(leader),
            trick=trick,
            wants_tricks=contract.wants_tricks,
            must_beat=MustBeat() in contract.duties,
        )
    )


def _examine_plays(contract: Contract, context: RoundContext) -> Progress:
    play = follow_plays(context)
    shown = context.round.unplayed or {}
    proven = infractions(play, shown)
    if not context.round.claim:
        return Progress(play.tally(), play.can_stop, proven)
    if not contract.has_bidder or not isinstance(play, TrickPlay):
        raise Refusal("no_claim")
    if play.over:
        raise Refusal("claim_after_end")
    hands = known_hands(play, shown)
    if any(len(hands[seat]) != play.held[seat] for seat in context.seats):
        raise Refusal("claim_needs_hands")
    leader = next(iter(play.trick.values()), play.turn) or context.round.starter
    verdict = claim_verdict(context, hands, leader, tuple(play.trick))
    return Progress({"made": verdict.made}, True, proven, verdict)


def check_seat_count(count: int) -> None:
    if count not in SEAT_COUNTS:
        raise Refusal("seat_count", count=count)


def _check_setup(contract: Contract, context: RoundContext) -> None:
    round_, book = context.round, context.rules.book
    check_seat_count(len(round_.seats))
    if context.deck != DECK:
        book.check_deck(context.deck)
    if len(set(round_.seats)) != len(round_.seats):
        raise Refusal("two_seats")
    context.seated(round_.forehand)
    misplaced = {
        "bidder": round_.bidder is not None and not contract.has_bidder,
        "bids": round_.bids is not None and not book.has_bidding,
        "lead": round_.lead and not book.sells_lead,
        "announced": round_.announced and not contract.can_be_announced,
        "points": round_.foul and round_.foul.points is not None and not book.scores_points,
        "unplayed": round_.unplayed is not None and round_.plays is None,
        "claim": round_.claim and round_.plays is None,
    }
    for key, is_misplaced in misplaced.items():
        if is_misplaced:
            raise Refusal("misplaced_key", key=key)
    for key in round_.doubled:
        if key not in contract.doublable() or round_.doubled.count(key) > 1:
            raise Refusal("cannot_double", key=key[:60])
    if sum(depth is not None for depth in (round_.tally, round_.tricks, round_.plays)) > 1:
        raise Refusal("two_depths")
    if contract.has_bidder:
        if round_.bidder is None:
            raise Refusal("no_bidder")
        context.seated(round_.bidder)
    if round_.bids is not None:
        _check_bids(context)
    if round_.lead:
        Number(1).read("price", round_.lead.price)
        if context.seated(round_.lead.buyer) == round_.forehand:
            raise Refusal("buys_own_lead")
    if round_.foul:
        context.seated(round_.foul.by)
        if round_.foul.points is not None:
            Number(1).read("points", round_.foul.points)


def _check_bids(context: RoundContext) -> None:
    round_, bids = context.round, context.round.bids or ()
    if tuple(player for player, _ in bids) != round_.in_order_from(round_.forehand):
        raise Refusal("bids_out_of_order")
    key, bidder = winning_bid(bids)
    if (key, bidder) == (round_.contract, round_.bidder):
        return
    if bidder is None:
        raise Refusal("bids_all_passed")
    raise Refusal("bids_disagree", contract=key, player=bidder)
