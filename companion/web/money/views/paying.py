"""How to pay a debt, and where someone wants to be paid: in a session, and on a group's tab."""

from collections.abc import Callable
from io import BytesIO

from babel.numbers import format_decimal
from flask import abort, request, send_file
from flask.typing import ResponseReturnValue

from companion.evening.commands.settling import SetPayNote
from companion.evening.reports.debts import Debts
from companion.groups.commands.paying import SetPayTo
from companion.rules.accounts.bank import PayTo
from companion.rules.accounts.payments import Payment
from companion.rules.refusal import Refusal
from companion.web.common.current import access, groups
from companion.web.common.group_routes import current_group, group_blueprint, group_done
from companion.web.common.links import session_blueprint, watchers_too
from companion.web.common.responses import go, page
from companion.web.common.submitting import done, resend_key, seen
from companion.web.money.bills import Bill
from companion.web.money.debts import bill_of, only_for_chips, owing, visible
from companion.web.money.payment_forms import pay_to_page
from companion.wording import say
from companion.wording.languages import language

bp = session_blueprint("paying")
bp.before_request(only_for_chips)
on_tab = group_blueprint("paying_tab")
bp.add_app_template_global(visible, "visible_pay_notes")


@bp.app_template_global()
def own_pay_notes() -> dict[str, PayTo]:
    return dict(owing().pay_notes)


@bp.app_template_global()
def bare_amount(bill: Bill) -> str:
    """The amount as a bank's field takes it: no sign and no gaps."""
    pattern = "0." + "0" * bill.unit.digits if bill.amount % 1 else "0"
    return format_decimal(bill.amount, pattern, locale=language.get())


def _asked(debts: Debts) -> Payment | None:
    payer, payee = request.args.get("payer", ""), request.args.get("payee", "")
    return next((each for each in debts.due if each[:2] == (payer, payee)), None)


def _in_session() -> Bill | None:
    shown = owing()
    debts = shown.in_all if "in_all" in request.args else shown.debts
    return (payment := _asked(debts)) and shown.bill(debts, payment)


def _in_group() -> Bill | None:
    group = current_group()
    tab = group.ledger.tabs.get(request.args.get("account", ""))
    if not (tab and (payment := _asked(tab.debts))):
        return None
    return bill_of(tab.debts, payment, group.pay_notes, group.names)


def _page(bill: Bill) -> ResponseReturnValue:
    return page("money/how_to_pay.html", bill=bill)


def _picture(bill: Bill) -> ResponseReturnValue:
    if not bill.standard:
        abort(404)
    name = f"Lorum {bill.amount} {bill.unit.currency}.png"
    response = send_file(BytesIO(bill.png()), "image/png", "save" in request.args, name)
    response.headers["Cache-Control"] = "no-store"
    return response


def _if_due(
    bill: Bill | None, answer: Callable[[Bill], ResponseReturnValue], home: str
) -> ResponseReturnValue:
    return answer(bill) if bill else go(home, say.say_refusal(Refusal("not_due")))


@bp.get("/how-to-pay", endpoint="how")
@watchers_too
def how_in_session() -> ResponseReturnValue:
    return _if_due(_in_session(), _page, "summary.show")


@bp.get("/pay-code.png", endpoint="code")
@watchers_too
def code_in_session() -> ResponseReturnValue:
    return _if_due(_in_session(), _picture, "summary.show")


@on_tab.get("/how-to-pay", endpoint="how")
@watchers_too
def how_on_tab() -> ResponseReturnValue:
    return _if_due(_in_group(), _page, "groups.show")


@on_tab.get("/pay-code.png", endpoint="code")
@watchers_too
def code_on_tab() -> ResponseReturnValue:
    return _if_due(_in_group(), _picture, "groups.show")


@bp.route("/people/<player>/pay-note", methods=["GET", "POST"])
def pay_note(player: str) -> ResponseReturnValue:
    shown, link = owing(), access()

    def store(pay_to: PayTo) -> ResponseReturnValue:
        if not shown.group:
            return done(SetPayNote(player, pay_to), "summary.show")
        member = shown.group.members_of(link.log_id)[player]
        groups().run(groups().through(link), resend_key(), SetPayTo(member, pay_to), seen())
        return go("summary.show")

    return pay_to_page(player, shown.pay_notes.get(player), store)


@on_tab.route("/pay-to", methods=["GET", "POST"])
def pay_to() -> ResponseReturnValue:
    group, who = current_group(), request.args.get("who", "")
    if who not in group.roster.people:
        return go("groups.show", say.say_refusal(Refusal("not_a_member")))
    member = group.roster.resolved(who)

    def store(pay_to: PayTo) -> ResponseReturnValue:
        return group_done(SetPayTo(member, pay_to), "groups.member", who=member)

    return pay_to_page(member, group.pay_notes.get(member), store)
