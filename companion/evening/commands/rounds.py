"""The round in progress: its bid and its result."""

from collections import Counter
from dataclasses import dataclass, replace

from companion.evening import drafting, topics
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn, Stale
from companion.evening.events import IN_PLAY, Drafted, Event
from companion.evening.state import Evening, Slot
from companion.evening.topics import Seen
from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import winning_bid
from companion.rules.contradictions import check_follows, check_train
from companion.rules.entries import Player, Round
from companion.rules.judge import examine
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
    if round_.bids and round_.bidder:
        raise Refusal("against_calls", contract=round_.contract, player=round_.bidder)
    if round_.bids:
        raise Refusal("against_passes")
    return replace(round_, contract=contract, bidder=bidder)


def check_ruled(evening: Evening) -> None:
    """A round can't be finished past an infraction that waits for its ruling."""
    draft = drafting.draft_of(evening)
    if waiting := drafting.unruled(draft, drafting.check_draft(evening, IN_PLAY, draft)):
        raise Refusal("rule_first", player=waiting[0].player)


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
        # Passes are counted on the server, and another phone may have added one.
        counted = Counter(evening.in_play.passes if evening.in_play else ())
        tally = {} if isinstance(self.result, Refusal) else self.result.tally or {}
        changed_at = evening.changed.get(topics.draft(IN_PLAY), 0)
        is_news = seen.version is not None and changed_at > seen.version
        if counted and is_news and Counter(tally.get("passes", counted)) != counted:
            raise Stale("changed_meanwhile")

    def decide(self, evening: Evening) -> list[Event]:
        if isinstance(self.result, Refusal):
            raise self.result
        check_ruled(evening)
        given, draft = self.result, drafting.draft_of(evening)
        bid = _with_bid(draft.round.unplayed_yet(), given.contract, given.bidder)
        result = replace(bid, tally=given.tally, announced=given.announced, doubled=given.doubled)
        context = evening.context(result)
        if draft.values:
            check_train(drafting.train_of(draft, context), examine(context).tally["crossed"])
        elif draft.round.tricks or draft.round.plays:
            check_follows(context, draft.round)
        entered = drafting.saved(result, draft.round.tricks)
        if not draft.round.plays:
            return [entered]
        # The cards so far stay with the round as evidence, and can be completed later.
        cards = replace(bid, plays=draft.round.plays, unplayed=draft.round.unplayed)
        return [entered, Drafted(id=entered.id, draft=replace(draft, round=cards))]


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
