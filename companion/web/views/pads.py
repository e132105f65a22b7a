"""Taps that record a round as it is played: tricks, cards, passes and the train."""

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands import taps
from companion.evening.events import IN_PLAY
from companion.web.links import session_blueprint
from companion.web.screen import tap

bp = session_blueprint("pads")


def tapped(entry: str) -> taps.Tap:
    """The button that was tapped says what is added."""
    sent = request.form
    if "back" in sent:
        return taps.TakeBack(entry)
    if "winner" in sent:
        return taps.AddTrick(entry, sent["winner"], tuple(sent.getlist("cards")))
    if "card" in sent:
        return taps.AddCard(entry, sent["card"])
    if "passer" in sent:
        return taps.AddPass(entry, sent["passer"])
    if "announced" in sent:
        return taps.Announce(entry, sent["announced"] == "yes")
    return taps.AddValue(entry, sent.get("value", -1, type=int))


@bp.post("/taps")
def step() -> ResponseReturnValue:
    return tap(tapped(IN_PLAY))
