"""What a session is played for, the value of a chip, and settling up with a leaver."""

from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import (
    MarkPaidOnLeaving,
    SetPointsOnly,
    SetRate,
)
from companion.evening.reports.bills import left_to_settle, unit_of
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Pick, form_of, players
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, previewed
from companion.web.money.paying import amount_field, only_for_chips
from companion.web.money.rate_fields import points_only_field, rate_fields, rate_of
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("settling")
bp.before_request(only_for_chips)
bp.add_app_template_global(left_to_settle)


@bp.route("/play-for", methods=["GET", "POST"])
@allow(SCORE)
def play_for() -> ResponseReturnValue:
    if not current().rules.book.scores_points:
        abort(404)
    form: Any = form_of({"play_for": points_only_field(current().points_only)})

    def act() -> ResponseReturnValue:
        points_only = form["play_for"].data == "points"
        command = SetPointsOnly(points_only)
        if current().first_closed_on and points_only and not current().points_only:
            return previewed(command, _("What we play for"), editable=True, then="summary.show")
        return done(command, "summary.show" if current().closed else "play.screen")

    intro = _("This holds for the whole session. The points stay as they are.")
    return form_page(form, act, title=_("What we play for"), intro=intro)


@bp.route("/rate", methods=["GET", "POST"])
@allow(SCORE)
def rate() -> ResponseReturnValue:
    form = form_of(rate_fields(current().rate))

    def act() -> ResponseReturnValue:
        command = SetRate(rate_of(form))
        if current().first_closed_on and command.rate != current().rate:
            return previewed(command, _("Value of a chip"), editable=True, then="summary.show")
        return done(command, "summary.show")

    intro = _("Leave it blank to settle up in chips. The app never moves money.")
    return form_page(form, act, title=_("Value of a chip"), intro=intro)


@bp.route("/people/<player>/settle", methods=["GET", "POST"])
@allow(SCORE)
def on_leaving(player: str) -> ResponseReturnValue:
    evening = current()
    left, unit = left_to_settle(evening, player), unit_of(evening)
    if not left and request.method != "POST":
        return go("seating.people", say.say_refusal(Refusal("not_due")))
    # Whoever stands furthest the other way comes first.
    others = sorted(
        set(evening.names) - {player}, key=lambda p: (left * left_to_settle(evening, p), p)
    )
    label = _("Paid to") if left < 0 else _("Paid by")
    other = Pick(label, players(others, full=True), "list", default=others[0])
    form: Any = form_of({"other": other, "amount": amount_field(unit, abs(left))})

    def act() -> ResponseReturnValue:
        payer, payee = (player, form["other"].data) if left < 0 else (form["other"].data, player)
        command = MarkPaidOnLeaving(payer, payee, form["amount"].value)
        return done(command, "seating.people", _("Marked as paid."))

    intro = _("The payments at the close will allow for it.")
    title = _("%(name)s settles up now", name=say.name(player))
    return form_page(form, act, title=title, intro=intro, submit=_("Mark as paid"))
