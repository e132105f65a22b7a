"""Taps that record a round as it is played: tricks, cards, passes and the train."""

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.events import IN_PLAY
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.links import session_blueprint
from companion.web.common.responses import htmx
from companion.web.common.rights import allow
from companion.web.common.submitting import problem_with
from companion.web.play.screen import play_page, tap, without_passes
from companion.web.play.taps import tapped

bp = session_blueprint("pads")


@bp.post("/taps")
@allow(SCORE)
def step() -> ResponseReturnValue:
    # Without scripts, the buttons for passes send the whole tally, and the rest must come back.
    rest = without_passes(request.form)
    has_answers = not htmx and any(value for name, value in rest.items() if "-" in name)
    try:
        command = tapped(IN_PLAY)
    except Refusal as refusal:
        return play_page(422, request.form, problem=problem_with(refusal))
    return tap(command, rest if has_answers else None)
