"""Taps that record a round as it is played: tricks, cards, passes and the train."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands import taps
from companion.evening.events import IN_PLAY
from companion.rules.refusal import Refusal
from companion.web.answers import htmx
from companion.web.current import current
from companion.web.forms.fields import Whole, form_of, require
from companion.web.links import session_blueprint
from companion.web.screen import PASSES, play_page, tap, without_passes
from companion.web.submitting import problem_with
from companion.wording.languages import _

bp = session_blueprint("pads")


def _passes() -> dict[str, int]:
    """The counts that were sent along. A blank is none."""
    players = [player for player in current().names if PASSES + player in request.form]
    form: Any = form_of({PASSES + player: Whole(_("Passes")) for player in players})
    require(form)
    return {player: form[PASSES + player].number or 0 for player in players}


def tapped(entry: str) -> taps.Tap:
    """The button that was tapped says what is added."""
    sent = request.form
    if "back" in sent:
        return taps.TakeBack(entry)
    if "winner" in sent:
        return taps.AddTrick(entry, sent["winner"], tuple(sent.getlist("cards")))
    if "card" in sent:
        layer = next((value for name, value in sent.items() if name.startswith("laid-by-")), None)
        return taps.AddCard(entry, sent["card"], layer)
    if "holder" in sent:
        return taps.AddCard(entry, sent.get("wanted", ""), sent["holder"])
    if "double" in sent or "single" in sent:
        return taps.Double(entry, sent.get("double") or sent.get("single", ""), "double" in sent)
    if "passer" in sent:
        return taps.AddPass(entry, sent["passer"], _passes())
    if counts := _passes():
        return taps.SetPasses(entry, counts)
    if "announced" in sent:
        return taps.Announce(entry, sent["announced"] == "yes")
    return taps.AddValue(entry, sent.get("value", -1, type=int))


@bp.post("/taps")
def step() -> ResponseReturnValue:
    # Without scripts, the buttons for passes send the whole tally, and the rest must come back.
    rest = without_passes(request.form)
    has_answers = not htmx and any(value for name, value in rest.items() if "-" in name)
    try:
        command = tapped(IN_PLAY)
    except Refusal as refusal:
        return play_page(422, request.form, problem=problem_with(refusal))
    return tap(command, rest if has_answers else None)
