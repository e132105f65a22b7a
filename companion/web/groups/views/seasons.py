"""A season's name, dates and way of counting."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.groups.commands.seasons import RemoveSeason, SetSeason
from companion.groups.events import SeasonSet
from companion.groups.standings import calendar_year
from companion.rules.limits import LONGEST_TITLE
from companion.store.links import GROUP, id_from
from companion.web.common.fields import Date, Text, Whole, form_of
from companion.web.common.group_routes import group_blueprint, group_done, season_asked
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page, resend_key
from companion.web.common.today import today
from companion.wording.languages import _

bp = group_blueprint("seasons")


@bp.route("/season", methods=["GET", "POST"])
@allow(GROUP)
def edit() -> ResponseReturnValue:
    old = season_asked()
    shown = old or calendar_year(today().year)
    form: Any = form_of(
        {
            "name": Text(_("Name"), LONGEST_TITLE, required=True, default=old and old.name),
            "first": Date(_("First day"), required=True, default=shown.first),
            "last": Date(_("Last day"), required=True, default=shown.last),
            "best": Whole(
                _("Count only each member's best so many evenings"), 1, default=shown.best
            ),
            "least": Whole(_("Evenings that it takes to be ranked"), 1, default=shown.least),
        }
    )

    def act() -> ResponseReturnValue:
        season = SeasonSet(
            id=old.id if old else id_from(resend_key())[:10],
            name=form["name"].data,
            first=form["first"].value,
            last=form["last"].value,
            best=form["best"].number,
            least=form["least"].number or 1,
        )
        return group_done(SetSeason(season), year=season.id)

    return form_page(form, act, "groups/season.html", title=_("Season"), season=old)


@bp.post("/season/remove")
@allow(GROUP)
def remove() -> ResponseReturnValue:
    return group_done(RemoveSeason(request.args.get("year", "")))
