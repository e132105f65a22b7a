"""One round's payout, explained. The address holds all of it, and nothing is stored."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules.accounts import ledger
from companion.rules.refusal import Refusal
from companion.web.common.responses import page
from companion.web.common.rights import ANYONE, allow
from companion.web.play.round_form import RoundEditor
from companion.web.rulebooks.lone_round import answers, deal, setup_form
from companion.web.rulebooks.shelf import book_asked
from companion.wording import say

bp = Blueprint("calculator", __name__)


@bp.get("/calculator")
@allow(ANYONE)
def calculate() -> ResponseReturnValue:
    """Show the calculator.

    `step` is the button that was pressed. Only "result" insists on a complete result.
    """
    own = book_asked()
    setup, step = setup_form(own), request.args.get("step")
    values: dict[str, Any] = {"setup": setup, "own": own}
    try:
        if step:
            context = deal(setup, own)
            editor = values["tally"] = RoundEditor(context, answers(context))
            pot = (setup["pot"].number or 0) if context.rules.has_pot else 0
            with suppress(*() if step == "result" else (Refusal,)):
                before = ledger.opening(context.seats, context.rules, pot)
                values["line"] = ledger.settle(
                    replace(before, points=context.totals), editor.round()
                )
    except Refusal as refusal:
        return page("rulebooks/calculator.html", 422, problem=say.say_refusal(refusal), **values)
    return page("rulebooks/calculator.html", **values)
