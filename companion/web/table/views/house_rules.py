"""Changing the house rules: from some round on, or from the start."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening.commands.house_rules import (
    ChangeRules,
    CorrectFirstRules,
    rules_at,
)
from companion.evening.commands.missing_answers import WithFacts
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import form_of, require
from companion.web.common.links import session_blueprint
from companion.web.common.responses import sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page
from companion.web.sheet.missing_answers import previewed_with_facts
from companion.web.start.forms import house_fields, house_rules
from companion.web.table.house_rules_form import house_rules_form
from companion.wording.languages import _
from companion.wording.rules import house

bp = session_blueprint("house_rules")


def _form_for_chosen_round() -> tuple[Any, str | None]:
    """The form, and the round whose rules it started from."""
    evening = current()
    shown = sent().get("shown", request.args.get("since"))
    if shown not in evening.numbers:
        shown = evening.last_round_id if evening.closed else None
    rules = rules_at(evening, shown)
    form = house_rules_form(rules, shown)
    if sent().get("edit") != "rules":
        return form, shown
    try:
        require(form)
        since, typed = form["since"].data or None, house_rules(form, rules).differing(rules)
        return house_rules_form(
            rules_at(evening, since).with_values(typed), since, MultiDict()
        ), since
    except Refusal:
        return form, shown


@bp.route("/house-rules", methods=["GET", "POST"])
@allow(SCORE)
def change_rules() -> ResponseReturnValue:
    evening = current()
    form, shown = _form_for_chosen_round()
    title = (
        _("Change the house rules") if evening.points_only else _("Change stakes or house rules")
    )

    def act() -> ResponseReturnValue:
        command = ChangeRules(house_rules(form, evening.rules), form["since"].data or None)
        if command.since:
            return previewed_with_facts(command, title, editable=True)
        return done(WithFacts(command), "play.screen")

    return form_page(
        form,
        act,
        "table/house_rules.html",
        title=title,
        intro=_("All that this form shows holds from the round chosen."),
        shown=shown or "",
        carried=sent(),
    )


@bp.route("/first-rules", methods=["GET", "POST"])
@allow(SCORE)
def correct_rules() -> ResponseReturnValue:
    rules = current().first_rules
    form = form_of(house_fields(rules, house.unspoken()))
    title = _("Correct the starting rules")

    def act() -> ResponseReturnValue:
        command = CorrectFirstRules(house_rules(form, rules))
        return previewed_with_facts(command, title, editable=True)

    intro = _("For rules that were set wrongly at the start. Every round is settled again.")
    return form_page(form, act, "table/house_rules.html", title=title, intro=intro, carried=sent())
