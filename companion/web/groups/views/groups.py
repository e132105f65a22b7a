"""A group: its standings, evenings and links."""

from datetime import date
from typing import Any

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.groups.commands.base import RenameGroup
from companion.groups.diary import Day, days_of, played_by
from companion.groups.events import SeasonSet, SessionId
from companion.groups.played import of_past
from companion.groups.records import Record
from companion.groups.standings import Standings, league_of, seasons, standings
from companion.groups.tournaments import tournaments
from companion.rules.limits import LONGEST_TITLE
from companion.store.links import GROUP, READ, SCORE
from companion.web.common.chart import Chart
from companion.web.common.current import access, deleting, evenings, groups
from companion.web.common.fields import Text, form_of
from companion.web.common.group_routes import (
    current_group,
    group_blueprint,
    group_done,
    member_asked,
    season_asked,
)
from companion.web.common.invitations import invitation, new_link
from companion.web.common.news import gone, group_stamp, news, no_news, stamps_of
from companion.web.common.paging import paged
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import phone_id
from companion.wording.groups.history import group_history
from companion.wording.languages import _

CHARTED_MEMBERS, CHARTED_EVENINGS = 8, 60
LATEST_EVENINGS, PAGE = 8, 30

bp = group_blueprint("groups")
bp.add_app_template_global(of_past)
bp.add_app_template_global(league_of)
# Apart from the group's other routes, since asking for news must not load the group.
asking = Blueprint("group_news", __name__)


@asking.get("/g/<token>/version")
@allow(GROUP, READ)
def group_news(token: str) -> ResponseReturnValue:
    """The group's stamp, unless it is the one that the phone has `held`."""
    if not (stamps := stamps_of(token, with_group=True)):
        return gone(token)
    latest = group_stamp(stamps)
    return no_news(stamps) if latest == request.args.get("held") else news(latest)


@asking.get("/s/<token>/tab/version")
@allow(SCORE)
def group_news_from_session(token: str) -> ResponseReturnValue:
    return group_news(token)


@bp.app_template_global()
def session_url(session: SessionId, endpoint: str | None = None, **values: Any) -> str | None:
    """A session's address, for the group's own link. No other leads to a session."""
    if access().role != GROUP:
        return None
    group = current_group()
    usual = "summary.show" if group.evenings[session].closed else "play.screen"
    return url_for(endpoint or usual, token=group.tokens[session], **values)


def _chart(shown: Standings) -> Chart:
    course = shown.course([member for _place, member in shown.ranking[:CHARTED_MEMBERS]])
    latest = {member: totals[-CHARTED_EVENINGS - 1 :] for member, totals in course.items()}
    return Chart(latest)


def _days_in(season: SeasonSet | None) -> list[Day]:
    return [
        x for x in days_of(current_group()) if not season or season.first <= x.date <= season.last
    ]


@bp.get("")
@allow(GROUP, READ)
def show() -> ResponseReturnValue:
    group, season = current_group(), season_asked()
    leagues, held = standings(group, season), tournaments(group).values()
    return page(
        "groups/group.html",
        leagues=leagues,
        charts=[(each, _chart(each)) for each in leagues if len(each.days) > 1 and each.ranking],
        seasons=seasons(group),
        season=season,
        running=[x for x in list(held)[-1:] if not x.is_final],
        days=paged(_days_in(season), LATEST_EVENINGS),
        deleted=deleting().deleted_from(access()) if access().can_change else (),
    )


@bp.get("/settings")
@allow(GROUP, READ)
def settings() -> ResponseReturnValue:
    return page("groups/settings.html")


@bp.get("/evenings")
@allow(GROUP, READ)
def diary() -> ResponseReturnValue:
    return page("groups/diary.html", days=paged(_days_in(season_asked()), PAGE))


@bp.get("/evening")
@allow(GROUP, READ)
def evening() -> ResponseReturnValue:
    group, asked = current_group(), request.args.get("day", type=date.fromisoformat)
    day = next((each for each in days_of(group) if each.date == asked), None)
    if not day:  # Its tables may have been given another date.
        return go("groups.diary")
    tables = paged([*day.sessions, *day.past], PAGE)
    leagues = standings(group, SeasonSet(id="", name="", first=day.date, last=day.date))
    return page("groups/evening.html", day=day, tables=tables, leagues=leagues)


def _form_chart(record: Record) -> Chart:
    own = {each.date for each in record.evenings}
    start, *steps = record.standings.course([record.member])[record.member]
    totals = [total for day, total in zip(record.standings.days, steps, strict=True) if day in own]
    return Chart({record.member: [start, *totals][-CHARTED_EVENINGS - 1 :]})


@bp.get("/member")
@allow(GROUP, READ)
def member() -> ResponseReturnValue:
    group, who = current_group(), member_asked()
    records = [Record(group, each, who) for each in standings(group) if who in each.results]
    game, figure = request.args.get("game"), request.args.get("figure", "")
    asked = next((each for each in records if each.standings.league.game == game), None)
    listed = {x for each in asked.behind(figure) for x in each.ids} if asked else None
    days = days_of(group, played_by(group, who) & listed if listed else played_by(group, who))
    return page(
        "groups/member.html",
        member=who,
        records=[(each, _form_chart(each)) for each in records],
        is_narrowed=bool(asked),
        days=paged(days, PAGE),
    )


@bp.get("/history")
@allow(GROUP, READ)
def history() -> ResponseReturnValue:
    told = paged(group_history(current_group())[::-1], PAGE)
    return page("groups/history.html", told=told)


@bp.route("/rename", methods=["GET", "POST"])
@allow(GROUP)
def rename() -> ResponseReturnValue:
    form = form_of(
        {"name": Text(_("Name"), LONGEST_TITLE, required=True, default=current_group().name)}
    )
    return form_page(form, lambda: group_done(RenameGroup(form["name"].data)), title=_("Rename"))


@bp.get("/invite")
@allow(GROUP)
def invite() -> ResponseReturnValue:
    reading = evenings().links(access().log_id).get(READ)
    return page(
        "groups/invite.html",
        link=invitation(url_for("groups.show")),
        reading=reading and invitation(url_for("groups.show", token=reading)),
    )


@bp.route("/read-link", methods=["GET", "POST"])
@allow(GROUP)
def read_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        anew = "first" not in request.form
        groups().make_read_link(access(), resend_key(), anew)
        notice = _("The old link no longer works. Share this one.") if anew else None
        return go("groups.invite", notice, role=READ)

    title, intro = _("Replace the read-only link"), _("The old link stops working on every phone.")
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)


@bp.route("/replace-link", methods=["GET", "POST"])
@allow(GROUP)
def replace_link() -> ResponseReturnValue:
    def act() -> ResponseReturnValue:
        return new_link(GROUP, groups().shut_out(access(), resend_key(), phone_id()))

    title = _("Shut someone out")
    intro = _(
        "The group's link and all its scoring links stop working on every other phone. Share the "
        "new ones with those who stay. Links that can only read go on working."
    )
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)
