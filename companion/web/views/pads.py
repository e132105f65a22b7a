"""Taps that record a round as it is played: tricks, cards, passes and the train."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands import taps
from companion.evening.commands.rulings import UseCards
from companion.evening.events import IN_PLAY
from companion.rules.refusal import Refusal
from companion.web.answers import go, htmx, page
from companion.web.current import current
from companion.web.links import round_in, session_blueprint
from companion.web.screen import Pad, tap
from companion.web.submitting import previewed, problem_with, run
from companion.wording.languages import _

bp = session_blueprint("pads")


def _tapped(entry: str) -> taps.Tap:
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
    return tap(_tapped(IN_PLAY))


@bp.route("/rounds/<entry>/cards", methods=["GET", "POST"])
def cards_later(entry: str) -> ResponseReturnValue:
    if not current().contract(round_in(current().slots[entry])).mechanic.refereed:
        abort(404)
    if request.method == "POST":
        try:
            run(_tapped(entry))
        except Refusal as refusal:
            return page(
                "sheet/cards_later.html",
                422,
                pad=Pad.of(current(), entry),
                problem=problem_with(refusal),
            )
        if not htmx:
            return go("pads.cards_later", entry=entry)
    return page("sheet/cards_later.html", pad=Pad.of(current(), entry))


@bp.post("/rounds/<entry>/cards/use")
def use_cards(entry: str) -> ResponseReturnValue:
    return previewed(UseCards(entry), _("Use these cards"), entry)
