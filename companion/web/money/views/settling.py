"""Settling up a session: the value of a chip, payments, and where to pay."""

from decimal import Decimal
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import (
    MarkPaid,
    MarkPaidOnLeaving,
    SetPointsOnly,
    SetRate,
    UnmarkPaid,
)
from companion.evening.reports.debts import left_to_settle, winnings_of
from companion.groups.commands.base import GroupCommand
from companion.groups.commands.paying import MarkPaidOnTab, UnmarkPaidOnTab
from companion.groups.ledger import denomination_of
from companion.rules.refusal import Refusal
from companion.web.common.current import access, current, groups
from companion.web.common.fields import Pick, form_of, players
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go
from companion.web.common.submitting import done, form_page, resend_key, seen
from companion.web.money.debts import only_for_chips, owing
from companion.web.money.payment_forms import amount_field, or_back, payment_page
from companion.web.money.rate_fields import points_only_field, rate_fields, rate_of
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("settling")
bp.before_request(only_for_chips)
bp.add_app_template_global(left_to_settle)


@bp.route("/play-for", methods=["GET", "POST"])
def play_for() -> ResponseReturnValue:
    if not current().rules.book.scores_points:
        abort(404)
    form: Any = form_of({"play_for": points_only_field(current().points_only)})

    def act() -> ResponseReturnValue:
        points_only = form["play_for"].data == "points"
        command = SetPointsOnly(points_only, groups().has_paid_for(access()))
        return done(command, "summary.show" if current().closed else "play.screen")

    intro = _("This holds for the whole session. The points stay as they are.")
    return form_page(form, act, title=_("What we play for"), intro=intro)


@bp.route("/rate", methods=["GET", "POST"])
def rate() -> ResponseReturnValue:
    form = form_of(rate_fields(current().rate))

    def act() -> ResponseReturnValue:
        return done(SetRate(rate_of(form), groups().has_paid_for(access())), "summary.show")

    intro = _("Leave it blank to settle up in chips. The app never moves money.")
    return form_page(form, act, title=_("Value of a chip"), intro=intro)


def _on_tab(command: GroupCommand) -> ResponseReturnValue:
    groups().run(groups().through(access()), resend_key(), command, seen())
    return go("summary.show")


@bp.route("/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    shown, session, in_all = owing(), access().log_id, "in_all" in request.args

    def mark(payer: str, payee: str, amount: Decimal) -> ResponseReturnValue:
        if not (shown.group and shown.is_on_tab):
            return done(MarkPaid(payer, payee, amount), "summary.show")
        members = shown.group.members_of(session)
        pair = members.get(payer, payer), members.get(payee, payee)
        account = denomination_of(shown.group.evenings[session])
        is_from_here = not in_all or shown.debts.owed(payer, payee)
        return _on_tab(MarkPaidOnTab(account, *pair, amount, session if is_from_here else None))

    return payment_page(shown.in_all if in_all else shown.debts, mark, "summary.show")


@bp.post("/unpay")
def unpay() -> ResponseReturnValue:
    payment = request.form.get("payment", "")

    def act() -> ResponseReturnValue:
        if access().group_id and payment not in current().payments:
            return _on_tab(UnmarkPaidOnTab(payment))
        return done(UnmarkPaid(payment), "summary.show")

    return or_back(act, "summary.show")


@bp.route("/people/<player>/settle", methods=["GET", "POST"])
def on_leaving(player: str) -> ResponseReturnValue:
    evening = current()
    left, unit = left_to_settle(evening, player), winnings_of(evening).unit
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
        return or_back(
            lambda: done(command, "seating.people", _("Marked as paid.")), "seating.people"
        )

    intro = _("The payments at the close will allow for it.")
    title = _("%(name)s settles up now", name=say.name(player))
    return form_page(form, act, title=title, intro=intro, submit=_("Mark as paid"))
