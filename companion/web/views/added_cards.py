"""Adding the cards of a round that is saved already."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.rulings import UseCards
from companion.rules.refusal import Refusal
from companion.web.answers import go, htmx, page
from companion.web.current import current
from companion.web.links import round_in, session_blueprint
from companion.web.screen import Pad
from companion.web.submitting import previewed, problem_with, run
from companion.web.views.pads import tapped
from companion.wording.languages import _

bp = session_blueprint("added_cards")


@bp.route("/rounds/<entry>/cards", methods=["GET", "POST"])
def pad(entry: str) -> ResponseReturnValue:
    if not current().contract(round_in(current().slots[entry])).mechanic.refereed:
        abort(404)
    if request.method == "POST":
        try:
            run(tapped(entry))
        except Refusal as refusal:
            return page(
                "sheet/cards_later.html",
                422,
                pad=Pad.of(current(), entry),
                problem=problem_with(refusal),
            )
        if not htmx:
            return go("added_cards.pad", entry=entry)
    return page("sheet/cards_later.html", pad=Pad.of(current(), entry))


@bp.post("/rounds/<entry>/cards/use")
def use(entry: str) -> ResponseReturnValue:
    return previewed(UseCards(entry), _("Use these cards"), entry)
