"""Rulings: play on, redeal or foul, and the cards shown as evidence."""

from typing import Any

from flask import abort
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.commands.rulings import CallFoul, Choice, Redeal, Rule, RuleLater, ShowCards
from companion.evening.events import IN_PLAY
from companion.evening.reports.evidence import added_cards, best_evidence
from companion.rules.entries import Foul
from companion.rules.judge import follow_plays
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Pick, Whole, form_of
from companion.web.common.links import round_in, session_blueprint
from companion.web.common.responses import go, sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, previewed, run
from companion.web.play.screen import foul_cost, tap
from companion.web.referee.hands_form import hands_form, hands_of
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("referee")


def _ruling() -> tuple[int, Choice]:
    choices: dict[str | None, Choice] = {"foul": "foul", "redeal": "redeal"}
    return sent().get("play", 0, type=int), choices.get(sent().get("choice"), "play_on")


@bp.post("/ruling")
@allow(SCORE)
def rule() -> ResponseReturnValue:
    return tap(Rule(*_ruling()))


@bp.route("/rounds/<entry>/ruling", methods=["GET", "POST"])
@allow(SCORE)
def rule_later(entry: str) -> ResponseReturnValue:
    if not sent():
        return go("sheet.explained", entry=entry)
    command = RuleLater(entry, *_ruling())
    if command.choice == "play_on":
        return done(command, "sheet.explained", entry=entry)
    return previewed(command, _("Foul") if command.choice == "foul" else _("Redeal"), entry)


@bp.post("/redeal")
@allow(SCORE)
def redeal() -> ResponseReturnValue:
    return done(Redeal(), "play.screen", _("Redeal: no score, and the same dealer."))


@bp.route("/foul", methods=["GET", "POST"])
@allow(SCORE)
def foul() -> ResponseReturnValue:
    round_ = drafting.draft_of(current()).round
    offenders = [
        (player, f"{say.name(player)}\n{foul_cost(round_, player)}") for player in round_.seats
    ]
    fields: dict[str, Any] = {"by": Pick(_("Who fouled"), offenders, "list")}
    if current().rules.book.scores_points:
        fields["points"] = Whole(_("Other points for the foul"), 1)
    form: Any = form_of(fields)

    def act() -> ResponseReturnValue:
        points = form["points"].number if "points" in form else None
        answers = (each.partition(":")[::2] for each in sent().getlist("checked"))
        return done(CallFoul(Foul(form["by"].data, points), tuple(answers)), "play.screen")

    return form_page(form, act, "referee/foul.html", round=round_)


@bp.route("/shown", methods=["GET", "POST"])
@bp.route("/rounds/<entry>/shown", methods=["GET", "POST"])
@allow(SCORE)
def shown(entry: str = IN_PLAY) -> ResponseReturnValue:
    evening = current()
    if entry:
        round_in(evening.slots[entry])
    round_ = best_evidence(evening, entry) if entry else drafting.draft_of(evening).round
    if not round_.plays or round_.claim:
        abort(404)
    play = follow_plays(evening.context(round_, entry))
    form = hands_form(play.context, play.gone)

    def act() -> ResponseReturnValue:
        run(ShowCards(entry, hands_of(form, round_)))
        if not entry:
            return go("play.screen")
        is_adding = added_cards(evening, entry)
        return go("added_cards.pad" if is_adding else "sheet.explained", entry=entry)

    intro = _("Tick the cards that anyone has shown. The referee takes them as evidence.")
    return form_page(
        form, act, "referee/hands.html", title=_("Cards shown"), intro=intro, held=play.held
    )
