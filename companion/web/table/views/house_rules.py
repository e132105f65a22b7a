"""Changing the house rules: from some round on, or from the start."""

from fractions import Fraction
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening.commands.house_rules import (
    ChangeRules,
    CorrectFirstRules,
    rules_at,
)
from companion.evening.commands.missing_answers import WithFacts
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import require
from companion.web.common.links import session_blueprint
from companion.web.common.responses import sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page
from companion.web.sheet.missing_answers import previewed_with_facts
from companion.web.table.house_rules_form import (
    FROM_THE_START,
    house_rules,
    house_rules_form,
)
from companion.wording.languages import _
from companion.wording.rules import house

_FACTORS = {"double": Fraction(2), "halve": Fraction(1, 2)}

bp = session_blueprint("house_rules")


def _rules_from(since: str | None) -> HouseRules:
    return current().first_rules if since == FROM_THE_START else rules_at(current(), since)


def _form_for_chosen_round() -> tuple[Any, str | None]:
    """The form, and the round whose rules it started from."""
    evening = current()
    shown = sent().get("shown", request.args.get("since"))
    if shown not in (*evening.numbers, FROM_THE_START):
        shown = evening.last_round_id if evening.closed else None
    rules = _rules_from(shown)
    form = house_rules_form(rules, shown)
    if sent().get("edit") != "rules":
        return form, shown
    try:
        require(form)
        since, typed = form["since"].data or None, house_rules(form, rules).differing(rules)
        return house_rules_form(_rules_from(since).with_values(typed), since, MultiDict()), since
    except Refusal:
        return form, shown


@bp.route("/house-rules", methods=["GET", "POST"])
@allow(SCORE)
def change_rules() -> ResponseReturnValue:
    evening = current()
    form, shown = _form_for_chosen_round()
    title = _("House rules") if evening.points_only else _("Rules and stakes")

    def act() -> ResponseReturnValue:
        since = form["since"].data or None
        rules = house_rules(form, _rules_from(since))
        if since == FROM_THE_START:
            return previewed_with_facts(CorrectFirstRules(rules), title, editable=True)
        if rules.settlement != evening.rules.settlement:
            raise Refusal("only_from_the_start", rule=house.label("settlement"))
        if since:
            return previewed_with_facts(ChangeRules(rules, since), title, editable=True)
        return done(WithFacts(ChangeRules(rules)), "play.screen")

    return form_page(
        form,
        act,
        "table/house_rules.html",
        title=title,
        shown=shown or "",
        carried=sent(),
        factors=[x for x, factor in _FACTORS.items() if evening.rules.restaked(factor)],
    )


@bp.post("/stakes")
@allow(SCORE)
def restake() -> ResponseReturnValue:
    """Double or halve every stake, from the next round on."""
    rules = current().rules.restaked(_FACTORS.get(sent().get("by", "")) or abort(400))
    if not rules:
        raise Refusal("changed_meanwhile")
    return done(ChangeRules(rules), "play.screen")
