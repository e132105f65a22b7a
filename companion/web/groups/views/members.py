"""A group's roster, and making a group from one."""

import re

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.groups.commands.members import (
    AddMembers,
    Merge,
    RenameMember,
    Retire,
    Unmerge,
    founding,
)
from companion.rules.limits import LONGEST_NAME, LONGEST_TITLE
from companion.rules.names import visible
from companion.rules.refusal import Refusal
from companion.store.links import GROUP, READ, id_from
from companion.web.common.current import groups
from companion.web.common.fields import Pick, Text, form_of
from companion.web.common.group_routes import (
    current_group,
    group_blueprint,
    group_done,
    member_asked,
)
from companion.web.common.responses import go, page, sent
from companion.web.common.rights import ANYONE, allow
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.wording.languages import _

bp = group_blueprint("members")
creating = Blueprint("creating", __name__)


def _names_sent() -> list[str]:
    """A column or a row of cells, or one line with commas. In a column, “Kiss, Béla” is a name."""
    text = sent().get("members", "").strip()
    cells = [cell for line in text.splitlines() for cell in line.split("\t")]
    if len(cells) == 1:
        cells = re.split("[,;]", text)
    return list(filter(None, (visible(cell).strip(",; ") for cell in cells)))


@creating.route("/new-group", methods=["GET", "POST"])
@allow(ANYONE)
def create() -> ResponseReturnValue:
    phone = phone_id()  # Before the form is sent, so that both halves of a double tap share it.
    form = form_of({"name": Text(_("Name of the new group"), LONGEST_TITLE, required=True)})

    def act() -> ResponseReturnValue:
        events = founding(form["name"].data, _names_sent())
        spend(SESSIONS)
        return go("groups.show", token=groups().create(events, id_from(phone, resend_key()), phone))

    intro = _("A group keeps standings and a tab across evenings. More members can be added later.")
    title = _("Create a group")
    return form_page(form, act, "groups/names.html", title=title, intro=intro, submit=title)


@bp.get("/members")
@allow(GROUP, READ)
def roster() -> ResponseReturnValue:
    return page("groups/roster.html")


@bp.route("/members/add", methods=["GET", "POST"])
@allow(GROUP)
def add() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        if not (names := _names_sent()):
            raise Refusal("blank_name")
        return group_done(AddMembers(names), "members.roster")

    return form_page(form_of({}), act, "groups/names.html", title=_("Add members"))


@bp.route("/member/rename", methods=["GET", "POST"])
@allow(GROUP)
def rename() -> ResponseReturnValue:
    member = member_asked()
    name = current_group().names[member]
    form = form_of({"name": Text(_("Name"), LONGEST_NAME, required=True, default=name)})

    def act() -> ResponseReturnValue:
        return group_done(RenameMember(member, form["name"].data), "groups.member", who=member)

    intro = _("Results and debts stay with them. Earlier sessions keep the name that they had.")
    return form_page(form, act, title=_("Rename"), intro=intro)


@bp.post("/member/retire")
@allow(GROUP)
def retire() -> ResponseReturnValue:
    member = member_asked()
    return group_done(Retire(member, "back" not in request.form), "groups.member", who=member)


@bp.route("/merge", methods=["GET", "POST"])
@allow(GROUP)
def merge() -> ResponseReturnValue:
    members = [("", "…"), *current_group().names.items()]
    form = form_of(
        {
            "spelling": Pick(_("This spelling"), members, "select"),
            "into": Pick(_("Is the same person as"), members, "select"),
        },
        spelling=request.args.get("who"),
    )

    def act() -> ResponseReturnValue:
        if not (form["spelling"].data and form["into"].data):
            raise Refusal("same_member")
        return group_done(Merge(form["spelling"].data, form["into"].data), "members.roster")

    intro = _("Their standings and their tab are added together. This can be undone.")
    return form_page(form, act, title=_("Merge two spellings"), intro=intro)


@bp.post("/unmerge")
@allow(GROUP)
def unmerge() -> ResponseReturnValue:
    return group_done(Unmerge(request.form.get("spelling", "")), "members.roster")
