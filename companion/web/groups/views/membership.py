"""A session's way into a group, and out of it."""

from flask import request
from flask.typing import ResponseReturnValue

from companion.rules.limits import LONGEST_TITLE
from companion.rules.refusal import Refusal
from companion.store.links import GROUP
from companion.web.common.current import access, current, evenings, groups
from companion.web.common.fields import Pick, Text, form_of
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go
from companion.web.common.submitting import form_page
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.wording.languages import _
from companion.wording.refusing import say_refusal

bp = session_blueprint("membership")


def _in_a_group(token: str) -> ResponseReturnValue:
    notice = say_refusal(Refusal("in_a_group")) if request.method == "POST" else None
    return go("groups.show", notice, token=token)


@bp.route("/group", methods=["GET", "POST"])
def join() -> ResponseReturnValue:
    if joined := groups().token_of(access()):
        return _in_a_group(joined)
    known = [(link, name) for link, role, name in groups().opened_by(phone_id()) if role == GROUP]
    choices = [("", _("A new group")), *known]
    form = form_of(
        {
            "known": Pick(_("Group"), choices, "list"),
            "name": Text(_("Name of the new group"), LONGEST_TITLE),
            "link": Text(_("Or paste a group's link")),
        }
    )

    def act() -> ResponseReturnValue:
        if form["name"].data:
            spend(SESSIONS)
        try:
            token = groups().join(access(), *(form[key].data for key in ("name", "known", "link")))
        except Refusal:
            if joined := groups().token_of(evenings().open(access().token)[0]):
                return _in_a_group(joined)
            raise
        return go("groups.show", token=token)

    intro = _(
        "A group keeps standings and a tab across evenings. This session's scoring link will lead "
        "to the group, and so to scoring in all its sessions. The watching link reveals nothing of"
        " it."
    )
    return form_page(form, act, title=_("Add to a group"), intro=intro)


@bp.route("/group/leave", methods=["GET", "POST"])
def leave() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        groups().release(access())
        return go("seating.menu")

    title = _("Take out of the group")
    intro = _("What is still owed from it leaves the group's tab. What has been paid stays paid.")
    intro = "" if current().points_only else intro
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)
