"""A group: its sessions, standings and members."""

from itertools import accumulate

from flask import abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups.commands.base import RenameGroup
from companion.groups.commands.members import Merge, Unmerge
from companion.groups.standings import sessions_of, standings
from companion.groups.state import Group
from companion.rules.house import OPTIONS, Game
from companion.store.links import GROUP
from companion.web.answers import go, page
from companion.web.chart import Chart
from companion.web.current import access, groups
from companion.web.forms.fields import Pick, Text, form_of
from companion.web.forms.setup import LONGEST_TITLE, start_form
from companion.web.group_routes import current_group, group_blueprint, group_done
from companion.web.serving.security import phone_id
from companion.web.submitting import form_page, resend_key
from companion.web.views.home import start_page
from companion.web.views.sharing import invitation, new_link
from companion.wording.languages import _

bp = group_blueprint("groups")


def _league(group: Group, game: Game, year: int | None) -> dict[str, object] | None:
    sessions = sessions_of(group, game, year)
    if not sessions:
        return None
    ranked = standings(group, sessions)
    won = [{m: results.chips for m, results in standings(group, [each])} for each in sessions]
    totals = {m: list(accumulate((each.get(m, 0) for each in won), initial=0)) for m, _ in ranked}
    return {"game": game, "standings": ranked, "chart": Chart(totals)}


@bp.get("")
def show() -> ResponseReturnValue:
    group, year = current_group(), request.args.get("year", type=int)
    return page(
        "group/group.html",
        leagues=list(filter(None, (_league(group, game, year) for game in OPTIONS))),
        years=sorted({evening.date.year for evening in group.counted.values()}, reverse=True),
        year=year,
    )


@bp.route("/new", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    group = current_group()
    session = next(reversed(list(group.evenings)), None)
    latest, names = group.evenings.get(session or ""), None
    if session and latest:
        names = [group.names[group.members_of(session)[player]] for player in latest.present]
    return start_page(start_form(latest, names), access())


@bp.get("/member")
def member() -> ResponseReturnValue:
    group, key = current_group(), request.args.get("who", "")
    if key not in group.names:
        abort(404)
    played = [
        (group.tokens[session], evening, player)
        for session, evening in reversed(list(group.evenings.items()))
        for player, each in group.members_of(session).items()
        if each == key
    ]
    by_game = {game: dict(standings(group, sessions_of(group, game))).get(key) for game in OPTIONS}
    return page("group/member.html", member=key, played=played, by_game=by_game)


@bp.route("/merge", methods=["GET", "POST"])
def merge() -> ResponseReturnValue:
    members = list(current_group().names.items())
    form = form_of(
        {
            "spelling": Pick(_("This spelling"), members, "select"),
            "into": Pick(_("Is the same person as"), members, "select"),
        }
    )

    def act() -> ResponseReturnValue:
        return group_done(Merge(form["spelling"].data, form["into"].data))

    intro = _("Their standings and their tab are added together. This can be undone.")
    return form_page(form, act, title=_("Merge two spellings"), intro=intro)


@bp.post("/unmerge")
def unmerge() -> ResponseReturnValue:
    return group_done(Unmerge(request.form.get("spelling", "")))


@bp.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_TITLE, required=True, default=current_group().name)}
    )
    return form_page(form, lambda: group_done(RenameGroup(form["name"].data)), title=_("Rename"))


@bp.get("/invite")
def invite() -> ResponseReturnValue:
    return page("group/invite.html", link=invitation(url_for("groups.show")))


@bp.post("/invite")
def ask_to_replace_link() -> ResponseReturnValue:
    """For a page that an earlier release drew."""
    return go("groups.replace_link")


@bp.route("/replace-link", methods=["GET", "POST"])
def replace_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        return new_link(GROUP, groups().replace_link(access(), resend_key(), phone_id()))

    title = _("Replace the group's link")
    intro = _("The old link stops working on every phone.")
    intro += " " + _("The scoring link of any session in the group still leads to the new one.")
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


@bp.route("/delete", methods=["GET", "POST"])
def delete() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        groups().delete(access())
        return go("home.start", _("Deleted."))

    intro = _(
        "The group, its tab and its past evenings go for good. Its sessions stay at their own "
        "links, and what has been paid stays paid there. Backups made earlier keep their copy."
    )
    title = _("Delete this group")
    return form_page(
        form_of({}), act, title=title, intro=intro, submit=_("Delete for good"), danger=True
    )
