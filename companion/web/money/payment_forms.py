"""Marking a payment, in a session or on a group's tab."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Repeated
from companion.evening.reports.debts import Debts
from companion.rules.accounts.bank import LONGEST_HOLDER, PayTo, parse_iban
from companion.rules.accounts.money import Unit
from companion.rules.refusal import Refusal
from companion.web.common.fields import Amount, Pick, Text, form_of
from companion.web.common.responses import go
from companion.web.common.submitting import ask_again, form_page
from companion.wording import say
from companion.wording.languages import _

_OUTDATED = ("not_due", "undone_already")


def or_back(act: Callable[[], ResponseReturnValue], home: str) -> ResponseReturnValue:
    """Act, or lead a tap on a page that was out of date to that page as it is now."""
    try:
        return act()
    except Refusal as refusal:
        if refusal.code not in _OUTDATED:
            raise
        return go(home, say.say_refusal(refusal))


def amount_field(unit: Unit, coins: int) -> Any:
    label = _("Amount in %(unit)s", unit=unit.currency) if unit.currency else _("Chips")
    return Amount(label, unit.currency, required=True, default=unit.from_coins(coins))


def payment_page(
    debts: Debts, pay: Callable[[str, str, Decimal], ResponseReturnValue], home: str
) -> ResponseReturnValue:
    """The form for a payment between the two in the address, at first of all that is owed."""
    payer, payee = request.args.get("payer", ""), request.args.get("payee", "")
    owed, title = debts.owed(payer, payee), f"{say.name(payer)} → {say.name(payee)}"
    if not owed and request.method != "POST":
        return go(home, say.say_refusal(Refusal("not_due")))
    form: Any = form_of({"amount": amount_field(debts.unit, owed)})

    def act() -> ResponseReturnValue:
        amount = form["amount"].value
        try:
            return or_back(lambda: pay(payer, payee, amount), home)
        except Repeated:
            return ask_again(f"{title}: {say.amount(debts.unit.to_coins(amount), debts.unit)}")

    intro = _("Still due: %(amount)s", amount=say.amount(owed, debts.unit))
    return form_page(form, act, title=title, intro=intro, submit=_("Mark as paid"))


def pay_to_page(
    who: str, known: PayTo | None, store: Callable[[PayTo], ResponseReturnValue]
) -> ResponseReturnValue:
    known = known or PayTo()
    readers = [("score", _("Only those who can score")), ("watch", _("Also those who only watch"))]
    form: Any = form_of(
        {
            "iban": Text("IBAN", default=known.spaced),
            "holder": Text(_("Name on the account"), LONGEST_HOLDER, default=known.holder),
            "note": Text(_("A note, such as “cash is fine”"), default=known.note),
            "shown": Pick(
                _("Who sees this"), readers, "list", default="watch" if known.shown else "score"
            ),
        }
    )

    def act() -> ResponseReturnValue:
        iban, holder = parse_iban(form["iban"].data), form["holder"].data
        if holder and not (iban or form["note"].data):
            raise Refusal("holder_alone")
        return store(PayTo(form["note"].data, iban, holder, form["shown"].data == "watch"))

    intro = _("With an IBAN, a debt in euros, or in crowns to a Czech account, gets a QR code.")
    return form_page(form, act, title=f"{_('Pay me at')}: {say.name(who)}", intro=intro)
