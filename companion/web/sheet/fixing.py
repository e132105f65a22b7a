"""Fix this round: its answers on the felt, what a change would do, and agreeing or not."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.corrections import CorrectRound
from companion.evening.commands.disputes import ChallengeRound
from companion.evening.events import new_id
from companion.rules.accounts.settlement import POT
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.web.common.current import access, current
from companion.web.common.fields import Pick, Text, form_of, players, require
from companion.web.common.responses import address_of, go, htmx, page, sent
from companion.web.common.submitting import form_page, previewed, run, seen
from companion.web.play import phone_data
from companion.web.play.felt import Felt
from companion.web.play.round_form import RoundEditor
from companion.web.sheet.round_editor import editor_for
from companion.wording import say
from companion.wording.languages import _


def _felt(entry: str, editor: RoundEditor, values: dict[str, Any]) -> ResponseReturnValue:
    evening = current()
    line = evening.lines[entry]
    chips = {x: line.after.balances[x] - line.before.balances[x] for x in line.after.balances}
    table = phone_data.table(evening) | {
        "number": evening.numbers[entry],
        "standing": phone_data.figures(line.before),
        "limit": None,
        "isClosed": False,
    }
    points = line.change if evening.rules.book.scores_points else {}
    served = phone_data.with_round(table, editor.context) | {
        "isLone": True,
        "canScore": True,
        "way": "tally",
        "known": editor.answers(),
        "saved": {"chips": chips | {POT: line.after.pot - line.before.pot}, "points": points},
    }
    felt = Felt.of_round(editor.context.round)
    return page("sheet/fix.html", served=served, felt=felt, line=line, entry=entry, **values)


def _ending(entry: str, editor: RoundEditor) -> ResponseReturnValue:
    """What the felt's answers would change, for its tray."""
    try:
        change = CorrectRound(entry, editor.round()).preview(current(), seen())
    except Refusal as refusal:
        return page("sheet/fix_ending.html", problem=say.say_refusal(refusal))
    details = address_of(list(sent().items(multi=True)))
    return page("sheet/fix_ending.html", change=change, entry=entry, details=details)


def fix_page(entry: str, old: Round, title: str) -> ResponseReturnValue:
    """The felt or, for what that doesn't ask, the `whole` round as an ordinary form."""
    evening = current()
    editor, frame = editor_for(old, evening.standing_before(entry).rules)
    if htmx:
        return _ending(entry, editor)
    everyone = [("", _("Nobody")), *players(evening.names, full=True)]
    objection: Any = form_of(
        {
            "player": Pick(_("Who challenges"), everyone, "select", default=access().player),
            "note": Text(_("What is wrong")),
        }
    )

    def act() -> ResponseReturnValue:
        if "disagree" not in sent():
            return previewed(CorrectRound(entry, editor.round()), title, entry, editable=True)
        require(objection)
        case, who, note = new_id(), objection["player"].data, objection["note"].data
        if run(ChallengeRound(entry, case, who, note, editor.round())).resent:
            return go("sheet.explained", entry=entry)
        return go("disputes.show", challenge=case)

    values: dict[str, Any] = {
        "title": title,
        "tally": editor,
        "frame": frame,
        "objection": objection,
    }
    if entry in evening.lines and not (request.args or sent()):
        return _felt(entry, editor, values)
    return form_page(editor.form, act, "sheet/editor.html", **values)
