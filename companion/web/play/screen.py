"""Drawing the Play screen, and answering a tap on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from flask import get_flashed_messages, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening import drafting
from companion.evening.commands.base import Command
from companion.evening.commands.rounds import can_be
from companion.evening.events import IN_PLAY, Draft
from companion.evening.state import Evening
from companion.evening.topics import TurnToken
from companion.rules.accounts import ledger
from companion.rules.accounts.ledger import Line
from companion.rules.context import RoundContext
from companion.rules.contracts.base import Contract
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Foul, Round
from companion.rules.judge import follow_plays
from companion.rules.play.train import TRAIN_THRESHOLDS, TrainPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.refusal import Refusal
from companion.web.common.current import access, current
from companion.web.common.responses import go, htmx, page
from companion.web.common.submitting import problem_with, run
from companion.web.play import phone_data
from companion.web.play.round_form import RoundForm
from companion.wording import say
from companion.wording.evening import recorded
from companion.wording.rules import reasons

TALLY, TRICKS, CARDS, TOTAL = "tally", "tricks", "cards", "total"
UNDONE = "undone"
PASSES = "passes-"  # With a player's id, the name of a field.


def trial(round_: Round, entry_id: str = IN_PLAY) -> Line:
    """What the round would do at that place on the sheet."""
    evening = current()
    return ledger.settle(
        evening.standing_before(entry_id) if entry_id else evening.standing, round_
    )


def foul_cost(round_: Round, offender: str, entry_id: str = IN_PLAY) -> str:
    return reasons.cost(trial(replace(round_, foul=Foul(offender)), entry_id))


def _recorded_way(draft: Draft) -> str | None:
    ways = {
        TRICKS: draft.round.tricks,
        CARDS: draft.round.plays,
        TOTAL: draft.values,
        TALLY: draft.passes,
    }
    return next((way for way, taps in ways.items() if taps), None)


def _ways(contract: Contract, draft: Draft) -> list[str]:
    able = {
        TRICKS: isinstance(contract, TrickContract),
        CARDS: contract.mechanic.has_card_pad,
        TOTAL: contract.mechanic is TrainPlay,
    }
    recorded = _recorded_way(draft)
    return [TALLY, *(way for way in able if able[way] and recorded in (None, way))]


class Asked(NamedTuple):
    name: str
    able: Sequence[str]


@dataclass
class Pad:
    """The round in progress, as the pads show it."""

    draft: Draft
    context: RoundContext
    contract: Contract
    entry_id: str = IN_PLAY

    def __post_init__(self) -> None:
        self.progress = drafting.check_draft(current(), self.entry_id, self.draft)
        self.unruled = drafting.unruled(self.draft, self.progress)
        self.play = follow_plays(self.context)
        self.tricks = self.draft.round.tricks or ()
        self.in_tricks = isinstance(self.play, TrickPlay)
        if isinstance(self.play, TrickPlay):
            self.tricks = self.tricks or tuple(self.play.tricks)
            self.most_tricks = self.play.contract.most_tricks(self.context)
            self.to_come = self.play.contract.cards_to_come(self.tricks, self.context)
            self.counting = self.play.contract.cards_to_come((), self.context)
            self.is_last_trick = len(self.tricks) + 1 == self.most_tricks
        self.counts_passes = self.contract.mechanic.allows_passes and not self.draft.round.plays
        if self.contract.mechanic is TrainPlay:
            self.train, self.thresholds = (
                drafting.train_of(self.draft, self.context),
                TRAIN_THRESHOLDS,
            )

    @property
    def has_table(self) -> bool:
        """Whether tricks, cards or values are recorded, which the felt can show."""
        return _recorded_way(self.draft) in (TRICKS, CARDS, TOTAL)

    @property
    def turn(self) -> str | None:
        """Who plays the next card, as far as the taps tell."""
        if self.draft.values:
            return self.train.turn
        return self.tricks[-1].winner if self.draft.round.tricks else self.play.turn

    def asked_of_seats(self, way: str) -> Asked | None:
        """What the seats answer: who won the trick, or who holds the one card that fits."""
        if way == TRICKS:
            return Asked("winner", self.context.seats)
        is_wanted = way == CARDS and not (self.play.over or self.play.turn)
        if is_wanted and self.play.candidates and len(self.play.playable()) == 1:
            return Asked("holder", self.play.candidates)
        return None

    @classmethod
    def of(cls, evening: Evening, entry_id: str = IN_PLAY) -> "Pad":
        draft = drafting.draft_of(evening, entry_id)
        context = evening.context(draft.round, entry_id)
        return cls(draft, context, context.contract, entry_id)


def without_passes(sent: "MultiDict[str, str]") -> "MultiDict[str, str]":
    """The form without its passes, so that a tally drawn from it shows the stored ones."""
    return MultiDict([item for item in sent.items(multi=True) if not item[0].startswith(PASSES)])


def play_page(
    status: int = 200, kept: Any = None, chosen: str = "", **values: Any
) -> ResponseReturnValue:
    """Draw Play. `kept` is a tally form that is to come back as it was sent, for `chosen`."""
    evening = current()
    served = phone_data.table(evening) | {"canScore": access().can_score}
    if evening.in_play and not evening.closed:
        pad, turn = Pad.of(evening), evening.turn_token
        is_choosing = evening.awaits_choice or ("choose" in request.args and evening.choices[1:])
        choices = evening.choices if is_choosing and not pad.draft.has_taps else []
        if chosen and evening.awaits_choice:  # With no signal, so that only its phone knows.
            draft = replace(pad.draft, round=replace(pad.draft.round, contract=chosen))
            context, choices = evening.context(draft.round), []
            pad = Pad(draft, context, context.contract)
            turn = str(TurnToken("", chosen, draft.round.forehand, draft.round.seats))
        ways, asked = _ways(pad.contract, pad.draft), request.args.get("by")
        way = TALLY if chosen else asked if asked in ways else _recorded_way(pad.draft) or TALLY
        known = pad.progress.tally if pad.draft.has_taps else {}
        if status == 409 and kept and kept.get("turn") == evening.turn_token:
            kept = without_passes(kept)  # Another phone has changed them.
        later = [] if evening.choices else evening.turns_after_this
        served = phone_data.with_round(
            served,
            pad.context,
            choices,
            following=later[0][0] if later else "",
            turn=turn,
            seen=evening.version,
            note=recorded.before_the_round(evening, pad.draft.round),
        ) | {
            "way": way,
            "canBid": not pad.draft.has_taps,
            "lastPasser": pad.draft.passes[-1:],
            "takesPasses": pad.counts_passes,
        }
        if known:
            recorded_so_far = RoundForm(pad.context, known, MultiDict())
            served |= {"known": recorded_so_far.answers(), "floors": recorded_so_far.floors()}
        returned = None if kept else _undone_tally(evening, pad)
        if access().can_score and (kept or returned or not htmx):  # With htmx, a script asks.
            form = returned or RoundForm(pad.context, known, kept or MultiDict())
            values["tally"] = form
            served["returned"] = form.answers() if kept or returned else None
        values |= {"pad": pad, "ways": ways, "way": way, "choices": choices, "turn": turn}
        values["notice"] = values.get("notice") or say.room_left(evening)
    notices = [*get_flashed_messages(), values.get("notice")]
    problem = None if "unsaved" in values else values.get("problem")
    served |= {
        "said": problem or " ".join(map(str, filter(None, notices))),
        "isProblem": bool(problem),
    }
    return page("play/play.html", status, served=served, **values)


def _undone_tally(evening: Evening, pad: Pad) -> RoundForm | None:
    """For the phone that has just undone a tally: the form with its answers."""
    is_asked = request.endpoint == "play.undo" or UNDONE in request.args
    saved = evening.undone[-1].saved if is_asked and evening.undone else None
    undone = evening.slots[saved].entry if saved in evening.slots else None
    if not (isinstance(undone, Round) and undone.tally and can_be(evening, undone)):
        return None
    return RoundForm(evening.context(undone.unplayed_yet()), undone.tally, MultiDict(), True)


def after_tap(notice: str | None = None, **query: Any) -> ResponseReturnValue:
    if htmx:
        return play_page(notice=notice)
    return go("play.screen", notice, by=request.args.get("by"), **query)


def tap(command: Command, kept: Any = None) -> ResponseReturnValue:
    try:
        run(command)
    except Refusal as refusal:
        return play_page(422, kept, problem=problem_with(refusal))
    return play_page(kept=kept) if kept else after_tap()
