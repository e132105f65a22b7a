"""The round in progress: what its draft amounts to, and when it becomes a saved round."""

from collections import Counter
from dataclasses import replace

from companion.evening.checks import check_open
from companion.evening.events import IN_PLAY, Draft, Drafted, Entered, Event, new_id
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.entries import Round, Trick
from companion.rules.judge import Progress, examine
from companion.rules.limits import MOST_PLAYS
from companion.rules.play.train import TrainPlay
from companion.rules.referee.infractions import Infraction
from companion.rules.refusal import Refusal


def draft_of(evening: Evening, entry_id: str = IN_PLAY) -> Draft:
    """The round in progress, or a saved round whose cards are being added."""
    if entry_id != IN_PLAY:
        slot = evening.slot(entry_id)
        if slot.voided or not isinstance(slot.entry, Round):
            raise Refusal("void")
        return evening.drafts.get(entry_id) or Draft(slot.entry.unplayed_yet())
    check_open(evening)
    if not evening.in_play:
        raise Refusal("schedule_over")
    return evening.in_play


def train_of(draft: Draft, context: RoundContext) -> TrainPlay:
    train = context.contract.start_play(context)
    if not isinstance(train, TrainPlay):
        raise Refusal("no_running_total")
    for value in draft.values:
        train.add_value(value)
    return train


def check_draft(evening: Evening, entry_id: str, draft: Draft) -> Progress:
    context = evening.context(draft.round, entry_id)
    progress = examine(context)
    if draft.round.tally or draft.round.foul or draft.round.claim:
        raise Refusal("plays_after_end")
    ways = (draft.round.tricks, draft.round.plays, draft.passes, draft.values)
    if sum(map(bool, ways)) > 1:
        raise Refusal("other_way")
    if draft.values:
        train = train_of(draft, context)
        return Progress(train.tally(), train.over)
    if draft.passes:
        if not context.contract.mechanic.allows_passes:
            raise Refusal("no_passing")
        if len(draft.passes) > MOST_PLAYS:
            raise Refusal("too_many_plays", most=MOST_PLAYS)
        counts = Counter(context.seated(player) for player in draft.passes)
        return Progress({"passes": {seat: counts[seat] for seat in context.seats}}, over=False)
    return progress


def unruled(draft: Draft, progress: Progress) -> list[Infraction]:
    return [each for each in progress.infractions if each.play not in draft.excused]


def advanced(evening: Evening, draft: Draft, entry_id: str = IN_PLAY) -> list[Event]:
    """The draft, or the round itself once it is over and no infraction waits for a ruling."""
    progress = check_draft(evening, entry_id, draft)
    if entry_id != IN_PLAY or not progress.over or unruled(draft, progress):
        return [Drafted(id=entry_id, draft=draft)]
    return [saved(replace(draft.round, tally=progress.tally) if draft.values else draft.round)]


def saved(round_: Round, tricks: tuple[Trick, ...] | None = None, follows: bool = False) -> Entered:
    return Entered(id=new_id(), entry=round_, tricks=tricks or (), follows=follows)
