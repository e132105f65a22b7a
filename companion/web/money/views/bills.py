"""An evening's bills: ticking them, each one's own page, and where a player is paid."""

from decimal import Decimal
from typing import Any

from babel.numbers import format_decimal
from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Repeated
from companion.groups.debts import Bill
from companion.groups.tabs import denomination_of
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.payments import Payment
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, WATCH
from companion.store.payments import Bills
from companion.web.common.current import access, current, payments
from companion.web.common.fields import form_of
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go
from companion.web.common.rights import allow
from companion.web.common.submitting import ask_again, form_page, resend_key, seen
from companion.web.money import paying
from companion.web.money.bank_codes import BankTransfer
from companion.wording import say
from companion.wording.languages import language

bp = session_blueprint("bills")
bp.before_request(paying.only_for_chips)
bp.add_app_template_global(paying.visible, "visible_account")
bp.add_app_template_global(paying.can_set_account)
bp.add_app_template_global(denomination_of)


def _bills() -> Bills:
    return payments().bills(access(), current())


@bp.app_template_global()
def account_of(player: str) -> PayTo | None:
    return _bills().accounts.get(player)


@bp.app_template_global()
def bare_amount(transfer: BankTransfer) -> str:
    """The amount as a bank's field takes it: no sign and no gaps."""
    pattern = "0." + "0" * transfer.unit.digits if transfer.amount % 1 else "0"
    return format_decimal(transfer.amount, pattern, locale=language.get())


def _asked(bills: Bills) -> Bill | None:
    return bills.find(request.args.get("payer", ""), request.args.get("payee", ""))


def _transfer(bills: Bills, bill: Bill | None) -> BankTransfer | None:
    if not (bill and bill.open and current().closed):
        return None
    payer, payee = bill.players
    pay_to = paying.visible(bills.accounts.get(payee))
    payment = Payment(payer, payee, bill.open)
    return BankTransfer(payment, bills.tab.unit, pay_to, current().names[payer])


@bp.post("/pay")
@allow(SCORE)
def tick() -> ResponseReturnValue:
    """Tick one bill or several, each sent as its payer, payee and what was shown as open."""
    try:
        sent = (each.split() for each in dict.fromkeys(request.form.getlist("bill")))
        ticked = {(payer, payee): Decimal(amount) for payer, payee, amount in sent}
    except (ValueError, ArithmeticError):
        abort(400)
    paid = [(*pair, amount) for pair, amount in ticked.items()] or abort(400)
    return paying.or_back(
        lambda: payments().pay(access(), resend_key(), seen(), paid), "summary.show"
    )


@bp.post("/unpay")
@allow(SCORE)
def untick() -> ResponseReturnValue:
    ids = request.form.getlist("payment")
    return paying.or_back(lambda: payments().undo(access(), resend_key(), ids), "summary.show")


@bp.get("/bill")
@allow(SCORE, WATCH)
def show() -> ResponseReturnValue:
    return _bill_page()


@bp.post("/bill")
@allow(SCORE)
def pay_part() -> ResponseReturnValue:
    return _bill_page()


def _bill_page() -> ResponseReturnValue:
    bills = _bills()
    bill, unit = _asked(bills), bills.tab.unit
    if not bill:
        return go("summary.show", say.say_refusal(Refusal("not_due")))
    form: Any = form_of({"amount": paying.amount_field(unit, bill.open or bill.unpaid)})
    title = " → ".join(map(say.name, bill.players))

    def act() -> ResponseReturnValue:
        paid = [(*bill.players, form["amount"].value)]
        try:
            return paying.or_back(
                lambda: payments().pay(access(), resend_key(), seen(), paid, is_part=True),
                "summary.show",
            )
        except Repeated:
            return ask_again(f"{title}: {say.amount(unit.to_coins(paid[0][2]), unit)}")

    values: dict[str, Any] = {
        "bills": bills,
        "bill": bill,
        "transfer": _transfer(bills, bill),
        "title": title,
    }
    return form_page(form, act, "money/bill.html", **values)


@bp.get("/pay-code.png")
@allow(SCORE, WATCH)
def code() -> ResponseReturnValue:
    bills = _bills()
    return paying.code_picture(_transfer(bills, _asked(bills)))


@bp.route("/people/<player>/pay-note", methods=["GET", "POST"])
@allow(SCORE)
def account(player: str) -> ResponseReturnValue:
    return paying.account_page(player, account_of(player), "summary.show")
