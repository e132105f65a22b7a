"""Reading a tap on a pad as a command."""

from typing import Any

from flask import request

from companion.evening.commands import taps
from companion.web.common.current import current
from companion.web.common.fields import Whole, form_of, require
from companion.web.play.screen import PASSES
from companion.wording.languages import _


def _passes() -> dict[str, int]:
    """The counts that were sent along. A blank is none."""
    players = [player for player in current().names if PASSES + player in request.form]
    form: Any = form_of({PASSES + player: Whole(_("Passes")) for player in players})
    require(form)
    return {player: form[PASSES + player].number or 0 for player in players}


def tapped(entry: str) -> taps.Tap:
    """The command for the button that was tapped."""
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
