"""Changing the house rules: from some round on, from the start, or a change that was made."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening.commands.house_rules import (
    ChangeRules,
    CorrectFirstRules,
    CorrectRuleChange,
    first_round_under,
    rules_at,
)
from companion.evening.commands.missing_answers import WithFacts
from companion.rules.house import FIXED_AT_START, HouseRules
from companion.rules.refusal import Refusal
from companion.web.answers import sent
from companion.web.completing import previewed_with_facts
from companion.web.current import current
from companion.web.forms.fields import Pick, form_of, require
from companion.web.forms.setup import house_fields, house_rules
from companion.web.submitting import done, form_page
from companion.wording.languages import _
from companion.wording.rules import house

_PAGE = "sheet/house_rules.html"


def _form(rules: HouseRules, since: str | None, formdata: Any = None) -> Any:
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    if not (evening.closed and since):
        rounds.insert(0, ("", _("From the next round to be saved")))
    applies = Pick(_("Applies"), rounds, "select", default=since)
    return form_of({"since": applies, **house_fields(rules, FIXED_AT_START)}, formdata)


def _form_for_chosen_round() -> tuple[Any, str | None]:
    """The form, and the round whose rules it started from."""
    evening = current()
    shown = sent().get("shown", request.args.get("since"))
    if shown not in evening.numbers:
        shown = evening.last_round_id if evening.closed else None
    rules = rules_at(evening, shown)
    form = _form(rules, shown)
    if sent().get("edit") != "rules":
        return form, shown
    try:
        require(form)
        since, typed = form["since"].data or None, house_rules(form, rules).differing(rules)
        return _form(rules_at(evening, since).with_values(typed), since, MultiDict()), since
    except Refusal:
        return form, shown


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
        _PAGE,
        title=title,
        intro=_("All that this form shows holds from the round chosen."),
        shown=shown or "",
        carried=sent(),
    )


def correct_change(entry: str, title: str) -> ResponseReturnValue:
    evening = current()
    if entry not in evening.lines:
        raise Refusal("void")
    rules = evening.lines[entry].after.rules
    form = _form(rules, first_round_under(evening, entry))

    def act() -> ResponseReturnValue:
        command = CorrectRuleChange(entry, house_rules(form, rules), form["since"].data or None)
        return previewed_with_facts(command, title, editable=True)

    intro = _("All that this form shows holds from the round chosen.")
    return form_page(form, act, _PAGE, title=title, intro=intro, carried=sent())


def correct_rules() -> ResponseReturnValue:
    rules = current().first_rules
    form = form_of(house_fields(rules, house.unspoken()))
    title = _("Correct the starting rules")

    def act() -> ResponseReturnValue:
        command = CorrectFirstRules(house_rules(form, rules))
        return previewed_with_facts(command, title, editable=True)

    intro = _("For rules that were set wrongly at the start. Every round is settled again.")
    return form_page(form, act, _PAGE, title=title, intro=intro, carried=sent())
