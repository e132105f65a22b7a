"""What is played next: the dealer, the Hungarian schedule, and the sale of the lead."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.checks import check_no_taps, check_open
from companion.evening.events import DealerChanged, Draft, Drafted, Event, Skipped
from companion.evening.state import Evening
from companion.rules.entries import Lead
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule
from companion.web.context import (
    Decide,
    check_turn,
    commit,
    current,
    form_page,
    go,
    page,
    session_blueprint,
    watchers_too,
)
from companion.web.forms.fields import Pick, Whole, form_of, players
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("schedule")


def _schedule() -> Schedule:
    return current().start.schedule or abort(404)


def _before_the_first_card(decide: Decide, notice: str | None = None) -> ResponseReturnValue:
    def checked(evening: Evening) -> Sequence[Event]:
        check_open(evening)
        check_turn(evening)
        check_no_taps(evening)
        return decide(evening)

    commit(checked)
    return go("play.screen", notice)


@bp.route("/dealer", methods=["GET", "POST"])
def dealer() -> ResponseReturnValue:
    round_ = drafting.draft_of(current()).round
    form = form_of(
        {
            "dealer": Pick(
                _("Dealer"), players(round_.seats, full=True), "list", default=round_.dealer
            )
        }
    )

    def decide(evening: Evening) -> Sequence[Event]:
        chosen = form["dealer"].data
        if chosen == round_.dealer:
            return []
        # The contract and a standing bid stay. The calls and a sold lead went by the old forehand.
        redealt = replace(round_, forehand=round_.after(chosen), bids=None, lead=None)
        return [DealerChanged(dealer=chosen), Drafted(draft=Draft(redealt))]

    return form_page(form, lambda: _before_the_first_card(decide), title=_("Change the dealer"))


@bp.get("/schedule")
@watchers_too
def grid() -> ResponseReturnValue:
    return page("table/schedule.html", schedule=_schedule())


@bp.post("/schedule")
def pick() -> ResponseReturnValue:
    turns = {f"{key}:{seat}": (key, seat) for key, seat in _schedule().turns(0)}
    turn = turns.get(request.form.get("next", ""))

    def decide(evening: Evening) -> Sequence[Event]:
        if turn is None or turn in evening.played:
            raise Refusal("not_on_schedule")
        return [Drafted(draft=Draft(evening.round_for(turn)))]

    return _before_the_first_card(decide)


@bp.post("/skip")
def skip() -> ResponseReturnValue:
    _schedule()

    def decide(evening: Evening) -> Sequence[Event]:
        contract, seat = evening.turn_of(drafting.draft_of(evening).round)
        return [Skipped(contract=contract, seat=seat)]

    return _before_the_first_card(decide, _("Round skipped. The schedule can bring it back."))


@bp.route("/lead", methods=["GET", "POST"])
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

    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        draft = drafting.draft_of(evening)
        if draft.round.plays or draft.values:  # They began with the starter as it stood.
            check_no_taps(evening)
        bought = Lead(form["buyer"].data, form["price"].number) if form["buyer"].data else None
        return drafting.advanced(evening, replace(draft, round=replace(draft.round, lead=bought)))

    def act() -> ResponseReturnValue:
        commit(decide)
        return go("play.screen")

    intro = _(
        "Forehand, %(name)s, may sell the lead to the highest bidder. The buyer scores the price "
        "and starts, and forehand scores minus the price.",
        name=basics.name(round_.forehand),
    )
    return form_page(form, act, title=_("Bid for the lead"), intro=intro)
