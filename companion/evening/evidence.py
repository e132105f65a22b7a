"""The cards of a saved round: those in it, those added since, and those that it once had."""

from companion.evening import events as e
from companion.evening.events import Draft, Logged
from companion.evening.state import Evening
from companion.rules.entries import Round, with_players
from companion.rules.referee.infractions import Infraction


def added_cards(evening: Evening, entry_id: str) -> Draft | None:
    """Cards that stand beside the round's result, until they are used in its place."""
    draft = evening.drafts.get(entry_id)
    return draft if draft and draft.round.plays else None


def best_evidence(evening: Evening, entry_id: str) -> Round:
    added = added_cards(evening, entry_id)
    return added.round if added else evening.round(entry_id)


def earlier_records(evening: Evening, entry_id: str) -> list[tuple[Logged[e.Event], Round]]:
    """Each version with cards or tricks that the round does not hold."""

    def record(round_: Round) -> object:
        return round_.plays, round_.tricks, round_.claim

    found, seen = [], {record(evening.round(entry_id))}
    for logged in evening.slots[entry_id].history:
        match logged.event:
            case e.Entered(entry=Round() as round_) | e.Corrected(entry=Round() as round_):
                if any((round_.plays, round_.tricks, round_.claim)) and record(round_) not in seen:
                    seen.add(record(round_))
                    found.append((logged, round_))
    return found


def _in_force(evening: Evening, entry_id: str) -> list[Logged[e.Event]]:
    """The round's history without what Undo has taken back."""
    undone: set[int] = set()
    for logged in evening.log:
        if isinstance(logged.event, e.Undone | e.Redone):
            undone ^= {each.seq for each in logged.was.events}
    return [logged for logged in evening.slots[entry_id].history if logged.seq not in undone]


def _swapped(round_: Round, swap: e.Swapped) -> Round:
    others = {swap.player: swap.other, swap.other: swap.player}
    return with_players(round_, lambda player: others.get(player, player))


def first_version(evening: Evening, entry_id: str) -> Round:
    """The round as it was entered, with the names of players who were swapped put right."""
    round_ = evening.round(entry_id)
    for logged in _in_force(evening, entry_id):
        match logged.event:
            case e.Entered(entry=Round() as entered):
                round_ = entered
            case e.Swapped() as swap:
                round_ = _swapped(round_, swap)
    return round_


def was_let_stand(evening: Evening, entry_id: str, found: Infraction) -> bool:
    for logged in reversed(_in_force(evening, entry_id)):
        match logged.event:
            case e.Ruled(id=e.IN_PLAY, choice="redeal"):
                break  # Earlier rulings were on another deal.
            case e.Ruled(choice="play_on", infraction=Infraction() as ruled):
                if (ruled.play, ruled.player) == (found.play, found.player):
                    return True
    return False


def awaits_redeal(evening: Evening, entry_id: str) -> bool:
    """Whether it was ruled a redeal when the deal had moved on, and nothing has replaced it."""
    slot, history = evening.slots[entry_id], _in_force(evening, entry_id)
    rulings = [x for x in history if isinstance(x.event, e.Ruled) and x.event.id]
    if evening.start.schedule or not slot.voided or slot.wound_back or not rulings:
        return False
    replaced = any(
        each.entered_at > rulings[-1].seq and not each.voided and not each.seatings
        for each in evening.slots.values()
        if isinstance(each.entry, Round)
    )
    return not replaced


def challenged_version(evening: Evening, challenge_id: str) -> tuple[Round, int | None]:
    """The round on the sheet, or as it stood when the challenge was settled, and when that was."""
    case = evening.challenges[challenge_id]
    stood: tuple[Round, int | None] = (evening.round(case.raised.id), None)
    if case.upheld is None:
        return stood
    standing = stood[0]
    for logged in _in_force(evening, case.raised.id):
        match logged.event:
            case e.Entered(entry=Round() as round_) | e.Corrected(entry=Round() as round_):
                standing = round_
            case e.Swapped() as swap:
                standing = _swapped(standing, swap)
            case e.ChallengeSettled(challenge=settled) if settled == challenge_id:
                return standing, logged.seq
    return stood
