"""Settling up a session: the value of a chip, payments, and where to pay."""

from decimal import Decimal

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import MarkPaid, SetPayNote, SetRate, UnmarkPaid
from companion.evening.debts import debts_of
from companion.evening.outline import Outline
from companion.web.current import access, current, groups
from companion.web.forms.fields import Text, form_of
from companion.web.forms.payments import payment_page
from companion.web.forms.setup import rate_fields, rate_of
from companion.web.links import session_blueprint
from companion.web.submitting import done, form_page
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("settling")


def _is_on_tab() -> bool:
    group = groups().of_session(access())
    return bool(group and group[1].paid_on_tab_since(Outline.of(current())))


@bp.route("/rate", methods=["GET", "POST"])
def rate() -> ResponseReturnValue:
    form = form_of(rate_fields(current().rate))

    def act() -> ResponseReturnValue:
        return done(SetRate(rate_of(form), _is_on_tab()), "summary.show")

    intro = _("Leave it blank to settle up in chips. The app never moves money.")
    return form_page(form, act, title=_("Value of a chip"), intro=intro)


@bp.route("/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    def mark(payer: str, payee: str, amount: Decimal) -> ResponseReturnValue:
        return done(MarkPaid(payer, payee, amount, _is_on_tab()), "summary.show")

    return payment_page(debts_of(current()), mark)


@bp.post("/unpay")
def unpay() -> ResponseReturnValue:
    return done(UnmarkPaid(request.form.get("payment", "")), "summary.show")


@bp.route("/people/<player>/pay-note", methods=["GET", "POST"])
def pay_note(player: str) -> ResponseReturnValue:
    form = form_of({"note": Text(_("Pay me at"), default=current().pay_notes.get(player))})

    def act() -> ResponseReturnValue:
        return done(SetPayNote(player, form["note"].data), "summary.show")

    intro = _(
        "An account number, say. It stands beside each payment to this player, on scoring links "
        "only."
    )
    return form_page(form, act, title=basics.name(player), intro=intro)
