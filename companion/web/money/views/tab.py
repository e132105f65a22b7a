"""Payments on a group's tab."""

from decimal import Decimal

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import UnmarkPaid
from companion.evening.topics import Seen
from companion.groups.commands.paying import MarkPaidOnTab, UnmarkPaidOnTab
from companion.web.common.current import evenings
from companion.web.common.group_routes import current_group, group_blueprint, group_done
from companion.web.common.responses import go
from companion.web.common.submitting import resend_key
from companion.web.money.payment_forms import or_back, payment_page

bp = group_blueprint("tab")


@bp.route("/pay", methods=["GET", "POST"])
def pay() -> ResponseReturnValue:
    account = request.args.get("account", "")
    tab = current_group().ledger.tabs.get(account) or abort(404)

    def mark(payer: str, payee: str, amount: Decimal) -> ResponseReturnValue:
        return group_done(MarkPaidOnTab(account, payer, payee, amount))

    return payment_page(tab.debts, mark, "groups.show")


@bp.post("/unpay")
def unpay() -> ResponseReturnValue:
    payment = request.form.get("payment", "")
    token = current_group().tokens.get(request.form.get("kept_by", ""))

    def act() -> ResponseReturnValue:
        if not token:
            return group_done(UnmarkPaidOnTab(payment))
        evenings().run(evenings().open(token)[0], resend_key(), UnmarkPaid(payment), Seen())
        return go("groups.show")

    return or_back(act, "groups.show")
