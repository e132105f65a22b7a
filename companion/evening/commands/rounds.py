"""The round in progress: its bid and its result."""

from dataclasses import dataclass, replace

from companion.evening import drafting
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn, Stale
from companion.evening.events import Event
from companion.evening.state import Evening, Slot
from companion.evening.topics import Seen
from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import winning_bid
from companion.rules.entries import Player, Round
from companion.rules.refusal import Refusal


def rival(evening: Evening, seen: Seen) -> Slot | None:
    """The round that another phone saved while this one was filling it in."""
    if seen.turn in (None, evening.turn_mark) or seen.version is None:
        return None
    since = (evening.slots[entry_id] for entry_id in evening.numbers)
    return next((slot for slot in since if slot.entered_at > seen.version and slot.seatings), None)


def round_shown(evening: Evening, seen: Seen) -> RoundContext:
    """What a form for the round in progress was asking about."""
    if theirs := rival(evening, seen):
        return evening.context(evening.round(theirs.id).unplayed_yet(), theirs.id)
    return evening.context(drafting.draft_of(evening).round)


def _with_bid(round_: Round, contract: str, bidder: Player | None) -> Round:
    if (contract, bidder) == (round_.contract, round_.bidder):
        return round_
    return replace(round_, contract=contract, bidder=bidder, bids=None)


@dataclass(frozen=True)
class SaveRound(OnThisTurn):
    """`result` is the refusal instead if the form gave none: it counts only on a fresh form."""

    result: Round | Refusal

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        check_open(evening)
        if theirs := rival(evening, seen):
            number = evening.numbers[theirs.id]
            if isinstance(self.result, Refusal):
                raise Stale("saved_meanwhile", number=number)
            mine = ledger.settle(evening.standing_before(theirs.id), self.result)
            if mine.settlement == evening.lines[theirs.id].settlement:
                raise Stale("saved_alike", number=number)
            raise Stale("saved_otherwise", number=number)
        super().check_fresh(evening, seen)

    def decide(self, evening: Evening) -> list[Event]:
        if isinstance(self.result, Refusal):
            raise self.result
        given, due = self.result, drafting.draft_of(evening).round.unplayed_yet()
        bid = _with_bid(due, given.contract, given.bidder)
        return [drafting.saved(replace(bid, tally=given.tally, announced=given.announced))]


def _bid(evening: Evening, round_: Round) -> list[Event]:
    draft = drafting.draft_of(evening)
    if round_ == draft.round:
        return []
    check_no_taps(evening)
    return drafting.advanced(evening, replace(draft, round=round_))


@dataclass(frozen=True)
class Bid(OnThisTurn):
    contract: str
    bidder: Player | None

    def decide(self, evening: Evening) -> list[Event]:
        return _bid(
            evening, _with_bid(drafting.draft_of(evening).round, self.contract, self.bidder)
        )


@dataclass(frozen=True)
class RecordCalls(OnThisTurn):
    bids: tuple[tuple[Player, str], ...]

    def decide(self, evening: Evening) -> list[Event]:
        round_, (contract, bidder) = drafting.draft_of(evening).round, winning_bid(self.bids)
        return _bid(evening, replace(round_, contract=contract, bidder=bidder, bids=self.bids))
