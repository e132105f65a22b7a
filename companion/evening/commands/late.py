"""A round that reaches the sheet after the table has changed."""

from dataclasses import dataclass

from companion.evening import events as e
from companion.evening import replanning
from companion.evening.admission import as_if_stored
from companion.evening.checks import check_no_taps, check_open
from companion.evening.commands.base import Stale
from companion.evening.commands.rounds import SaveRound, can_be, is_in_play, twin
from companion.evening.events import IN_PLAY, Event, new_id
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import lap_of


@dataclass(frozen=True)
class AddLateRound(SaveRound):
    """It becomes the round in progress if it can, and is otherwise added as it was played."""

    # Another phone's rounds, if this one only follows the round that the table chose to add.
    missed: tuple[str, ...] = ()

    def check_fresh(self, evening: Evening, seen: Seen) -> None:
        check_open(evening)
        draft, mine = evening.drafts.get(IN_PLAY), self.result
        if isinstance(mine, Round) and (same := twin(evening, self.missed, mine)):
            raise Stale("maybe_saved", number=evening.numbers[same.id])
        if draft and isinstance(mine, Round) and not is_in_play(evening, seen):
            # What another phone has begun belongs to a later round, and would be lost.
            check_no_taps(evening)
            if draft.round.bidder not in (None, mine.bidder) or draft.round.lead:
                raise Refusal("being_recorded")

    def decide(self, evening: Evening) -> list[Event]:
        if isinstance(self.result, Refusal) or can_be(evening, self.result):
            return super().decide(evening)
        return _as_played(evening, self.result)


def _as_played(evening: Evening, round_: Round) -> list[Event]:
    now, schedule = evening.seating, evening.start.schedule
    entered = e.Entered(id=new_id(), entry=round_)
    is_resized = len(round_.seats) != len(now.chairs)
    if set(round_.seats) <= set(now.people) and not is_resized:
        return [entered]
    # Whoever has left stays gone, and whoever has come stays seated. Only the deal moves on.
    at = round_.seats.index(round_.forehand)
    dealer = round_.forehand if round_.forehand in now.chairs else now.chairs[at % len(now.chairs)]
    after = now.with_dealer(dealer)
    if not (schedule and is_resized):
        return [entered, e.Seated(seating=after)]
    # A schedule numbers its seats, so the round takes its turn at the table as it was then.
    then = now.reseated(round_.seats).with_forehand(round_.forehand)
    back = as_if_stored(
        evening, [e.Seated(seating=then), replanning.for_table(evening, schedule, then)]
    )
    entered = entered.model_copy(update={"lap": lap_of(back.turn_of(round_))})
    rest = replanning.for_table(as_if_stored(back, [entered]), schedule, after)
    return [entered, e.Seated(seating=after), rest]


def version_after(evening: Evening, seq: int) -> int:
    """What the next waiting round follows, once the one before it is stored as that event."""
    event = next((each.event for each in reversed(evening.log) if each.seq == seq), None)
    return evening.slots[event.id].entered_at if isinstance(event, e.Challenged) else seq
