"""A group's tab: what is open between each two people, payments, and netting.

A scoring link reads it too, below its own address.
"""

from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Repeated
from companion.groups.commands.paying import Net, RecordPayment, fewer_payments
from companion.groups.debts import Tab
from companion.groups.events import DebtsMoved, Member
from companion.groups.standings import standings
from companion.record.sheets.writing import debts_csv
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, READ, SCORE, id_from
from companion.web.common.current import access, payments
from companion.web.common.fields import Pick, form_of
from companion.web.common.group_routes import (
    current_group,
    group_blueprint,
    group_done,
    member_asked,
    open_from_session,
)
from companion.web.common.links import session_blueprint
from companion.web.common.paging import paged
from companion.web.common.responses import download, go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import ask_again, form_page, resend_key
from companion.web.money import paying
from companion.web.money.bank_codes import BankTransfer
from companion.web.start.forms import roster_choices
from companion.wording import say
from companion.wording.languages import _

PAGE = 30

bp = group_blueprint("tab")
from_session = session_blueprint("session_tab")
from_session.before_request(open_from_session)
bp.add_app_template_global(fewer_payments)


@from_session.get("/standings")
@allow(SCORE)
def overview() -> ResponseReturnValue:
    return page("groups/from_session.html", leagues=standings(current_group()))


def _asked() -> tuple[str, Tab]:
    tabs = current_group().tabs
    account = request.args.get("account") or next(iter(tabs), "")
    return account, tabs.get(account) or abort(404)


def _two() -> tuple[Member, Member]:
    return member_asked("payer"), member_asked("payee")


@bp.get("/tab")
@from_session.get("/tab")
@allow(GROUP, READ, SCORE)
def show() -> ResponseReturnValue:
    account, tab = _asked()
    entries = (x for x in current_group().entries.values() if x.event.account == account)
    netted = [x for x in entries if isinstance(x.event, DebtsMoved) and x.event.why == "netted"]
    made = paged(tab.payments, PAGE)
    return page("money/tab.html", account=account, tab=tab, made=made, netted=netted[::-1])


def _transfer(tab: Tab) -> BankTransfer | None:
    group, owed = current_group(), tab.between(*_two()).owed
    if not owed:
        return None
    pay_to = paying.visible(group.pay_notes.get(owed.payee))
    return BankTransfer(owed, tab.unit, pay_to, group.names[owed.payer])


@bp.get("/tab/between")
@from_session.get("/tab/between")
@allow(GROUP, READ, SCORE)
def between() -> ResponseReturnValue:
    (account, tab), two = _asked(), _two()
    items, transfer = paged(tab.between(*two).items, PAGE), _transfer(tab)
    values = {"account": account, "tab": tab, "two": two, "items": items, "transfer": transfer}
    return page("money/between.html", 200, **values)


@bp.get("/tab/pay-code.png")
@from_session.get("/tab/pay-code.png")
@allow(GROUP, READ, SCORE)
def code() -> ResponseReturnValue:
    return paying.code_picture(_transfer(_asked()[1]))


def _home() -> tuple[str, dict[str, Any]]:
    """The page on which the tap was made."""
    if request.form.get("from") == "groups.show":
        return "groups.show", {}
    return "tab.show", {"account": request.args.get("account")}


@bp.route("/pay", methods=["GET", "POST"])
@allow(GROUP)
def pay() -> ResponseReturnValue:
    account, tab = _asked()
    payer, payee = request.args.get("payer", ""), request.args.get("payee", "")
    members = [("", "…"), *roster_choices(current_group().names)]
    form: Any = form_of(
        {
            "payer": Pick(_("Paid by"), members, "select", default=payer),
            "payee": Pick(_("Paid to"), members, "select", default=payee),
            "amount": paying.amount_field(tab.unit, tab.owed(payer, payee)),
        }
    )

    def act() -> ResponseReturnValue:
        two, amount = (form["payer"].data, form["payee"].data), form["amount"].value
        if not all(two):
            raise Refusal("same_member")
        command = RecordPayment(account, *two, amount, is_whole="whole" in request.form)
        home, values = _home()
        try:
            return paying.or_back(lambda: group_done(command), home, **values)
        except Repeated:
            said = say.amount(tab.unit.to_coins(amount), tab.unit)
            return ask_again(f"{' → '.join(map(say.name, two))}: {said}")

    return form_page(form, act, title=_("Record a payment"), submit=_("Mark as paid"))


@bp.post("/unpay")
@allow(GROUP)
def unpay() -> ResponseReturnValue:
    ids, session = request.form.getlist("payment"), request.form.get("session", "")
    home, values = _home()
    return paying.or_back(
        lambda: payments().undo(access(), resend_key(), ids, session), home, **values
    )


@bp.route("/fewer-payments", methods=["GET", "POST"])
@allow(GROUP)
def net() -> ResponseReturnValue:
    account, tab = _asked()
    command = Net.of(account, tab)
    shown = id_from(command)
    if not command.changes:
        return go("tab.show", _("No fewer payments would do."), account=account)

    def act() -> ResponseReturnValue:
        if request.form.get("shown") != shown:
            raise Refusal("changed_meanwhile")
        return group_done(command, "tab.show", account=account)

    title = _("Fewer payments")
    return form_page(form_of({}), act, "money/netting.html", title=title, tab=tab, shown=shown)


@bp.route("/pay-to", methods=["GET", "POST"])
@allow(GROUP)
def account() -> ResponseReturnValue:
    member = member_asked()
    known = current_group().pay_notes.get(member)
    return paying.account_page(member, known, "groups.member", who=member)


@bp.get("/debts.csv")
@allow(GROUP, READ)
def debts() -> ResponseReturnValue:
    group = current_group()
    return download(debts_csv(group), "text/csv", group.name, " debts.csv")
