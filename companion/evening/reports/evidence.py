"""The cards of a saved round: those in it, those added since, and those that it once had."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from companion.evening import events as e
from companion.evening.events import Draft, Logged
from companion.evening.fold import replay
from companion.evening.state import Evening
from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.entries import Round, with_players
from companion.rules.judge import examine, follow_plays
from companion.rules.referee.infractions import Infraction
from companion.rules.referee.quick_check import Facts, Finding, as_chosen, can_check, checked
from companion.rules.refusal import Refusal


def added_cards(evening: Evening, entry_id: str) -> Draft | None:
    """Cards that stand beside the round's result, until they are used in its place."""
    draft = evening.drafts.get(entry_id)
    return draft if draft and draft.round.plays else None


def best_evidence(evening: Evening, entry_id: str) -> Round:
    added = added_cards(evening, entry_id)
    return added.round if added else evening.round(entry_id)


def with_cards_kept(evening: Evening, events: Sequence[e.Event]) -> list[e.Event]:
    """The events, and the added cards of each round that they change, which the fold drops."""
    handled = {event.id for event in events if isinstance(event, e.Drafted)}
    kept: dict[str, Draft | None] = {}
    for event in events:
        if not isinstance(event, e.Corrected | e.Voided | e.Restored) or event.id in handled:
            continue
        draft = added_cards(evening, event.id)
        if draft and isinstance(event, e.Corrected) and isinstance(event.entry, Round):
            draft = _beside(evening, event.id, event.entry, draft)
        kept[event.id] = draft
    return [*events, *(e.Drafted(id=i, draft=draft) for i, draft in kept.items() if draft)]


def _beside(evening: Evening, entry_id: str, corrected: Round, added: Draft) -> Draft | None:
    """The added cards, to stand beside a corrected round.

    Cards that the corrected round can't have had stay with the bid and seats that they fit.
    """
    cards = replace(
        corrected.unplayed_yet(), plays=added.round.plays, unplayed=added.round.unplayed
    )
    if (cards.plays, cards.unplayed) == (corrected.plays, corrected.unplayed):
        return None  # They are its own now.
    try:
        examine(evening.context(cards, entry_id))
    except Refusal:
        return added
    return (
        replace(added, round=cards) if evening.context(cards).contract.mechanic.refereed else added
    )


def tricks_before_result(evening: Evening, entry_id: str) -> Round | None:
    """The round as far as it was recorded by tricks, if a tally or a claim then finished it."""
    found = None
    for logged in _in_force(evening, entry_id):
        match logged.event:
            case e.Entered(entry=Round() as round_, tricks=tricks) if tricks:
                found = replace(round_.unplayed_yet(), tricks=tricks)
            case e.Swapped() as swap if found:
                found = _swapped(found, swap)
    return found


def recorded_play(evening: Evening, entry_id: str) -> Round:
    """What another account of the round is held against."""
    best = best_evidence(evening, entry_id)
    return best if best.plays or best.tricks else tricks_before_result(evening, entry_id) or best


def _versions(evening: Evening, entry_id: str) -> list[tuple[Logged[e.Event], Round]]:
    versions: list[tuple[Logged[e.Event], Round]] = []
    in_force = {logged.seq for logged in _in_force(evening, entry_id)}
    for logged in evening.slots[entry_id].history:
        match logged.event:
            case e.Entered(entry=Round() as round_) | e.Corrected(entry=Round() as round_):
                versions.append((logged, round_))
            case e.Swapped() as swap if logged.seq in in_force:
                versions = [(at, _swapped(old, swap)) for at, old in versions]
    return versions


def earlier_records(evening: Evening, entry_id: str) -> list[tuple[Logged[e.Event], Round]]:
    """Each version with cards or tricks that the round does not hold."""

    def record(round_: Round) -> object:
        return round_.plays, round_.tricks, round_.claim

    found, seen = [], {record(evening.round(entry_id))}
    for logged, round_ in _versions(evening, entry_id):
        if any((round_.plays, round_.tricks, round_.claim)) and record(round_) not in seen:
            seen.add(record(round_))
            found.append((logged, round_))
    return found


