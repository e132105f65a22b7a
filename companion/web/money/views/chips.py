"""Stacks and buying chips, which change what a player holds and no score."""

from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.chips import BuyChips, CorrectStack
from companion.rules.limits import LARGEST_NUMBER
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Pick, Whole, form_of, players
from companion.web.common.links import session_blueprint
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page
from companion.wording.languages import _

bp = session_blueprint("chips")


@bp.route("/chips", methods=["GET", "POST"])
@allow(SCORE)
def buy() -> ResponseReturnValue:
    evening = current()
    stack = evening.stack or abort(404)
    poorest = min(evening.seating.people, key=lambda player: evening.chips_held(player) or 0)
    asked = request.args.get("who")  # Someone who has left may still hand chips back.
    who = [player for player in evening.names if player in (*evening.seating.people, asked)]
    form: Any = form_of(
        {
            "player": Pick(
                _("Player"),
                players(who),
                "players",
                default=asked if asked in who else poorest,
            ),
            "seller": Pick(
                _("From whom"), [("", _("The box")), *players(evening.seating.people)], "players"
            ),
            "chips": Whole(_("Chips"), -LARGEST_NUMBER, required=True, default=stack),
        }
    )

    def act() -> ResponseReturnValue:
        bought = BuyChips(form["player"].data, form["chips"].number, form["seller"].data or None)
        return done(bought, "play.screen")

    intro = _("This changes what a player holds, and no score. A minus sign hands chips back.")
    intro += " " + _("Pay nothing for them now: the bills are as if nobody had bought any.")
    return form_page(form, act, title=_("Buy more chips"), intro=intro)


@bp.route("/stack", methods=["GET", "POST"])
@allow(SCORE)
def correct_stack() -> ResponseReturnValue:
    if current().points_only:
        abort(404)
    label = _("Chips that each player starts with")
    form: Any = form_of({"stack": Whole(label, 1, default=current().first_stack)})

    def act() -> ResponseReturnValue:
        return done(CorrectStack(form["stack"].number), "play.screen")

    return form_page(form, act, title=_("Starting stack"))
