"""Taps that record a round as it is played: tricks, cards, passes and the train."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.events import IN_PLAY, Corrected, Draft, Event
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.refusal import Refusal
from companion.web.context import (
    Decide,
    check_turn,
    check_unchanged,
    commit,
    current,
    go,
    htmx,
    page,
    round_in,
    session_blueprint,
)
from companion.web.previews import previewed
from companion.web.screen import Pad, tap
from companion.wording.basics import say_refusal
from companion.wording.languages import _

bp = session_blueprint("pads")


def _stepping(step: Callable[[Draft, RoundContext], Draft], entry: str = IN_PLAY) -> Decide:
    def decide(evening: Evening) -> Sequence[Event]:
        draft = drafting.draft_of(evening, entry)
        if entry == IN_PLAY:
            check_turn(evening)
        check_unchanged(evening.drafted_at.get(entry, 0))
        return drafting.advanced(evening, step(draft, evening.context(draft.round, entry)), entry)

    return decide


def _step(draft: Draft, context: RoundContext) -> Draft:
    """The button that was tapped says what is added."""
    sent = request.form
    if "back" in sent:
        return drafting.taken_back(draft)
    if "winner" in sent:
        return drafting.with_trick(draft, context, sent["winner"], sent.getlist("cards"))
    if "card" in sent:
        return drafting.with_card(draft, context, sent["card"])
    if "passer" in sent:
        return replace(draft, passes=(*draft.passes, sent["passer"]))
    if "announced" in sent:
        return replace(draft, round=replace(draft.round, announced=sent["announced"] == "yes"))
    return replace(draft, values=(*draft.values, sent.get("value", -1, type=int)))


@bp.post("/taps")
def step() -> ResponseReturnValue:
    return tap(_stepping(_step))


@bp.route("/rounds/<entry>/cards", methods=["GET", "POST"])
def cards_later(entry: str) -> ResponseReturnValue:
    if not current().contract(round_in(current().slots[entry])).mechanic.refereed:
        abort(404)
    if request.method == "POST":
        try:
            commit(_stepping(_step, entry))
        except Refusal as refusal:
            return page(
                "sheet/cards_later.html",
                422,
                pad=Pad.of(current(), entry),
                problem=say_refusal(refusal),
            )
        if not htmx:
            return go("pads.cards_later", entry=entry)
    return page("sheet/cards_later.html", pad=Pad.of(current(), entry))


@bp.post("/rounds/<entry>/cards/use")
def use_cards(entry: str) -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.drafted_at.get(entry, 0))
        foul = round_in(evening.slots[entry]).foul
        return [
            Corrected(id=entry, entry=replace(drafting.draft_of(evening, entry).round, foul=foul))
        ]

    return previewed(decide, _("Use these cards"), entry)
