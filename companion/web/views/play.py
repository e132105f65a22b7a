"""The Play screen: the bid, the tally, and Undo."""

from collections.abc import Sequence
from dataclasses import replace

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.checks import check_no_taps, check_open
from companion.evening.events import Event, Restored, Voided
from companion.evening.state import Evening, Slot
from companion.rules.contracts.slovak import CALLS, winning_bid
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.web.context import (
    check_turn,
    commit,
    current,
    form_page,
    go,
    has_moved_on,
    page,
    round_in,
    seen,
    session_blueprint,
    watchers_too,
)
from companion.web.forms.fields import Pick, form_of
from companion.web.forms.rounds import RoundForm, Unanswered
from companion.web.screen import after_tap, play_page, preview_of, tap, trial
from companion.wording import basics, history
from companion.wording.languages import _

bp = session_blueprint("play")


class _Stale(Exception):
    """The form was filled in for a round that is no longer the one in progress."""


def _sent_form(evening: Evening) -> RoundForm:
    return RoundForm(evening.context(drafting.draft_of(evening).round), {})


@bp.get("")
@watchers_too
def screen() -> ResponseReturnValue:
    return play_page()


@bp.get("/")
@watchers_too
def with_slash() -> ResponseReturnValue:
    return go("play.screen")


@bp.get("/scoreboard")
@watchers_too
def scoreboard() -> ResponseReturnValue:
    return page("play/scoreboard.html")


@bp.post("/preview")
def preview() -> ResponseReturnValue:
    return page("play/preview.html", preview=preview_of(_sent_form(current())))


@bp.post("/rounds")
def save() -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_open(evening)
        if has_moved_on(evening):
            raise _Stale
        return [drafting.saved(_sent_form(evening).round())]

    try:
        is_new = commit(decide)
    except _Stale:
        return _stale_page(current())
    except Refusal as refusal:
        return play_page(422, request.form, problem=basics.say_refusal(refusal))
    return after_tap(None if is_new else _("That round had been saved already. It counts once."))


def _rival(evening: Evening) -> Slot | None:
    """The round that was saved while this form was being filled in."""
    since = (evening.slots[entry_id] for entry_id in evening.numbers)
    return next((slot for slot in since if slot.entered_at > seen() and slot.seatings), None)


def _stale_page(evening: Evening) -> ResponseReturnValue:
    rival = _rival(evening)
    if rival is None:
        happened = (each for each in reversed(evening.log) if each.seq > seen())
        what = next((history.told(evening, each.event) for each in happened), _("Another contract"))
        problem = _(
            "Not saved: something changed meanwhile (%(what)s). Check and save again.", what=what
        )
        return play_page(409, request.form, problem=problem)
    theirs, number = round_in(rival), evening.numbers[rival.id]
    same_questions = not evening.rules.in_points or (
        evening.in_play and evening.in_play.round.contract == theirs.contract
    )
    kept = request.form if same_questions else None
    try:
        mine = RoundForm(evening.context(theirs.unplayed_yet(), rival.id), {}).round()
    except Refusal:
        problem = _("Not saved: round %(number)s has been entered meanwhile.", number=number)
        return play_page(409, kept, problem=problem)
    my_line = trial(mine, rival.id)
    if my_line.settlement == evening.lines[rival.id].settlement:
        return after_tap(
            _("Round %(number)s was saved already, with the same result.", number=number)
        )
    return play_page(409, kept, rival=rival, my_line=my_line)


def _with_bid(evening: Evening, round_: Round) -> list[Event]:
    draft = drafting.draft_of(evening)
    if round_ == draft.round:
        return []
    check_no_taps(evening)
    return drafting.advanced(evening, replace(draft, round=round_))


@bp.post("/bid")
def bid() -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        try:
            return _with_bid(evening, _sent_form(evening).with_bid())
        except Unanswered:
            return []  # The bidder's tap is still to come.

    return tap(decide)


@bp.route("/calls", methods=["GET", "POST"])
def calls() -> ResponseReturnValue:
    if current().rules.in_points:
        abort(404)
    round_ = drafting.draft_of(current()).round
    made, choices = dict(round_.bids or ()), [(call, history.call(call)) for call in CALLS]
    speakers = round_.in_order_from(round_.forehand)
    form = form_of(
        {p: Pick(basics.name(p), choices, default=made.get(p, CALLS[0])) for p in speakers}
    )

    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        bids = tuple((player, form[player].data) for player in speakers)
        contract, bidder = winning_bid(bids)
        return _with_bid(evening, replace(round_, contract=contract, bidder=bidder, bids=bids))

    def act() -> ResponseReturnValue:
        commit(decide)
        return go("play.screen")

    intro = _(
        "From forehand, each speaks once. Big outranks small, and the earlier of two equal calls "
        "stands."
    )
    return form_page(form, act, title=_("Call by call"), intro=intro)


@bp.post("/rounds/<entry>/undo")
def undo(entry: str) -> ResponseReturnValue:
    return tap(lambda evening: [Voided(id=entry, undo=True)])


@bp.post("/rounds/<entry>/redo")
def redo(entry: str) -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_open(evening)
        check_turn(evening)  # Another phone may have entered the round afresh.
        return [Restored(id=entry)]

    return tap(decide)
