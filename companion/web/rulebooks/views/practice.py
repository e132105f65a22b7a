"""A round to tap through as on Play. Its address holds all of it, and nothing is stored."""

from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, request, url_for
from flask.typing import ResponseReturnValue

from companion.evening import fold
from companion.evening.admission import admit_log, as_if_stored
from companion.evening.events import Entered, Started
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.contracts.hungarian import OPTIONAL
from companion.rules.examples import NAMES
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule
from companion.web.common.current import use_unstored
from companion.web.common.responses import page
from companion.web.common.rights import ANYONE, allow
from companion.web.play import phone_data
from companion.web.play.round_form import RoundForm
from companion.web.rulebooks.lone_round import answers, deal, setup_form
from companion.web.rulebooks.rules_page import POINTS_ONLY
from companion.web.rulebooks.shelf import book_asked
from companion.wording import say

bp = Blueprint("practice", __name__)

_ENTRY = "practice"
_SAVED = "round-saved"  # No count of a table's own can have this key.


def _table(context: RoundContext, setup: Any) -> Evening:
    """A session that lasts for this request."""
    rules, seats = context.rules, context.seats
    started = Started(
        game=rules.game,
        players={player: setup[f"name-{n}"].data for n, player in enumerate(seats, 1)},
        rules=rules.spelt_out(),
        rulebook=rules.description,
        people=seats,
        dealer=seats[-1],
        schedule=None if rules.book.has_bidding else Schedule(between=tuple(OPTIONAL)),
        points_only=POINTS_ONLY in request.args,
    )
    return admit_log(fold.stamped([started]))


@bp.get("/practice")
@allow(ANYONE)
def round_() -> ResponseReturnValue:
    own = book_asked()
    setup = setup_form(own, NAMES.values())
    context = deal(setup, own)
    evening = _table(context, setup)
    use_unstored(evening.names, context.rules, points_only=evening.points_only)
    tally = RoundForm(context, {}, answers(context))
    sent = {name: values for name, values in request.args.lists() if name != _SAVED}
    table = {k: v for k, v in sent.items() if k in setup or k in ("book", POINTS_ONLY)}
    game: dict[str, Any] = {"book": request.args["book"]} if own else {"game": context.rules.game}
    values: dict[str, Any] = {
        "context": context,
        "table": table,
        "rules_url": url_for("rulebooks.show" if own else "home.rules", **game),
        "start_url": url_for("home.new", **game),
    }
    problem = None
    if _SAVED in request.args:
        try:
            evening = as_if_stored(evening, [Entered(id=_ENTRY, entry=tally.round())])
            values |= {"line": evening.lines[_ENTRY], "undo_url": "?" + urlencode(sent, True)}
        except Refusal as refusal:
            problem = say.say_refusal(refusal)
    values |= {"practised": evening, "tally": tally, "problem": problem}
    if "line" not in values:
        served = phone_data.with_round(phone_data.table(evening), context)
        own_round = {"isLone": True, "canScore": True, "canBid": True, "way": "tally"}
        values["served"] = served | own_round | {"returned": tally.answers(), "said": problem}
    return page("rulebooks/practice.html", 422 if problem else 200, **values)
