"""What the pages of a bill and of the tab share: accounts, bank codes and their forms."""

from collections.abc import Callable
from io import BytesIO
from typing import Any

from flask import abort, request, send_file
from flask.typing import ResponseReturnValue

from companion.groups.commands.paying import may_replace
from companion.rules.accounts.bank import LONGEST_HOLDER, PayTo, parse_account
from companion.rules.accounts.money import Unit
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, id_from
from companion.web.common.current import access, current, groups, payments
from companion.web.common.fields import Amount, Pick, Text, form_of
from companion.web.common.responses import go
from companion.web.common.submitting import form_page, resend_key
from companion.web.money.bank_codes import BankTransfer
from companion.web.serving.security import phone_id
from companion.wording import say
from companion.wording.languages import _

_OUTDATED = ("not_due", "undone_already")


def only_for_chips() -> ResponseReturnValue | None:
    """Send a table that plays for points alone back to Summary, from an older link or form."""
    if current().points_only and request.endpoint != "settling.play_for":
        return go("summary.show", say.say_refusal(Refusal("points_only")))
    return None


def or_back(act: Callable[[], object], home: str, **values: Any) -> ResponseReturnValue:
    """Act and go home. A tap on a page that was out of date is told so there."""
    try:
        act()
    except Refusal as refusal:
        if refusal.code not in _OUTDATED:
            raise
        return go(home, say.say_refusal(refusal), **values)
    return go(home, **values)


def amount_field(unit: Unit, coins: int) -> Any:
    label = _("Amount in %(unit)s", unit=unit.currency) if unit.currency else _("Chips")
    return Amount(label, unit.currency, required=True, default=unit.from_coins(coins) or None)


def visible(pay_to: PayTo | None) -> PayTo:
    """The account as far as this link may see it."""
    return pay_to if pay_to and (pay_to.shown or access().can_change) else PayTo()


def code_picture(transfer: BankTransfer | None) -> ResponseReturnValue:
    if not (transfer and transfer.standard):
        abort(404)
    name = f"Lorum {transfer.amount} {transfer.unit.currency}.png"
    response = send_file(BytesIO(transfer.png()), "image/png", "save" in request.args, name)
    response.headers["Cache-Control"] = "no-store"
    return response


def _giver() -> str:
    return id_from("giver", phone_id())


def can_set_account(known: PayTo | None) -> bool:
    link = access()
    if link.role == GROUP or not link.can_score:
        return link.can_change
    is_own = not link.group_id or may_replace(known or PayTo(), _giver())
    return is_own or bool(groups().link_on(phone_id(), link))


def account_page(who: str, known: PayTo | None, home: str, /, **values: Any) -> ResponseReturnValue:
    if not can_set_account(known) and request.method != "POST":
        raise Refusal("not_your_account")
    known = known or PayTo()
    readers = [("score", _("Only those who can score")), ("watch", _("Also those who only watch"))]
    chosen = ("watch" if known.shown else "score") if known else None
    form: Any = form_of(
        {
            "iban": Text(_("IBAN or account number"), default=known.spaced),
            "holder": Text(_("Name on the account"), LONGEST_HOLDER, default=known.holder),
            "note": Text(_("A note, such as “cash is fine”"), default=known.note),
            "shown": Pick(_("Who may see this?"), readers, "list", required=False, default=chosen),
        }
    )

    def act() -> ResponseReturnValue:
        iban, holder, note = (
            parse_account(form["iban"].data),
            form["holder"].data,
            form["note"].data,
        )
        if iban and not holder:
            raise Refusal("holder_missing")
        if holder and not (iban or note):
            raise Refusal("holder_alone")
        if (iban or note) and not form["shown"].data:
            raise Refusal("readers_missing")
        pay_to = PayTo(note, iban, holder, form["shown"].data == "watch", giver=_giver())
        payments().set_account(access(), resend_key(), who, pay_to or PayTo(), phone_id())
        return go(home, **values)

    intro = _("With an IBAN, a debt in euros, or in crowns to a Czech account, gets a QR code.")
    return form_page(form, act, title=f"{_('Pay me at')}: {say.name(who)}", intro=intro)
