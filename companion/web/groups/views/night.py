"""Seating a tournament: its first sitting, and each later one."""

from collections.abc import Sequence
from random import Random
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.starting import Start
from companion.evening.events import Started
from companion.groups.nights import earlier_tables, seated_at
from companion.groups.table_draw import Tables, draw, in_order
from companion.groups.tournaments import tournaments
from companion.rules.house import rules_of
from companion.store.links import GROUP
from companion.web.common.fields import Pick, form_of
from companion.web.common.group_routes import current_group, group_blueprint
from companion.web.common.responses import go
from companion.web.common.rights import allow
from companion.web.common.submitting import form_page
from companion.web.common.today import today
from companion.web.groups.drawing import Plan
from companion.web.groups.night_form import night_terms, people_fields
from companion.wording.languages import _

bp = group_blueprint("night")


@bp.route("/night", methods=["GET", "POST"])
@allow(GROUP)
def plan() -> ResponseReturnValue:
    terms = night_terms(group := current_group())
    form = terms.form

    def seated(came: list[str], turned_down: list[str]) -> Tables:
        return draw(came, earlier_tables(group), Random(), turned_down)

    def start(names: Sequence[str]) -> Started:
        started = terms.start(names).decide()
        rounds = None if started.schedule else form["rounds"].number
        return started.model_copy(update={"rounds": rounds})

    def act() -> ResponseReturnValue:
        return Plan(form, seated, start, form["title"].data, int(form["sittings"].data)).act()

    return form_page(form, act, "groups/night.html", terms=terms)


@bp.route("/tournament/next", methods=["GET", "POST"])
@allow(GROUP)
def next_sitting() -> ResponseReturnValue:
    group = current_group()
    held = tournaments(group).get(request.args.get("id", "")) or abort(404)
    number = len(held.started) + 1
    if request.args.get("sitting", number, type=int) != number:
        return go("board.board", _("These tables have been started."), id=held.id)
    orders = [("standings", _("By the standings")), ("anew", _("So that people meet anew"))]
    order = Pick(_("Seating"), orders, default="standings")
    form: Any = form_of({**people_fields(group, [*held.sittings[-1].results]), "seating": order})
    first = held.first.start

    def seated(came: list[str], turned_down: list[str]) -> Tables:
        if form["seating"].data == "anew":
            return draw(came, [seated_at(group, x) for x in held.sessions], Random(), turned_down)
        places = {group.names[member]: place for place, member in held.ranking}
        return in_order(sorted(came, key=lambda name: places.get(name, len(places) + 1)), Random())

    def start(names: Sequence[str]) -> Started:
        rules = rules_of(first.game, first.rules, first.rulebook)
        same = Start(names, rules, None, first.schedule, first.stack, first.rate, day=today())
        kept = {"rounds": first.rounds, "points_only": first.points_only}
        return same.decide().model_copy(update=kept)

    later = Plan(form, seated, start, held.started[0].title, held.planned, number, held.id)
    title = _("Sitting %(number)s", number=number)
    return form_page(form, later.act, title=title, submit=_("Draw the tables"))
