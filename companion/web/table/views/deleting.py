"""Deleting a session or a group, and bringing it back."""

from flask import Blueprint, g, request
from flask.typing import ResponseReturnValue

from companion.rules.limits import DAYS_UNTIL_ERASED
from companion.rules.refusal import Refusal
from companion.store.deleting import KEPT, is_overdue
from companion.store.links import GROUP, SCORE, Deleted
from companion.web.common.current import access, deleting
from companion.web.common.errors import wrong_link
from companion.web.common.fields import form_of
from companion.web.common.group_routes import group_blueprint
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go, htmx, page
from companion.web.common.rights import ANYONE, allow
from companion.web.common.submitting import form_page
from companion.web.serving.security import phone_id
from companion.wording.languages import _

bp = session_blueprint("deleting")
in_group = group_blueprint("deleting_group")
restoring = Blueprint("restoring", __name__)


def _delete_page(title: str, intro: str) -> ResponseReturnValue:
    if not deleting().may_remove(access(), phone_id()):
        raise Refusal("needs_group_link")

    def act() -> ResponseReturnValue:
        deleting().delete(access(), phone_id())
        return go("home.start", _("Deleted."))

    kept = _(
        "It can be brought back for %(days)s days, and is then erased.", days=DAYS_UNTIL_ERASED
    )
    intro = f"{intro} {kept}".strip()
    return form_page(form_of({}), act, title=title, intro=intro, submit=title, danger=True)


@bp.route("/delete", methods=["GET", "POST"])
@allow(SCORE)
def session() -> ResponseReturnValue:
    is_on_tab = access().group_id and not g.evening.points_only
    intro = _("Its bills leave the tab. What the tab has paid of them shows as owed back.")
    return _delete_page(_("Delete this session"), intro if is_on_tab else "")


@in_group.route("/delete", methods=["GET", "POST"])
@allow(GROUP)
def group() -> ResponseReturnValue:
    intro = _("Its sessions stay at their own links, and what has been paid stays paid there.")
    return _delete_page(_("Delete this group"), intro)


@restoring.post("/restore")
@allow(ANYONE)
def restore() -> ResponseReturnValue:
    token = request.form.get("token", "")
    deleting().restore(token, phone_id())
    home = "groups.show" if request.form.get("kind") == GROUP else "summary.show"
    return go(home, _("It is back."), token=token)


@restoring.app_errorhandler(Deleted)
def _deleted(error: Deleted) -> ResponseReturnValue:
    link = error.access
    if htmx or not link.can_change or is_overdue(error.at):
        return wrong_link(error)
    token = link.token if deleting().may_remove(link, phone_id()) else None
    g.pop("evening", None)
    return page("table/deleted.html", 404, token=token, kind=link.role, erased_on=error.at + KEPT)
