"""Putting things right: corrections, voids, forgotten rounds, adjustments and house rules."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.corrections import (
    Adjust,
    CorrectRound,
    InsertRound,
    Restore,
    Void,
    forgotten_round,
)
from companion.evening.commands.house_rules import ChangeRules, CorrectFirstRules
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import FIXED_AT_START, HouseRules
from companion.rules.limits import LARGEST_NUMBER
from companion.web.answers import sent
from companion.web.current import current
from companion.web.forms.fields import Pick, Text, Whole, form_of
from companion.web.forms.frame import Frame
from companion.web.forms.rounds import RoundEditor
from companion.web.forms.setup import house_fields, house_rules
from companion.web.links import round_in, session_blueprint
from companion.web.submitting import done, form_page, previewed
from companion.wording import basics, history
from companion.wording.languages import _

bp = session_blueprint("mistakes")


def editor_for(base: Round, rules: HouseRules) -> tuple[RoundEditor, Frame]:
    """The form for a whole round, and the one that moves it to another contract or seats."""
    frame = Frame(base, rules, list(current().names), sent() or request.args)
    return RoundEditor(RoundContext(frame.round, rules), frame.typed, frame.problem), frame


@bp.route("/rounds/<entry>/correct", methods=["GET", "POST"])
def correct(entry: str) -> ResponseReturnValue:
    evening = current()
    editor, frame = editor_for(round_in(evening.slots[entry]), evening.standing_before(entry).rules)
    title = _("Correct: %(round)s", round=history.entry_title(evening, entry))

    def act() -> ResponseReturnValue:
        return previewed(CorrectRound(entry, editor.round()), title, entry, editable=True)

    return form_page(editor.form, act, "sheet/editor.html", title=title, tally=editor, frame=frame)


@bp.route("/rounds/<entry>/insert", methods=["GET", "POST"])
def insert(entry: str) -> ResponseReturnValue:
    evening = current()
    base = forgotten_round(evening, entry)
    editor, frame = editor_for(base, evening.standing_before(entry).rules)
    title = _("Insert before: %(round)s", round=history.entry_title(evening, entry))

    def act() -> ResponseReturnValue:
        return previewed(InsertRound(entry, editor.round()), title, editable=True)

    return form_page(editor.form, act, "sheet/editor.html", title=title, tally=editor, frame=frame)


@bp.post("/rounds/<entry>/void")
def void(entry: str) -> ResponseReturnValue:
    title = _("Void: %(round)s", round=history.entry_title(current(), entry))
    return previewed(Void(entry), title, entry)


@bp.post("/rounds/<entry>/restore")
def restore(entry: str) -> ResponseReturnValue:
    return previewed(Restore(entry), _("Restore"), entry)


@bp.route("/adjust", methods=["GET", "POST"])
def adjust() -> ResponseReturnValue:
    evening = current()
    in_points = evening.rules.in_points
    who = (evening.standing.seats if in_points else ()) or tuple(evening.names)
    fields = {p: Whole(basics.name(p), -LARGEST_NUMBER) for p in who}
    form: Any = form_of({**fields, "reason": Text(_("Reason"), required=True)})

    def act() -> ResponseReturnValue:
        amounts = {player: form[player].number or 0 for player in who}
        return done(Adjust(amounts, form["reason"].data), "play.screen")

    intro = (
        _("Penalty points to add, or to take away with a minus sign.")
        if in_points
        else _("Chips that each player gains, or loses with a minus sign. They must add up to 0.")
    )
    return form_page(form, act, title=_("Adjustment"), intro=intro)


@bp.route("/house-rules", methods=["GET", "POST"])
def change_rules() -> ResponseReturnValue:
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    since = Pick(_("Applies"), [("", _("From the next round to be saved")), *rounds], "select")
    form = form_of({**house_fields(evening.rules, FIXED_AT_START), "since": since})
    title = _("Change stakes or house rules")

    def act() -> ResponseReturnValue:
        command = ChangeRules(house_rules(form, evening.rules), form["since"].data or None)
        if command.since:
            return previewed(command, title, editable=True)
        return done(command, "play.screen")

    return form_page(
        form, act, title=title, intro=_("Earlier rounds keep the rules that they had.")
    )


@bp.route("/first-rules", methods=["GET", "POST"])
def correct_rules() -> ResponseReturnValue:
    form = form_of(house_fields(current().first_rules))
    title = _("Correct the starting rules")

    def act() -> ResponseReturnValue:
        command = CorrectFirstRules(house_rules(form, current().first_rules))
        return previewed(command, title, editable=True)

    intro = _("For rules that were set wrongly at the start. Every round is settled again.")
    return form_page(form, act, title=title, intro=intro)
