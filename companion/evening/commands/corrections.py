"""Putting the sheet right."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from companion.evening import events as e
from companion.evening import topics
from companion.evening.admission import as_if_stored
from companion.evening.commands.base import Command, OnEntry
from companion.evening.event_json import as_json
from companion.evening.events import IN_PLAY, Event, new_id
from companion.evening.reports.claims import with_claims_rejudged
from companion.evening.state import Evening
from companion.evening.topics import Topic
from companion.evening.turns import holders_at
from companion.rules.contracts.slovak import REGULAR
from companion.rules.entries import Adjustment, Player, Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import seat_of


@dataclass(frozen=True)
class CorrectRound(OnEntry):
    """Another result also settles the round's open challenges."""

    round: Round

    def decide(self, evening: Evening) -> list[Event]:
        old, new = (
            e.Corrected(id=self.entry_id, entry=x)
            for x in (evening.round(self.entry_id), self.round)
        )
        if as_json(old) == as_json(new):  # A stored list comes back from a form as a tuple.
            raise Refusal("no_change")
        after, lines = as_if_stored(evening, [new]), evening.lines
        if (
            self.entry_id not in lines
            or after.lines[self.entry_id].settlement == lines[self.entry_id].settlement
        ):
            return [new]
        argued = (each.challenge for each in evening.open_challenges() if each.id == self.entry_id)
        return [
            new,
            *(e.ChallengeSettled(challenge=x, upheld=True, corrected=True) for x in argued),
        ]


def forgotten_round(evening: Evening, before: str) -> Round:
    """What was most likely played there."""
    follower, unplayed = evening.round(before), (t for t in evening.plan if t not in evening.played)
    seats = follower.seats
    if turn := next(unplayed, None):
        holders = holders_at(evening, before)
        holder = holders[seat_of(turn) % len(holders)]
        return Round(
            contract=turn[0],
            forehand=holder if holder in seats else seats[seat_of(turn) % len(seats)],
            seats=seats,
        )
    if evening.plan:
        return Round(contract=follower.contract, forehand=follower.forehand, seats=seats)
    earlier = [i for i in evening.order[: evening.order.index(before)] if i in evening.numbers]
    chair = _chair(evening.round(earlier[-1])) + 1 if earlier else _chair(follower)
    return Round(contract=REGULAR, forehand=seats[chair % len(seats)], seats=seats)


def _chair(round_: Round) -> int:
    return round_.seats.index(round_.forehand)


def _deal_moved_on(evening: Evening, inserted: Round, before: str) -> Iterator[Event]:
    """The events that move the deal on after an insertion.

    While the sheet lacked a round, it named each dealer one round late.
    """
    chair = _chair(inserted)
    for entry_id in filter(evening.numbers.__contains__, evening.entries_from(before)):
        round_ = evening.round(entry_id)
        is_proven = round_.bids or round_.plays or entry_id in evening.drafts
        if is_proven or _chair(round_) != chair:
            return
        moved = replace(round_, forehand=round_.after(round_.forehand))
        chair = _chair(moved)
        yield e.Corrected(id=entry_id, entry=moved)
    seating, draft = evening.seating, evening.drafts.get(IN_PLAY)
    if seating.forehand == chair and not (draft and (draft.round.bids or draft.round.plays)):
        seating = seating.with_dealer(seating.chairs[chair])
        yield e.Seated(seating=seating)
        if draft:
            forehand = seating.chairs[seating.forehand]
            yield e.Drafted(draft=replace(draft, round=replace(draft.round, forehand=forehand)))


@dataclass(frozen=True)
class InsertRound(Command):
    before: str
    round: Round

    @property
    def depends_on(self) -> Sequence[Topic]:
        # Another phone may have missed the same round.
        return topics.gap_before(self.before), topics.entry(self.before)

    def decide(self, evening: Evening) -> list[Event]:
        moves = () if evening.plan else _deal_moved_on(evening, self.round, self.before)
        return [e.Entered(id=new_id(), entry=self.round, before=self.before), *moves]

    def repeats(self, event: Event) -> bool:
        if not (isinstance(event, e.Entered) and event.before and isinstance(event.entry, Round)):
            return False
        return replace(event.entry, forehand=self.round.forehand) == self.round


@dataclass(frozen=True)
class Void(Command):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        slot, draft = evening.slot(self.entry_id), evening.drafts.get(IN_PLAY)
        voided = e.Voided(id=self.entry_id)
        if self.entry_id != evening.last_round_id or (draft and draft.has_taps):
            return with_claims_rejudged(evening, [voided])
        # The latest round goes, so its people sit again and its dealer deals.
        seating = evening.seating.moved_back(slot.seatings[0]) if slot.seatings else evening.seating
        return [voided, e.Seated(seating=seating.with_dealer(evening.round(slot.id).dealer))]


@dataclass(frozen=True)
class Restore(Command):
    entry_id: str

    def decide(self, evening: Evening) -> list[Event]:
        slot, restored = evening.slot(self.entry_id), e.Restored(id=self.entry_id)
        if not (slot.wound_back and evening.is_latest_round(slot.id)):
            return with_claims_rejudged(evening, [restored])
        seating = evening.seating.with_dealer(evening.round(slot.id).dealer)
        return [restored, e.Seated(seating=seating.moved_on())]


@dataclass(frozen=True)
class Adjust(Command):
    amounts: Mapping[Player, int]
    reason: str

    @property
    def _moved(self) -> dict[Player, int]:
        return {player: amount for player, amount in self.amounts.items() if amount}

    def decide(self, evening: Evening) -> list[Event]:
        if not self._moved:
            raise Refusal("no_change")
        return [e.Entered(id=new_id(), entry=Adjustment(self._moved, self.reason))]

    def repeats(self, event: Event) -> bool:
        entry = event.entry if isinstance(event, e.Entered) else None
        return isinstance(entry, Adjustment) and entry.adjust == self._moved
