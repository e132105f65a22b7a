"""Keeping every turn of the schedule to one round, whichever command is at work."""

from companion.evening import events as e
from companion.evening.events import IN_PLAY, Event
from companion.evening.state import Evening
from companion.rules.entries import Player, Round
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Turn, lap_of, seat_of


def holders_at(evening: Evening, entry_id: str) -> tuple[Player, ...]:
    """Who held the seats of the schedule at that place on the sheet."""
    known = (evening.slots[i].seatings for i in evening.entries_from(entry_id))
    return next((each[0] for each in known if each), evening.seating).holders


def with_place(evening: Evening, event: Event) -> Event:
    """The event, with its round's place in the schedule.

    A round fills the first turn that is open. One in the past has a seat as it was held then.
    """
    match event:
        case e.Entered(entry=Round() as new, before=None) if "lap" not in event.model_fields_set:
            return event.model_copy(update={"lap": lap_of(evening.turn_of(new))})
        case e.Entered(entry=Round() as new, before=str(entry_id)):
            pass
        case e.Corrected(entry=Round() as new, id=entry_id):
            old = evening.round(entry_id)
            if (old.forehand, old.contract) == (new.forehand, new.contract):
                return event
            if old.forehand == new.forehand:
                own = seat_of(evening.turn_at(entry_id))
                return event.model_copy(update={"seat": evening.free_turn(new.contract, own)[1]})
        case _:
            return event
    holders = holders_at(evening, entry_id)
    leaving = (player for player in holders if player not in new.seats)
    coming = (player for player in new.seats if player not in holders)
    held_by = dict(zip(coming, leaving, strict=False)).get(new.forehand, new.forehand)
    seat = holders.index(held_by) if held_by in holders else evening.seat_of(new)
    return event.model_copy(update={"seat": evening.free_turn(new.contract, seat)[1]})


def rounds_by_turn(evening: Evening) -> dict[Turn, list[str]]:
    filled: dict[Turn, list[str]] = {}
    for entry_id in evening.numbers:
        filled.setdefault(evening.turn_at(entry_id), []).append(entry_id)
    return filled


def check_played_once(before: Evening, after: Evening) -> None:
    """Refuse to fill a turn twice. One that an import or older release filled twice may stay."""
    if after.round_count - len(after.played) <= before.round_count - len(before.played):
        return
    old, new = rounds_by_turn(before), rounds_by_turn(after)
    turn = next(turn for turn in new if len(new[turn]) > max(1, len(old.get(turn, ()))))
    check_unplayed(before if turn in before.played else after, turn)


def check_unplayed(evening: Evening, turn: Turn) -> None:
    if entry_id := evening.played.get(turn):
        forehand, number = evening.round(entry_id).forehand, evening.numbers[entry_id]
        raise Refusal("turn_played", player=forehand, contract=turn[0], number=number)


def is_overtaken(before: Evening, after: Evening) -> bool:
    """Whether a round on the sheet has come to fill the turn that is in progress."""
    draft = after.drafts.get(IN_PLAY)
    turn = draft and after.turn_of(draft.round)
    if not draft or turn not in after.played or turn in before.played:
        return False
    if draft.has_taps:
        raise Refusal("turn_in_progress", contract=draft.round.contract)
    return True
