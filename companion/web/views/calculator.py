"""One round's payout, explained. The address holds all of it, and nothing is stored."""

from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from flask import Blueprint, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.rules.accounts import ledger
from companion.rules.context import RoundContext
from companion.rules.contracts.slovak import REGULAR
from companion.rules.entries import Round
from companion.rules.house import BUILT_IN_GAMES, HUNGARIAN, SLOVAK, Game, HouseRules
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NAME
from companion.rules.names import check_new_name
from companion.rules.refusal import Refusal
from companion.web.answers import page
from companion.web.forms.fields import Pick, Text, Whole, form_of, require
from companion.web.forms.rounds import RoundEditor, Unanswered
from companion.web.forms.setup import house_fields, rules_for
from companion.web.shelf import book_asked
from companion.wording import basics, contracts
from companion.wording.languages import _

bp = Blueprint("calculator", __name__)


SEATED = "seated"  # Without it, an address is from when a points game always had four players.


def _query() -> MultiDict[str, str]:
    query = MultiDict(request.args)
    if query.get("game") == HUNGARIAN and query.get("people") == "3" and SEATED not in query:
        query["people"] = "4"
    return query


def _setup_form(own: HouseRules | None) -> Any:
    book = (own or HouseRules(HUNGARIAN)).book
    basics.speak_of({}, own)
    titles = [(key, contracts.title(key)) for key in book.contracts]
    fields = {
        "as": Pick(_("Contract"), titles, "select", default=titles[0][0]),
        "people": Pick(_("People"), [("3", "3"), ("4", "4")], default=4),
        "pot": Whole(_("In the pot before the round"), default=0),
    }
    for number, letter in enumerate("ABCD", 1):
        label = _("Player %(number)s", number=number)
        fields[f"name-{number}"] = Text(label, LONGEST_NAME, default=letter)
        if book.limit:
            fields[f"before-{number}"] = Whole(label, -LARGEST_NUMBER, default=0)
    if own:
        unused = own.spelt_out().keys() - own.bearing_on(book.contracts).keys()
        fields |= house_fields(own, unused)
    else:
        games = [(game, basics.game(game)) for game in BUILT_IN_GAMES]
        fields["game"] = Pick(_("Game"), games, default=SLOVAK)
        for game in BUILT_IN_GAMES:
            fields |= house_fields(HouseRules(game))
    return form_of(fields, _query())


def _deal(setup: Any, own: HouseRules | None) -> RoundContext:
    require(setup)
    count = int(setup["people"].data)
    rules = rules_for(setup, own or HouseRules(cast(Game, setup["game"].data)), count)
    names: dict[str, str] = {}
    for number in range(1, count + 1):
        field = setup[f"name-{number}"]
        if not field.data:
            raise Unanswered(field.label.text)
        check_new_name(field.data, names.values())
        names[f"p{number}"] = field.data
    basics.speak_of(names, rules)
    contract = REGULAR if rules.book.has_bidding else setup["as"].data
    totals = {
        player: (rules.book.limit and setup[f"before-{number}"].number) or 0
        for number, player in enumerate(names, 1)
    }
    return RoundContext(Round(contract=contract, forehand="p1", seats=tuple(names)), rules, totals)


def _answers(context: RoundContext) -> MultiDict[str, str]:
    """What was entered, but for answers that name a fourth player where there are three."""
    absent = {"p4"}.difference(context.seats)
    pairs = request.args.items(multi=True)
    return MultiDict([(name, value) for name, value in pairs if value not in absent])


@bp.get("/calculator")
def calculate() -> ResponseReturnValue:
    """`step` is the button that was pressed. Only "result" insists on a complete result."""
    own = book_asked()
    setup, step = _setup_form(own), request.args.get("step")
    values: dict[str, Any] = {"setup": setup, "own": own}
    try:
        if step:
            context = _deal(setup, own)
            editor = values["tally"] = RoundEditor(context, _answers(context))
            pot = (setup["pot"].number or 0) if context.rules.has_pot else 0
            with suppress(*() if step == "result" else (Refusal,)):
                before = ledger.opening(context.seats, context.rules, pot)
                values["line"] = ledger.settle(
                    replace(before, points=context.totals), editor.round()
                )
    except Refusal as refusal:
        return page("home/calculator.html", 422, problem=basics.say_refusal(refusal), **values)
    return page("home/calculator.html", **values)
