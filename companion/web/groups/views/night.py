"""A club night: ticking who came, the draw, and the page of its tables."""

from dataclasses import replace
from random import Random

from flask import abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening.commands.base import Stale
from companion.evening.events import new_id
from companion.groups.commands.night import StartNight
from companion.groups.nights import as_on_roster, earlier_tables, nights, seated_at, tables_of
from companion.groups.table_draw import Tables, draw, fingerprint_of
from companion.rules.limits import MOST_AT_NIGHT
from companion.store.links import GROUP, id_from
from companion.web.common import who
from companion.web.common.current import access, groups
from companion.web.common.group_routes import current_group, group_blueprint
from companion.web.common.invitations import invitation
from companion.web.common.responses import address_of, go, page, sent
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page
from companion.web.groups.night_form import night_terms, who_came
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.start.terms import DRAWN_FOR, Terms
from companion.wording.languages import _

bp = group_blueprint("night")
MOST_TURNED_DOWN = 20


def _draw(terms: Terms) -> ResponseReturnValue:
    """Draw the tables.

    A draw is stored nowhere. Its address holds it, so that Back and reload find it again.
    """
    form = terms.form
    group, shown = current_group(), sent().getlist("shown")[-MOST_TURNED_DOWN:]
    came = who_came(form, group)
    drawn = draw(came, earlier_tables(group), Random(), shown)
    terms.start(min(drawn, key=len)).decide()  # A fault in the rules is told on their own form.
    fields = [
        x
        for x in sent().items(multi=True)
        if x[0] in form or x[0].startswith((who.PREFIX, DRAWN_FOR))
    ]
    ids = {name: member for member, name in group.names.items()}  # In case one is renamed.
    fields += [("draw", new_id()), ("known", str(len(nights(group))))]
    fields += [("shown", each) for each in (*shown, fingerprint_of(drawn))]
    fields += [
        (f"table-{n}", ids.get(name, name)) for n, table in enumerate(drawn) for name in table
    ]
    return redirect(address_of(fields), 303)


def _drawn() -> Tables:
    tables = filter(None, (sent().getlist(f"table-{n}") for n in range(MOST_AT_NIGHT)))
    return [as_on_roster(current_group(), names) for names in tables] or abort(400)


def _command(terms: Terms, drawn: Tables) -> StartNight:
    """The command for this draw. Its id comes from the draw, so all phones start the same one."""
    night, starts = id_from(access().log_id, sent().get("draw")), {}
    for number, names in enumerate(drawn, 1):
        start = terms.start(names)
        title = " · ".join(filter(None, (start.title, _("Table %(number)s", number=number))))
        starts[id_from(night, number)] = replace(start, title=title).decide()
    return StartNight(night, starts, sent().get("known", 0, type=int), "again" in request.form)


def _show_or_start(terms: Terms) -> ResponseReturnValue:
    group, drawn = current_group(), _drawn()
    command = _command(terms, drawn)
    if any(night.night == command.night for night in nights(group)):
        return go("night.tables", _("These tables have been started."), night=command.night)
    if request.method == "POST":
        spend(SESSIONS, len(drawn))
        try:
            groups().start_night(access(), command)
            return go("night.tables", night=command.night)
        except Stale:
            group = groups().open(access().token, phone_id())[1]
    return page(
        "groups/draw.html",
        409 if request.method == "POST" else 200,
        drawn=drawn,
        game=terms.games[terms.form["game"].data].label,
        first=next(iter(command.tables.values())),
        rival=command.rival(group),
        known=len(nights(group)),
    )


@bp.route("/night", methods=["GET", "POST"])
@allow(GROUP)
def plan() -> ResponseReturnValue:
    terms = night_terms(current_group())

    def act() -> ResponseReturnValue:
        wants_draw = request.method == "POST" and request.form.keys().isdisjoint(
            {"confirm", "again"}
        )
        return _draw(terms) if wants_draw else _show_or_start(terms)

    return form_page(terms.form, act, "groups/night.html", terms=terms)


@bp.get("/tables")
@allow(GROUP)
def tables() -> ResponseReturnValue:
    """Show the tables of the latest night, unless another is asked for."""
    group, asked = current_group(), request.args.get("night")
    held = [night for night in reversed(nights(group)) if tables_of(group, night)]
    night = next((each for each in held if asked in (None, each.night)), None)
    if not night:
        return go("night.plan", _("This club night has no tables any more.") if asked else None)
    shown = [
        {
            "number": number,
            "names": seated_at(group, session),
            "evening": group.evenings[session],
            "token": group.tokens[session],
            "link": invitation(url_for("play.screen", token=group.tokens[session])),
        }
        for number, session in tables_of(group, night).items()
    ]
    others = {each.night: list(tables_of(group, each).values()) for each in held if each != night}
    return page("groups/tables.html", tables=shown, others=others)
