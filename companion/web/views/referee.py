"""Rulings: play on, redeal or foul, and the cards shown as evidence."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.events import IN_PLAY, Corrected, Event, Ruled, Voided
from companion.evening.state import Evening
from companion.rules.entries import Foul
from companion.rules.judge import follow_plays
from companion.rules.referee.infractions import Infraction
from companion.rules.refusal import Refusal
from companion.web.context import (
    check_turn,
    check_unchanged,
    commit,
    current,
    form_page,
    go,
    round_in,
    session_blueprint,
)
from companion.web.forms.fields import Pick, Whole, form_of
from companion.web.forms.hands import hands_form, hands_of
from companion.web.previews import previewed
from companion.web.screen import Pad, foul_cost, tap
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("referee")


def _named(infractions: Sequence[Infraction]) -> Infraction:
    number = request.form.get("play", type=int)
    for infraction in infractions:
        if infraction.play == number:
            return infraction
    raise Refusal("infraction_gone")


@bp.post("/ruling")
def rule() -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        infraction = _named(Pad.of(evening).unruled)
        match request.form.get("choice"):
            case "foul":
                return drafting.foul(evening, Foul(infraction.player), infraction)
            case "redeal":
                return [Ruled(choice="redeal", infraction=infraction)]
        return drafting.play_on(evening, infraction)

    return tap(decide)


@bp.post("/rounds/<entry>/ruling")
def rule_later(entry: str) -> ResponseReturnValue:
    choice = request.form.get("choice")

    def decide(evening: Evening) -> Sequence[Event]:
        line = evening.lines.get(entry)
        infraction = _named(line.progress.infractions if line and line.progress else ())
        if choice == "foul":
            fouled = replace(round_in(evening.slots[entry]), foul=Foul(infraction.player))
            return [
                Ruled(id=entry, choice="foul", infraction=infraction),
                Corrected(id=entry, entry=fouled),
            ]
        if choice == "redeal":
            return [Ruled(id=entry, choice="redeal", infraction=infraction), Voided(id=entry)]
        return [Ruled(id=entry, choice="play_on", infraction=infraction)]

    if choice in ("foul", "redeal"):
        return previewed(decide, _("Foul") if choice == "foul" else _("Redeal"), entry)
    commit(decide)
    return go("sheet.explained", entry=entry)


@bp.post("/redeal")
def redeal() -> ResponseReturnValue:
    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        return [Ruled(choice="redeal")]

    commit(decide)
    return go("play.screen", _("Redeal: no score, and the same dealer."))


@bp.route("/foul", methods=["GET", "POST"])
def foul() -> ResponseReturnValue:
    round_ = drafting.draft_of(current()).round
    offenders = [
        (player, f"{basics.name(player)}\n{foul_cost(round_, player)}") for player in round_.seats
    ]
    fields: dict[str, Any] = {"by": Pick(_("Who fouled"), offenders, "list")}
    if current().rules.in_points:
        fields["points"] = Whole(_("Other points for the foul"), 1)
    form: Any = form_of(fields)

    def decide(evening: Evening) -> Sequence[Event]:
        check_turn(evening)
        check_unchanged(evening.drafted_at.get(IN_PLAY, 0))
        return drafting.foul(
            evening, Foul(form["by"].data, form["points"].number if "points" in form else None)
        )

    def act() -> ResponseReturnValue:
        commit(decide)
        return go("play.screen")

    return form_page(form, act, "play/foul.html", round=round_)


@bp.route("/shown", methods=["GET", "POST"])
@bp.route("/rounds/<entry>/shown", methods=["GET", "POST"])
def shown(entry: str = IN_PLAY) -> ResponseReturnValue:
    evening = current()
    round_ = round_in(evening.slots[entry]) if entry else drafting.draft_of(evening).round
    if not round_.plays or round_.claim:
        abort(404)
    play = follow_plays(evening.context(round_, entry))
    form = hands_form(play, round_.unplayed or {})

    def decide(evening: Evening) -> Sequence[Event]:
        with_cards = replace(round_, unplayed=hands_of(form, round_) or None)
        if entry:
            check_unchanged(evening.slots[entry].changed_at)
            return [Corrected(id=entry, entry=with_cards)]
        check_unchanged(evening.drafted_at.get(IN_PLAY, 0))
        return drafting.advanced(evening, replace(drafting.draft_of(evening), round=with_cards))

    def act() -> ResponseReturnValue:
        commit(decide)
        return go("sheet.explained", entry=entry) if entry else go("play.screen")

    intro = _("Tick the cards that anyone has shown. The referee takes them as evidence.")
    return form_page(form, act, "play/hands.html", title=_("Cards shown"), intro=intro, play=play)
