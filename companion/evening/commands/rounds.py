"""The round in progress: its bid and its result."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from companion.evening import drafting, replanning, topics
from companion.evening.checks import check_entry, check_no_taps, check_open
from companion.evening.commands.base import OnThisTurn, Stale
from companion.evening.events import IN_PLAY, Drafted, Entered, Event
from companion.evening.state import Evening
from companion.evening.steps import Slot
from companion.evening.topics import TURN, Seen, TurnToken
from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import REGULAR, winning_bid
from companion.rules.entries import Player, Round, RuleChange
from companion.rules.judge import examine
from companion.rules.referee.contradictions import check_follows, check_train
from companion.rules.refusal import Refusal


def _round_named(token: TurnToken) -> Round:
    return Round(contract=token.contract or REGULAR, forehand=token.forehand, seats=token.seats)


def _only_rules_changed(evening: Evening, version: int) -> bool:
    since = [each.event for each in takewhile(lambda x: x.seq > version, reversed(evening.log))]
    return bool(since) and all(
        isinstance(x, Entered) and isinstance(x.entry, RuleChange) for x in since
    )


def is_in_play(evening: Evening, seen: Seen) -> bool:
    """Whether the form was for the round that is in progress now."""
    if seen.turn is None or seen.turn == evening.turn_token:
        return True
    token = TurnToken.read(seen.turn)
    is_restaked = seen.has_waited and _only_rules_changed(evening, seen.version or 0)
    meant = _round_named(token) if token and (is_restaked or not token.since) else None
    is_next = is_restaked or evening.changed.get(TURN, 0) <= (seen.version or 0) <= evening.version
    if not (meant and is_next and evening.in_play and can_be(evening, meant)):
        return False
    return meant.forehand == evening.in_play.round.forehand


def can_be(evening: Evening, played: Round) -> bool:
    """Whether the round in progress has these players, and has or may get this contract."""
    due = evening.in_play
    if not due or set(due.round.seats) != set(played.seats):
        return False
    is_open = evening.awaits_choice and played.contract in evening.choices
    return not evening.plan or is_open or played.contract == due.round.contract


def rival(evening: Evening, seen: Seen) -> Slot | None:
    """The round that another phone saved while this one was filling it in."""
    if seen.version is None or is_in_play(evening, seen):
        return None
    since = (evening.slots[entry_id] for entry_id in evening.numbers)
    return next((slot for slot in since if slot.entered_at > seen.version and slot.seatings), None)


def round_shown(evening: Evening, seen: Seen) -> RoundContext:
    """What a form for the round in progress was asking about."""
    token = TurnToken.read(seen.turn)
    if token is None or (seen.turn == evening.turn_token and not evening.closed):
        return evening.context(drafting.draft_of(evening).round)
    meant = _round_named(token)
    check_entry(evening, meant)
    if theirs := rival(evening, seen):
        saved = evening.round(theirs.id).unplayed_yet()
        is_alike = saved.seats == meant.seats and (
            not evening.plan or saved.contract == meant.contract
        )
        if is_alike:
            return evening.context(saved, theirs.id)
    elif evening.in_play and can_be(evening, meant):
        due = evening.in_play.round
        return evening.context(replace(due, contract=meant.contract) if evening.plan else due)
    return evening.context(meant)


def _with_bid(round_: Round, contract: str, bidder: Player | None) -> Round:
    if (contract, bidder) == (round_.contract, round_.bidder):
        return round_
    if round_.bids and round_.bidder:
        raise Refusal("against_calls", contract=round_.contract, player=round_.bidder)
    if round_.bids:
        raise Refusal("against_passes")
    return replace(round_, contract=contract, bidder=bidder)


def check_ruled(evening: Evening) -> None:
    """Refuse to finish a round past an infraction that waits for its ruling."""
    draft = drafting.draft_of(evening)
    if waiting := drafting.unruled(draft, drafting.check_draft(evening, IN_PLAY, draft)):
        raise Refusal("rule_first", player=waiting[0].player)


def _is_alike(evening: Evening, entry_id: str, mine: Round) -> bool:
    theirs = evening.round(entry_id)
    if (theirs.contract, theirs.seats) != (mine.contract, mine.seats):
        return False
    line = ledger.settle(evening.standing_before(entry_id), mine)
    return line.settlement == evening.lines[entry_id].settlement


def rounds_from(evening: Evening, first: Slot) -> list[str]:
    return list(evening.numbers)[evening.numbers[first.id] - 1 :]


def twin(evening: Evening, among: Iterable[str], mine: Round) -> Slot | None:
    """One of those rounds with the same result: perhaps one of the phones has missed a round."""
    counted = (evening.slots[each] for each in among if each in evening.numbers)
    return next((slot for slot in counted if _is_alike(evening, slot.id, mine)), None)


@dataclass(frozen=True)
class SaveRound(OnThisTurn):
    """`result` is the refusal instead if the form gave none: it counts only on a fresh form."""

    result: Round | Refusal
    follows: bool = False

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        check_open(evening)
        if theirs := rival(evening, seen):
            number = evening.numbers[theirs.id]
            if isinstance(self.result, Refusal):
                raise Stale("saved_meanwhile", number=number)
            if _is_alike(evening, theirs.id, self.result):
                raise Stale("saved_alike", number=number)
            raise Stale("saved_otherwise", number=number)
        if not is_in_play(evening, seen):
            raise Stale("moved_on")
        # Passes are counted on the server, and another phone may have added one.
        counted = Counter(evening.in_play.passes if evening.in_play else ())
        tally = {} if isinstance(self.result, Refusal) else self.result.tally or {}
        changed_at = evening.changed.get(topics.draft(IN_PLAY), 0)
        is_news = seen.version is not None and changed_at > seen.version
        if counted and is_news and counted - Counter(tally.get("passes", counted)):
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
        entered = drafting.saved(result, draft.round.tricks, self.follows)
        if evening.choices and result.contract != draft.round.contract:  # Chosen with no signal.
            return [entered, replanning.for_choice(evening, draft.round, result.contract)]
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
class StoreBid(OnThisTurn):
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
