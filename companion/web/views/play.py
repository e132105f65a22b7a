"""The Play screen: the bid, the tally, and Undo."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.changes import Change
from companion.evening.commands.base import Command, Stale
from companion.evening.commands.rounds import Bid, RecordCalls, SaveRound, rival, round_shown
from companion.evening.commands.undo import Redo, Undo
from companion.rules.contracts.slovak import CALLS
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.web.answers import go, page
from companion.web.current import access, current, groups
from companion.web.forms.fields import Pick, form_of
from companion.web.forms.rounds import RoundForm, Unanswered
from companion.web.links import round_in, session_blueprint, watchers_too
from companion.web.screen import after_tap, play_page, preview_of, tap, trial
from companion.web.submitting import done, form_page, problem_with, run, seen
from companion.wording import basics, changes, history
from companion.wording.languages import _

bp = session_blueprint("play")


def _sent_form() -> RoundForm:
    return RoundForm(round_shown(current(), seen()), {})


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
    return page("play/preview.html", preview=preview_of(_sent_form()))


@bp.post("/rounds")
def save() -> ResponseReturnValue:
    try:
        result: Round | Refusal = _sent_form().round()
    except Refusal as refusal:
        result = refusal
    try:
        resent = run(SaveRound(result)).resent
    except Stale as refusal:
        return _stale_page(refusal, result)
    except Refusal as refusal:
        return play_page(422, request.form, problem=problem_with(refusal))
    return after_tap(_("That round had been saved already. It counts once.") if resent else None)


def _stale_page(refusal: Stale, mine: Round | Refusal) -> ResponseReturnValue:
    evening, theirs = current(), rival(current(), seen())
    if refusal.code == "saved_alike":
        return after_tap(problem_with(refusal))
    if theirs is None:
        what = history.told_since(evening, seen().version)
        said = _(
            "Not saved: something changed meanwhile (%(what)s). Check and save again.", what=what
        )
        return play_page(409, request.form, problem=said)
    same_questions = evening.rules.book.has_bidding or (
        evening.in_play and evening.in_play.round.contract == round_in(theirs).contract
    )
    kept = request.form if same_questions else None
    if isinstance(mine, Refusal):
        return play_page(409, kept, problem=problem_with(refusal))
    return play_page(409, kept, rival=theirs, my_line=trial(mine, theirs.id))


@bp.post("/bid")
def bid() -> ResponseReturnValue:
    try:
        round_ = _sent_form().with_bid()
    except Unanswered:
        return after_tap()  # The bidder's tap is still to come.
    except Refusal as refusal:
        return play_page(422, problem=problem_with(refusal))
    return tap(Bid(round_.contract, round_.bidder))


@bp.route("/calls", methods=["GET", "POST"])
def calls() -> ResponseReturnValue:
    if not current().rules.book.has_bidding:
        abort(404)
    round_ = drafting.draft_of(current()).round
    made = dict(round_.bids or [(round_.bidder, round_.contract)])
    choices = [(call, history.call(call)) for call in CALLS]
    speakers = round_.in_order_from(round_.forehand)
    form = form_of(
        {p: Pick(basics.name(p), choices, default=made.get(p, CALLS[0])) for p in speakers}
    )

    def act() -> ResponseReturnValue:
        return done(RecordCalls(tuple((p, form[p].data) for p in speakers)), "play.screen")

    intro = _(
        "From forehand, each speaks once. Big outranks small, and the earlier of two equal calls "
        "stands."
    )
    return form_page(
        form, act, "play/calls.html", title=_("Call by call"), intro=intro, chairs=round_.seats
    )


def _step(entry: str | None) -> int:
    """A page from an earlier release names the round that it would take back."""
    return current().slots[entry].entered_at if entry else request.form.get("step", 0, type=int)


def _taken_back(command: Command) -> ResponseReturnValue:
    try:
        before, after, _resent = run(command)
    except Refusal as refusal:
        return play_page(422, problem=problem_with(refusal))
    return after_tap(None if after is before else changes.taken_back(Change(before, after)))


@bp.post("/undo")
@bp.post("/rounds/<entry>/undo")
def undo(entry: str | None = None) -> ResponseReturnValue:
    return _taken_back(Undo(_step(entry), groups().has_paid_for(access())))


@bp.post("/redo")
@bp.post("/rounds/<entry>/redo")
def redo(entry: str | None = None) -> ResponseReturnValue:
    return _taken_back(Redo(_step(entry), groups().has_paid_for(access())))
