"""One round's payout, explained. The address holds all of it, and nothing is stored."""

from typing import Any, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.contracts.catalog import CONTRACTS, check_seat_count
from companion.rules.entries import Round
from companion.rules.house import HUNGARIAN, OPTIONS, SLOVAK, Game, HouseRules
from companion.rules.limits import LONGEST_NAME
from companion.rules.names import check_name
from companion.rules.refusal import Refusal
from companion.web.answers import page
from companion.web.forms.fields import Pick, Text, Whole, form_of, require
from companion.web.forms.rounds import RoundEditor
from companion.web.forms.setup import house_fields, house_rules
from companion.wording import basics, contracts
from companion.wording.languages import _

bp = Blueprint("calculator", __name__)


def _setup_form() -> Any:
    titles = [(key, contracts.title(key)) for key in CONTRACTS[HUNGARIAN]]
    fields = {
        "game": Pick(_("Game"), [(game, basics.game(game)) for game in OPTIONS], default=SLOVAK),
        "as": Pick(_("Contract"), titles, "select", default=titles[0][0]),
        "people": Pick(_("People"), [("3", "3"), ("4", "4")], default=4),
        "pot": Whole(_("In the pot before the round"), default=0),
    }
    for number, letter in enumerate("ABCD", 1):
        label = _("Player %(number)s", number=number)
        fields[f"name-{number}"] = Text(label, LONGEST_NAME, required=True, default=letter)
    for game in OPTIONS:
        fields |= house_fields(HouseRules(game))
    return form_of(fields, request.args)


def _deal(setup: Any) -> RoundContext:
    require(setup)
    game = cast(Game, setup["game"].data)
    rules = house_rules(setup, HouseRules(game))
    count = 4 if rules.in_points else int(setup["people"].data)
    check_seat_count(game, count)
    names: dict[str, str] = {}
    for number in range(1, count + 1):
        check_name(setup[f"name-{number}"].data, names.values())
        names[f"p{number}"] = setup[f"name-{number}"].data
    basics.speak_of(names, rules)
    contract = setup["as"].data if rules.in_points else next(iter(CONTRACTS[game]))
    return RoundContext(Round(contract=contract, forehand="p1", seats=tuple(names)), rules)


@bp.get("/calculator")
def calculate() -> ResponseReturnValue:
    """`step` is the last form that was sent: the set-up, then the result."""
    setup, step = _setup_form(), request.args.get("step")
    values: dict[str, Any] = {"setup": setup}
    try:
        if step:
            context = _deal(setup)
            editor = values["tally"] = RoundEditor(context, request.args)
            if step == "result":
                pot = (setup["pot"].number or 0) if context.rules.has_pot else 0
                values["line"] = ledger.settle(
                    ledger.opening(context.seats, context.rules, pot), editor.round()
                )
    except Refusal as refusal:
        return page("home/calculator.html", 422, problem=basics.say_refusal(refusal), **values)
    return page("home/calculator.html", **values)
