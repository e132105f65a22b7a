"""A group: its standings, evenings and links."""

from dataclasses import replace
from datetime import date
from typing import Any

from flask import Blueprint, abort, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups.commands.base import RenameGroup
from companion.groups.diary import days_of
from companion.groups.events import SessionId
from companion.groups.nights import nights
from companion.groups.played import of_past
from companion.groups.standings import Standings, league_of, standings
from companion.rules.limits import LONGEST_TITLE
from companion.store.links import GROUP, OF_GROUP, READ
from companion.web.common.chart import Chart
from companion.web.common.current import access, evenings, groups
from companion.web.common.fields import Text, form_of
from companion.web.common.group_routes import (
    current_group,
    group_blueprint,
    group_done,
    member_asked,
)
from companion.web.common.invitations import invitation, new_link
from companion.web.common.links import watchers_too
from companion.web.common.news import gone, group_stamp, news, no_news, stamps_of
from companion.web.common.paging import paged
from companion.web.common.responses import go, page
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import phone_id
from companion.wording.languages import _

CHARTED_MEMBERS, CHARTED_EVENINGS = 8, 60
LATEST_EVENINGS, LATEST_PAYMENTS, PAGE = 8, 4, 30

bp = group_blueprint("groups")
bp.add_app_template_global(of_past)
bp.add_app_template_global(league_of)
# Apart from the group's other routes, since asking for news must not load the group.
asking = Blueprint("group_news", __name__)


@asking.get("/g/<token>/version")
def group_news(token: str) -> ResponseReturnValue:
    """The group's stamp, unless it is the one that the phone has `held`."""
    if not (stamps := stamps_of(token, OF_GROUP, with_group=True)):
        return gone(token)
    latest = group_stamp(stamps)
    return no_news(stamps) if latest == request.args.get("held") else news(latest)


@bp.app_template_global()
def session_url(session: SessionId, endpoint: str | None = None, **values: Any) -> str | None:
    """None for the read-only link, which leads to no session."""
    if not access().can_change:
        return None
    group = current_group()
    usual = "summary.show" if group.evenings[session].closed else "play.screen"
    return url_for(endpoint or usual, token=group.tokens[session], **values)


def _chart(shown: Standings) -> Chart:
    course = shown.course([member for _place, member in shown.ranking[:CHARTED_MEMBERS]])
    latest = {member: totals[-CHARTED_EVENINGS - 1 :] for member, totals in course.items()}
    return Chart(latest)


@bp.get("")
@watchers_too
def show() -> ResponseReturnValue:
    group, year = current_group(), request.args.get("year", type=int)
    days, leagues = days_of(group), standings(group, year)
    tabs = {account: tab.debts for account, tab in group.ledger.tabs.items()}
    dated = [x.date for x in group.counted.values()] + [x.date for x in group.past.values()]
    return page(
        "groups/group.html",
        leagues=leagues,
        charts=[(each, _chart(each)) for each in leagues if len(each.days) > 1 and each.ranking],
        years=sorted({day.year for day in dated}, reverse=True),
        year=year,
        nights=nights(group),
        tabs={account: replace(x, made=x.made[-LATEST_PAYMENTS:]) for account, x in tabs.items()},
        more_paid={account for account, x in tabs.items() if len(x.made) > LATEST_PAYMENTS},
        days=paged([day for day in days if year in (None, day.date.year)], LATEST_EVENINGS),
    )


@bp.get("/evenings")
@watchers_too
def diary() -> ResponseReturnValue:
    year = request.args.get("year", type=int)
    days = [day for day in days_of(current_group()) if year in (None, day.date.year)]
    return page("groups/diary.html", days=paged(days, PAGE))


@bp.get("/evening")
@watchers_too
def evening() -> ResponseReturnValue:
    group, asked = current_group(), request.args.get("day", type=date.fromisoformat)
    day = next((each for each in days_of(group) if each.date == asked), None)
    if not day:  # Its tables may have been given another date.
        return go("groups.diary")
    tables = paged([*day.sessions, *day.past], PAGE)
    return page("groups/evening.html", day=day, tables=tables, leagues=standings(group, day=asked))


@bp.get("/payments")
@watchers_too
def payments() -> ResponseReturnValue:
    tabs = current_group().ledger.tabs
    account = request.args.get("account") or next(iter(tabs), "")
    debts = (tabs.get(account) or abort(404)).debts
    made = paged(debts.made[::-1], PAGE)
    return page("groups/payments.html", account=account, unit=debts.unit, made=made)


@bp.get("/member")
@watchers_too
def member() -> ResponseReturnValue:
    group, who = current_group(), member_asked()
    leagues = [each for each in standings(group) if who in each.results]
    return page(
        "groups/member.html", member=who, leagues=leagues, days=paged(days_of(group, who), PAGE)
    )


@bp.route("/rename", methods=["GET", "POST"])
def rename() -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_TITLE, required=True, default=current_group().name)}
    )
    return form_page(form, lambda: group_done(RenameGroup(form["name"].data)), title=_("Rename"))


@bp.get("/invite")
def invite() -> ResponseReturnValue:
    reading = evenings().links(access().log_id).get(READ)
    return page(
        "groups/invite.html",
        link=invitation(url_for("groups.show")),
        reading=reading and invitation(url_for("groups.show", token=reading)),
    )


@bp.route("/read-link", methods=["GET", "POST"])
def read_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        anew = "first" not in request.form
        groups().make_read_link(access(), resend_key(), anew)
        notice = _("The old link no longer works. Share this one.") if anew else None
        return go("groups.invite", notice, role=READ)

    title, intro = _("Replace the read-only link"), _("The old link stops working on every phone.")
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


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
