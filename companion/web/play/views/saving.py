"""Saving a tally, also one that has waited on a phone, and the ways on if it no longer fits."""

from hashlib import sha256

from flask import Response, jsonify, make_response, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from companion.evening.commands.base import Command, Stale
from companion.evening.commands.disputes import ChallengeRound
from companion.evening.commands.late import AddLateRound, version_after
from companion.evening.commands.rounds import (
    SaveRound,
    can_be,
    is_in_play,
    rival,
    round_shown,
    rounds_from,
    twin,
)
from companion.evening.commands.settling import CloseAfterWaiting, Reopen
from companion.evening.commands.undo import Undo
from companion.evening.events import new_id
from companion.evening.steps import Slot
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, WATCH
from companion.web.common.current import access, current, evenings
from companion.web.common.fields import Pick, form_of, players, require
from companion.web.common.links import session_blueprint
from companion.web.common.rights import allow
from companion.web.common.submitting import problem_with, resend_key, run, seen
from companion.web.play import offline
from companion.web.play.round_form import RoundForm
from companion.web.play.screen import after_tap, play_page, trial
from companion.wording.evening import history
from companion.wording.languages import _
from companion.wording.rules import reasons

bp = session_blueprint("saving")

# These say how a round is sent, and not what it is.
_ENVELOPE = (
    *("csrf_token", "seen", "turn", "waited", "follows"),
    *("late", "missed", "way", "challenger"),
)


def _round_key(purpose: str = "") -> str:
    """The round's resend key: the same through any link and by any way on."""
    if not request.form.get("key"):
        return resend_key()
    fields = sorted(item for item in request.form.items(multi=True) if item[0] not in _ENVELOPE)
    return sha256(ascii((purpose, fields)).encode()).hexdigest()[:32]


def _done(version: int | None, notice: str | None = None, *, is_theirs: bool = False) -> Response:
    """Answer a save. `is_theirs` says that the round on the sheet came from another phone.

    The version lets the round leave its outbox, and is what the next one there follows.
    """
    response = make_response(after_tap(notice))
    response.headers["Lorum-Stored"] = str(version or 0)
    if is_theirs:
        response.headers["Lorum-Theirs"] = "1"
    return response


@bp.get("/ahead")
@allow(SCORE, WATCH)
def ahead() -> ResponseReturnValue:
    return jsonify(offline.for_phone(current()))


@bp.post("/rounds")
@allow(SCORE)
def save() -> ResponseReturnValue:
    way, played = request.form.get("way"), None
    if way == "withdraw":
        return _withdraw()
    if way == "close":
        return _close()
    if way == "reopen" and evenings().stored_at(access(), _round_key()) is None:
        run(Reopen(), key=_round_key(f"reopen {current().version}"))
    try:
        shown = round_shown(current(), seen())
        played = shown.round
        result: Round | Refusal = RoundForm(shown, {}).round()
    except Refusal as refusal:
        result = refusal
    try:
        _before, after, resent = run(_command(result), key=_round_key())
    except Refusal as refusal:
        return _refused(refusal, result, played)
    if resent:
        seq = evenings().stored_at(access(), _round_key()) or 0
        notice = _("That round had been saved already. It counts once.")
        return _done(version_after(after, seq), notice)
    if way == "challenge":
        notice = _("Your version stands as a challenge. It is on the sheet, with that round.")
        return _done(version_after(after, after.version), notice, is_theirs=True)
    return _done(after.version)


def _challenger_form(sent: object = None) -> BaseForm:
    everyone = players(current().names, full=True)
    field = Pick(_("Who challenges"), everyone, "select", default=access().player)
    return form_of({"challenger": field}, sent)


def _command(result: Round | Refusal) -> Command:
    theirs = request.form.get("way") == "challenge" and rival(current(), seen())
    if theirs and isinstance(result, Round):
        require(form := _challenger_form())
        note = _("Entered differently on two phones")
        return ChallengeRound(theirs.id, new_id(), form["challenger"].data, note, result)
    follows = "follows" in request.form
    if "late" in request.form:
        return AddLateRound(result, follows, tuple(request.form.get("missed", "").split()))
    return SaveRound(result, follows)


def _close() -> Response:
    try:
        return _done(run(CloseAfterWaiting(), key=_round_key("close")).after.version)
    except Refusal:
        said = _("The evening is still open, since the table has gone on meanwhile.")
        return _done(current().version, said)


def _withdraw() -> Response:
    """Take back a round for a phone that could not know whether it had arrived."""
    seq = evenings().stored_at(access(), _round_key())
    if seq is None:
        return _done(seen().version)
    try:
        return _done(run(Undo(seq), key=_round_key("withdraw")).after.version)
    except Refusal as refusal:
        if refusal.code == "undone_already":
            return _done(current().version)
    said = _("The round that you took back had been saved. Void or correct it on the sheet.")
    return _done(seen().version, said)


def _refused(refusal: Refusal, result: Round | Refusal, played: Round | None) -> Response:
    evening, problem = current(), problem_with(refusal)
    theirs = None if evening.closed else rival(evening, seen())
    if theirs and refusal.code == "saved_alike":
        return _done(theirs.entered_at, problem, is_theirs=True)
    if refusal.code == "maybe_saved":
        ways = _ways_on(result, None, fits=False) | {"after_drop": str(seen().version or 0)}
        return make_response(play_page(409, problem=problem, unsaved=ways))
    is_stale = isinstance(refusal, Stale)
    if is_stale and not theirs and not is_in_play(evening, seen()):
        problem = history.why_outdated(evening, seen().version)
    # The form comes back if it can hold the answers, and they are what has to be looked at.
    fits = bool(played and not evening.closed and can_be(evening, played))
    if is_stale:
        is_for_form = "waited" not in request.form and not (theirs and isinstance(result, Round))
    else:
        is_for_form = refusal is result or is_in_play(evening, seen())
    if played and fits and is_for_form:
        if refusal.code == "moved_on":
            problem += " " + _("Check and save again.")
        return make_response(
            play_page(409 if is_stale else 422, request.form, played.contract, problem=problem)
        )
    return make_response(play_page(409, problem=problem, unsaved=_ways_on(result, theirs, fits)))


def _ways_on(result: Round | Refusal, theirs: Slot | None, fits: bool) -> dict[str, object]:
    evening = current()
    ways: dict[str, object] = {"rival": theirs, "can_add": fits}
    if theirs:
        missed = rounds_from(evening, theirs)
        same = twin(evening, missed[1:], result) if isinstance(result, Round) else None
        ways |= {"missed": missed, "twin": same, "after_drop": (same or theirs).entered_at}
    if isinstance(result, Refusal):
        return ways
    try:
        ways["cost"] = reasons.cost(trial(result, theirs.id) if theirs else trial(result))
        ways["challenge"] = theirs and _challenger_form(MultiDict())
        AddLateRound(result).preview(evening, seen())
    except Refusal as refusal:
        return ways | {"can_add": False, "why_not": problem_with(refusal)}
    return ways | {"can_add": True}