def as_played(evening: Evening, entry_id: str, round_: Round) -> RoundContext:
    """A void or earlier version, under the rules of its time if its cards don't fit today's."""
    context = evening.context(round_, entry_id)
    try:
        follow_plays(context)
    except Refusal:
        seqs = (logged.seq for logged, old in _versions(evening, entry_id) if old == round_)
        seq = next(seqs, evening.version)
        then = takewhile(lambda logged: logged.seq <= seq or logged.event.also, evening.log)
        return replay(then).context(round_, entry_id)
    return context


def was_overruled(evening: Evening, entry_id: str) -> bool:
    """Whether the table changed the round's result, and not a rule that it follows from."""
    history = _in_force(evening, entry_id)
    for earlier, logged in pairwise(history):
        old, event = logged.was.entry, logged.event
        if isinstance(event, e.Corrected) and isinstance(old, Round):
            is_chosen = not event.also or isinstance(earlier.event, e.ChallengeSettled)
            if is_chosen and isinstance(event.entry, Round) and event.entry.tally != old.tally:
                return True
    return False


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


def offending_trick(cards: Round, found: Infraction) -> tuple[Card, ...]:
    first = found.play - 1 - (found.play - 1) % len(cards.seats)
    return tuple(card for _, card in (cards.plays or ())[first : found.play])


def was_let_stand(evening: Evening, entry_id: str, cards: Round, found: Infraction) -> bool:
    """Whether the table has ruled "play on" for this very play. Older rulings name no cards."""
    for logged in reversed(_in_force(evening, entry_id)):
        match logged.event:
            case e.Ruled(id=e.IN_PLAY, choice="redeal"):
                break  # Earlier rulings were on another deal.
            case e.Ruled(choice="play_on", infraction=Infraction() as ruled, cards=trick):
                is_alike = trick in ((), offending_trick(cards, found))
                if is_alike and (ruled.play, ruled.player) == (found.play, found.player):
                    return True
    return False


def awaits_ruling(evening: Evening, entry_id: str) -> bool:
    """Whether a round's cards, or those added to it, prove an infraction that has no ruling."""
    cards, progress = best_evidence(evening, entry_id), evening.lines[entry_id].progress
    if not cards.plays or evening.round(entry_id).foul:
        return False
    if not progress or added_cards(evening, entry_id):
        progress = examine(evening.context(cards, entry_id))
    return not all(was_let_stand(evening, entry_id, cards, x) for x in progress.infractions)


def with_added_cards(evening: Evening, entry_id: str) -> Round:
    """The round as its added cards would leave it. A foul goes with the cards that proved it."""
    saved, cards = evening.round(entry_id), best_evidence(evening, entry_id)
    cards, foul = replace(cards, foul=None, claim=False), saved.foul

    def proves_foul(round_: Round) -> bool:
        found = examine(evening.context(round_, entry_id)).infractions
        return any(foul and each.player == foul.by for each in found)

    if foul and saved.plays and proves_foul(saved) and not proves_foul(cards):
        foul = None
    is_over = follow_plays(evening.context(cards, entry_id)).over
    return replace(cards, foul=foul, claim=saved.claim and not is_over)


def quick_check_of(evening: Evening, entry_id: str) -> tuple[Finding, Facts, RoundContext] | None:
    """The quick check that found a round's foul, while its cards still prove it."""
    round_ = evening.round(entry_id)
    rulings = (x.event for x in _in_force(evening, entry_id) if isinstance(x.event, e.Ruled))
    answers = next((each.checked for each in rulings if each.checked), None)
    if not (answers and round_.foul and entry_id in evening.lines):
        return None
    context = evening.context(round_.unplayed_yet(), entry_id)
    if not can_check(context):
        return None
    facts, found, _ = checked(context, answers)
    if isinstance(found, Finding) and found.rule and facts.who == round_.foul.by:
        return found, facts, as_chosen(context, facts)
    return None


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
