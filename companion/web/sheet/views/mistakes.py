"""Putting things right: corrections, voids, forgotten rounds, adjustments and rule changes."""

from collections.abc import Callable
from typing import Any

from flask.typing import ResponseReturnValue

from companion.evening.commands.adjustments import CorrectAdjustment
from companion.evening.commands.corrections import (
    Adjust,
    InsertRound,
    Restore,
    Void,
    forgotten_round,
)
from companion.evening.commands.disputes import UpholdChallenge
from companion.evening.commands.house_rules import (
    CorrectRuleChange,
    first_round_under,
)
from companion.rules.accounts.ledger import Standing
from companion.rules.entries import Adjustment, Player, Round, RuleChange
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Text, Whole, form_of
from companion.web.common.links import session_blueprint
from companion.web.common.responses import sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, previewed
from companion.web.sheet.fixing import fix_page
from companion.web.sheet.missing_answers import previewed_with_facts
from companion.web.sheet.round_editor import editor_for
from companion.web.table.house_rules_form import house_rules, house_rules_form
from companion.wording import say
from companion.wording.evening import recorded
from companion.wording.languages import _

bp = session_blueprint("mistakes")


@bp.route("/rounds/<entry>/correct", methods=["GET", "POST"])
@allow(SCORE)
def correct(entry: str) -> ResponseReturnValue:
    evening = current()
    old, named = evening.slots[entry].entry, recorded.entry_title(evening, entry)
    if isinstance(old, Round):
        return fix_page(entry, old, _("Fix: %(round)s", round=named))
    title = _("Correct: %(round)s", round=named)
    if isinstance(old, RuleChange):
        return _correct_rule_change(entry, title)
    return _correct_adjustment(entry, old, title)


@bp.route("/rounds/<entry>/insert", methods=["GET", "POST"])
@allow(SCORE)
def insert(entry: str) -> ResponseReturnValue:
    evening = current()
    base = forgotten_round(evening, entry)
    editor, frame = editor_for(base, evening.standing_before(entry).rules)
    title = _("Insert before: %(round)s", round=recorded.entry_title(evening, entry))

    def act() -> ResponseReturnValue:
        return previewed(InsertRound(entry, editor.round()), title, editable=True)

    return form_page(editor.form, act, "sheet/editor.html", title=title, tally=editor, frame=frame)


@bp.route("/rounds/<entry>/void", methods=["GET", "POST"])
@allow(SCORE)
def void(entry: str) -> ResponseReturnValue:
    title = _("Void: %(round)s", round=recorded.entry_title(current(), entry))
    return previewed_with_facts(Void(entry), title, entry)


@bp.route("/rounds/<entry>/restore", methods=["GET", "POST"])
@allow(SCORE)
def restore(entry: str) -> ResponseReturnValue:
    return previewed_with_facts(Restore(entry), _("Restore"), entry)


@bp.route("/challenges/<challenge>/uphold", methods=["GET", "POST"])
@allow(SCORE)
def uphold(challenge: str) -> ResponseReturnValue:
    """Uphold a version that must say more since the rules were corrected."""
    entry = current().challenges[challenge].raised.id
    command = UpholdChallenge(entry, challenge)
    return previewed_with_facts(command, _("Use the other version"), entry)


def _adjustment_page(
    old: Adjustment,
    standing: Standing,
    title: str,
    act: Callable[..., ResponseReturnValue],
    submit: str | None = None,
) -> ResponseReturnValue:
    scores_points = standing.rules.book.scores_points
    who = (standing.seats if scores_points else ()) or tuple(current().names)
    fields = {p: Whole(say.name(p), -LARGEST_NUMBER, default=old.adjust.get(p)) for p in who}
    form: Any = form_of({**fields, "reason": Text(_("Reason"), required=True, default=old.reason)})
    intro = (
        _("Penalty points to add, or to take away with a minus sign.")
        if scores_points
        else _("Chips that each player gains, or loses with a minus sign. They must add up to 0.")
    )

    def read() -> ResponseReturnValue:
        return act({player: form[player].number or 0 for player in who}, form["reason"].data)

    return form_page(form, read, title=title, intro=intro, submit=submit)


@bp.route("/adjust", methods=["GET", "POST"])
@allow(SCORE)
def adjust() -> ResponseReturnValue:
    def act(amounts: dict[Player, int], reason: str) -> ResponseReturnValue:
        return done(Adjust(amounts, reason), "play.screen")

    return _adjustment_page(Adjustment({}, ""), current().standing, _("Adjustment"), act)


def _correct_adjustment(entry: str, old: Adjustment, title: str) -> ResponseReturnValue:
    def act(amounts: dict[Player, int], reason: str) -> ResponseReturnValue:
        return previewed(CorrectAdjustment(entry, amounts, reason), title, entry, editable=True)

    return _adjustment_page(
        old, current().standing_before(entry), title, act, _("Show what changes")
    )


def _correct_rule_change(entry: str, title: str) -> ResponseReturnValue:
    evening = current()
    if entry not in evening.lines:
        raise Refusal("void")
    rules = evening.lines[entry].after.rules
    form = house_rules_form(rules, first_round_under(evening, entry), is_new=False)

    def act() -> ResponseReturnValue:
        command = CorrectRuleChange(entry, house_rules(form, rules), form["since"].data or None)
        return previewed_with_facts(command, title, editable=True)

    return form_page(form, act, "table/house_rules.html", title=title, carried=sent())
