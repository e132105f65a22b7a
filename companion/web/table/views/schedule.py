"""What is played next: the dealer, the schedule, and the sale of the lead."""

from collections import defaultdict
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.commands.schedule import (
    AddSeries,
    ChangeDealer,
    PickTurn,
    SellLead,
    SkipTurn,
    is_out_of_order,
)
from companion.evening.turns import rounds_by_turn
from companion.rules.entries import Lead
from companion.rules.table.schedule import Schedule, Turn, lap_of, seat_of
from companion.store.links import SCORE, WATCH
from companion.web.common.current import current
from companion.web.common.fields import Pick, Whole, form_of, players
from companion.web.common.links import session_blueprint
from companion.web.common.responses import page
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("schedule")


def _schedule() -> Schedule:
    return current().start.schedule or abort(404)


@bp.route("/dealer", methods=["GET", "POST"])
@allow(SCORE)
def dealer() -> ResponseReturnValue:
    round_ = drafting.draft_of(current()).round
    form = form_of(
        {
            "dealer": Pick(
                _("Dealer"), players(round_.seats, full=True), "list", default=round_.dealer
            )
        }
    )

    def act() -> ResponseReturnValue:
        return done(ChangeDealer(form["dealer"].data), "play.screen")

    if is_out_of_order(current()):
        intro = _("This round is out of order, so the new dealer is for it alone.")
    elif current().plan:
        intro = _(
            "The schedule goes on from the new dealer. The contracts keep their order, and "
            "everyone still leads each once."
        )
    else:
        intro = _("The deal moves on from the new dealer.")
    return form_page(form, act, title=_("Change the dealer"), intro=intro)


@bp.get("/schedule")
@allow(SCORE, WATCH)
def grid() -> ResponseReturnValue:
    schedule, filled = _schedule(), rounds_by_turn(current())
    laps: defaultdict[int, list[Turn]] = defaultdict(list)
    for turn in dict.fromkeys([*current().plan, *filled]):
        laps[lap_of(turn)].append(turn)
    return page(
        "table/schedule.html",
        schedule=schedule,
        filled=filled,
        laps=sorted(laps.items()),
        seat_of=seat_of,
    )


@bp.post("/schedule")
@allow(SCORE)
def pick() -> ResponseReturnValue:
    _schedule()
    turns = {f"{key}:{seat}": (key, seat) for key, seat in current().plan}
    return done(PickTurn(turns.get(request.form.get("next", ""), ("", 0))), "play.screen")


@bp.post("/series")
@allow(SCORE)
def add_series() -> ResponseReturnValue:
    return done(AddSeries(), "play.screen")


@bp.post("/skip")
@allow(SCORE)
def skip() -> ResponseReturnValue:
    _schedule()

    return done(SkipTurn(), "play.screen", _("Round skipped. The schedule can bring it back."))


@bp.route("/lead", methods=["GET", "POST"])
@allow(SCORE)
def lead() -> ResponseReturnValue:
    _schedule()
    round_ = drafting.draft_of(current()).round
    sold = round_.lead
    buyers = [
        ("", _("Nobody: forehand keeps it")),
        *players(round_.others(round_.forehand), full=True),
    ]
    form: Any = form_of(
        {
            "buyer": Pick(_("Who buys the lead"), buyers, "list", default=sold and sold.buyer),
            "price": Whole(
                _("Price in points"), 1, required=True, default=sold.price if sold else 1
            ),
        }
    )

    def act() -> ResponseReturnValue:
        sale = Lead(form["buyer"].data, form["price"].number) if form["buyer"].data else None
        return done(SellLead(sale), "play.screen")

    intro = _(
        "Forehand, %(name)s, may sell the lead to the highest bidder. The buyer scores the price "
        "and starts, and forehand scores minus the price.",
        name=say.name(round_.forehand),
    )
    return form_page(form, act, title=_("Bid for the lead"), intro=intro)
