"""A session's way into a group, and out of it."""

from flask import g, request
from flask.typing import ResponseReturnValue

from companion.groups.commands.members import TieSeats
from companion.rules.limits import LONGEST_TITLE
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, SCORE
from companion.web.common import who
from companion.web.common.current import access, current, deleting, evenings, groups
from companion.web.common.fields import Pick, Text, form_of
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.wording.languages import _
from companion.wording.refusing import say_refusal

bp = session_blueprint("membership")


@bp.app_template_global()
def own_group_link() -> str | None:
    """The token of this session's group, if this phone has it. No page gives it to any other."""
    is_there = (
        access().can_score
        and access().group_id
        and not groups().is_deleted(access().group_id or "")
    )
    return groups().link_on(phone_id(), access()) if is_there else None


@bp.app_template_global()
def may_remove() -> bool:
    return deleting().may_remove(access(), phone_id())


def _to_the_group(notice: str | None = None) -> ResponseReturnValue:
    if groups().is_deleted(access().group_id or ""):
        return go("seating.menu", _("This session's group has been deleted."))
    token = own_group_link()
    return go("groups.show", notice, token=token) if token else go("session_tab.overview", notice)


def _admit(link: str) -> str:
    (opened, group), names = groups().at_link(link), current().names
    meant = who.members_meant(group, names.values())
    seats = {current().persons.get(p, p): (name, meant[name]) for p, name in names.items()}
    groups().admit(opened, access(), TieSeats(access().log_id, seats))
    return opened.token


@bp.route("/group", methods=["GET", "POST"])
@allow(SCORE)
def join() -> ResponseReturnValue:
    if access().group_id:
        return _to_the_group(
            say_refusal(Refusal("in_a_group")) if request.method == "POST" else None
        )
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
        name, links = form["name"].data, set(filter(None, (form["known"].data, form["link"].data)))
        if len(links) + bool(name) != 1:
            raise Refusal("one_group") if links else Refusal("group_needs_name")
        if name:
            spend(SESSIONS)
        try:
            token = groups().found(name, access(), phone_id()) if name else _admit(links.pop())
        except Refusal as refusal:
            if refusal.code != "in_a_group":
                raise
            g.access = evenings().open(access().token)[0]
            return _to_the_group(say_refusal(refusal))
        return go("groups.show", token=token)

    intro = _(
        "A group keeps standings and a tab across evenings. This session's scoring link will read "
        "both, and its watching link neither."
    )
    return form_page(form, act, title=_("Add to a group"), intro=intro)


@bp.route("/group/leave", methods=["GET", "POST"])
@allow(SCORE)
def leave() -> ResponseReturnValue:
    if not may_remove():
        raise Refusal("needs_group_link")

    def act() -> ResponseReturnValue:
        groups().release(access())
        return go("seating.menu")

    title = _("Take out of the group")
    intro = _("What is still owed from it leaves the group's tab. What has been paid stays paid.")
    intro = "" if current().points_only else intro
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)
