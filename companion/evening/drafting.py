"""The round in progress: what each tap does to its draft, and when it becomes a saved round."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.evening.checks import check_open
from companion.evening.events import IN_PLAY, Draft, Drafted, Entered, Event, Ruled, new_id
from companion.evening.state import Evening
from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.contracts.catalog import contract_of
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Foul, Player, Round, Trick
from companion.rules.judge import Progress, examine, follow_plays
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
    train = contract_of(context.rules.game, context.round.contract).start_play(context)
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
        if not evening.contract(draft.round).mechanic.allows_passes:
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


def saved(round_: Round) -> Entered:
    return Entered(id=new_id(), entry=round_)


def with_trick(draft: Draft, context: RoundContext, winner: Player, cards: Sequence[Card]) -> Draft:
    contract, tricks = (
        contract_of(context.rules.game, context.round.contract),
        draft.round.tricks or (),
    )
    if isinstance(contract, TrickContract) and len(tricks) + 1 == contract.most_tricks(context):
        cards = contract.cards_to_come(tricks, context)  # They can be nowhere else.
    return replace(draft, round=replace(draft.round, tricks=(*tricks, Trick(winner, tuple(cards)))))


def with_card(draft: Draft, context: RoundContext, card: Card) -> Draft:
    play = follow_plays(context)
    if not play.refereed or play.turn is None:
        raise Refusal("no_card_pad")
    play.add(play.turn, card)
    # A card that was shown and is now played is no longer unplayed.
    shown = {
        player: tuple(each for each in cards if (player, each) != play.plays[-1])
        for player, cards in (draft.round.unplayed or {}).items()
    }
    return replace(
        draft, round=replace(draft.round, plays=tuple(play.plays), unplayed=shown or None)
    )


def taken_back(draft: Draft) -> Draft:
    if not draft.has_taps:
        raise Refusal("nothing_to_take_back")
    round_ = draft.round
    plays = (round_.plays or ())[:-1]
    shorter = replace(
        round_,
        tricks=(round_.tricks or ())[:-1] or None,
        plays=plays or None,
        unplayed=round_.unplayed if plays else None,
        announced=False,
    )
    excused = tuple(number for number in draft.excused if number <= len(plays))
    return Draft(shorter, draft.passes[:-1], draft.values[:-1], excused)


def play_on(evening: Evening, infraction: Infraction) -> list[Event]:
    draft = draft_of(evening)
    excused = replace(draft, excused=(*draft.excused, infraction.play))
    return [Ruled(choice="play_on", infraction=infraction), *advanced(evening, excused)]


def foul(evening: Evening, called: Foul, infraction: Infraction | None = None) -> list[Event]:
    ruling = Ruled(choice="foul", infraction=infraction)
    return [ruling, saved(replace(draft_of(evening).round, foul=called))]
