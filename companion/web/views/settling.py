"""Settling up a session: the value of a chip, payments, and where to pay."""

from collections.abc import Sequence
from decimal import Decimal

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.debts import debts_of
from companion.evening.events import Event, Paid, PaymentUndone, PayNoteSet, RateSet, new_id
from companion.evening.state import Evening
from companion.rules.refusal import Refusal
from companion.web.context import (
    access,
    commit,
    current,
    form_page,
    go,
    groups,
    session_blueprint,
    store,
)
from companion.web.forms.fields import Text, form_of
from companion.web.forms.payments import payment_page
from companion.web.forms.setup import rate_fields, rate_of
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("settling")


def _check_not_on_tab() -> None:
    group = groups().of_session(access())
    if group and group[1].paid_on_tab_since(current()):
        raise Refusal("paid_on_tab")


@bp.route("/rate", methods=["GET", "POST"])
def rate() -> ResponseReturnValue:
    form = form_of(rate_fields(current().rate))

    def act() -> ResponseReturnValue:
        _check_not_on_tab()
        store(RateSet(rate=rate_of(form)))
        return go("summary.show")

    intro = _("Leave it blank to settle up in chips. The app never moves money.")
    return form_page(form, act, title=_("Value of a chip"), intro=intro)


@bp.route("/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    def mark(payer: str, payee: str, amount: Decimal) -> ResponseReturnValue:
        def decide(evening: Evening) -> Sequence[Event]:
            if not evening.closed:
                raise Refusal("not_closed")
            debts_of(evening).check_payment(payer, payee, amount)
            return [Paid(payment=new_id(), payer=payer, payee=payee, amount=amount)]

        _check_not_on_tab()
        commit(decide)
        return go("summary.show")

    return payment_page(debts_of(current()), mark)


@bp.post("/unpay")
def unpay() -> ResponseReturnValue:
    payment = request.form.get("payment", "")

    def decide(evening: Evening) -> Sequence[Event]:
        if payment not in evening.payments:
            raise Refusal("undone_already")
        return [PaymentUndone(payment=payment)]

    commit(decide)
    return go("summary.show")


@bp.route("/people/<player>/pay-note", methods=["GET", "POST"])
def pay_note(player: str) -> ResponseReturnValue:
    form = form_of({"note": Text(_("Pay me at"), default=current().pay_notes.get(player))})

    def act() -> ResponseReturnValue:
        store(PayNoteSet(player=player, note=form["note"].data))
        return go("summary.show")

    intro = _(
        "An account number, say. It stands beside each payment to this player, on scoring links "
        "only."
    )
    return form_page(form, act, title=basics.name(player), intro=intro)
