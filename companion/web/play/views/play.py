"""The Play screen: the bid, the choice of contract, and Undo."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.changes import Change
from companion.evening.commands.base import Command
from companion.evening.commands.rounds import RecordCalls, StoreBid, round_shown
from companion.evening.commands.schedule import ChooseContract
from companion.evening.commands.undo import Redo, Undo
from companion.rules.contracts.slovak import CALLS
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, WATCH
from companion.web.common.current import current
from companion.web.common.fields import Pick, form_of
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, problem_with, run, seen
from companion.web.play import phone_data
from companion.web.play.round_form import RoundForm, Unanswered
from companion.web.play.screen import UNDONE, after_tap, play_page, tap
from companion.wording import say
from companion.wording.evening import changes, recorded
from companion.wording.languages import _

bp = session_blueprint("play")


def _sent_form() -> RoundForm:
    return RoundForm(round_shown(current(), seen()), {})


@bp.get("")
@allow(SCORE, WATCH)
def screen() -> ResponseReturnValue:
    return play_page()


@bp.get("/")
@allow(SCORE, WATCH)
def with_slash() -> ResponseReturnValue:
    return go("play.screen")


@bp.get("/scoreboard")
@allow(SCORE, WATCH)
def scoreboard() -> ResponseReturnValue:
    return page("play/scoreboard.html", served=phone_data.table(current()))


@bp.post("/bid")
@allow(SCORE)
def bid() -> ResponseReturnValue:
    try:
        round_ = _sent_form().with_bid()
    except Unanswered:
        return after_tap()  # The bidder's tap is still to come.
    except Refusal as refusal:
        return play_page(422, problem=problem_with(refusal))
    return tap(StoreBid(round_.contract, round_.bidder))


@bp.post("/choose")
@allow(SCORE)
def choose() -> ResponseReturnValue:
    return tap(ChooseContract(request.form.get("contract", "")))


@bp.route("/calls", methods=["GET", "POST"])
@allow(SCORE)
def calls() -> ResponseReturnValue:
    if not current().rules.book.has_bidding:
        abort(404)
    round_ = drafting.draft_of(current()).round
    made = dict(round_.bids or [(round_.bidder, round_.contract)])
    choices = [(call, recorded.call(call)) for call in CALLS]
    speakers = round_.in_order_from(round_.forehand)
    form = form_of({p: Pick(say.name(p), choices, default=made.get(p, CALLS[0])) for p in speakers})

    def act() -> ResponseReturnValue:
        calls = RecordCalls(tuple((p, form[p].data) for p in speakers))
        return done(calls, "play.screen", by=request.args.get("by"))

    intro = _(
        "From forehand, each speaks once. Big outranks small, and the earlier of two equal calls "
        "stands."
    )
    return form_page(
        form, act, "play/calls.html", title=_("Call by call"), intro=intro, chairs=round_.seats
    )


def _step() -> int:
    return request.form.get("step", 0, type=int)


def _taken_back(command: Command) -> ResponseReturnValue:
    try:
        before, after, _resent = run(command)
    except Refusal as refusal:
        return play_page(422, problem=problem_with(refusal))
    notice = None if after is before else changes.taken_back(Change(before, after))
    return after_tap(notice, **({UNDONE: 1} if isinstance(command, Undo) else {}))


@bp.post("/undo")
@allow(SCORE)
def undo() -> ResponseReturnValue:
    return _taken_back(Undo(_step()))


@bp.post("/redo")
@allow(SCORE)
def redo() -> ResponseReturnValue:
    return _taken_back(Redo(_step()))
