"""Marking a payment, in a session or on a group's tab."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.debts import Debts
from companion.web.forms.fields import Amount, form_of
from companion.web.submitting import form_page
from companion.wording import basics
from companion.wording.languages import _


def payment_page(
    debts: Debts, pay: Callable[[str, str, Decimal], ResponseReturnValue]
) -> ResponseReturnValue:
    """The address names payer and payee. The form holds the amount, at first all that is owed."""
    payer, payee = request.args.get("payer", ""), request.args.get("payee", "")
    if payer not in debts.outstanding or payee not in debts.outstanding:
        abort(404)
    owed = next((each.amount for each in debts.due if each[:2] == (payer, payee)), 0)
    label = _("Amount in %(unit)s", unit=debts.unit.currency) if debts.unit.currency else _("Chips")
    whole = debts.unit.from_coins(owed)
    form: Any = form_of(
        {"amount": Amount(label, debts.unit.currency, required=True, default=whole)}
    )

    def act() -> ResponseReturnValue:
        return pay(payer, payee, form["amount"].value)

    title = f"{basics.name(payer)} → {basics.name(payee)}"
    intro = _("Still due: %(amount)s", amount=basics.amount(owed, debts.unit))
    return form_page(form, act, title=title, intro=intro, submit=_("Mark as paid"))
