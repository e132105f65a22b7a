"""Adding the cards of a round that is saved already, and mending them."""

from flask import abort, request
from flask.typing import ResponseReturnValue

from companion.evening.commands.added_cards import DiscardCards, SwapCards, TapAgain, UseCards
from companion.evening.reports.evidence import best_evidence
from companion.rules.cards import PASS
from companion.rules.refusal import Refusal
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Pick, form_of
from companion.web.common.links import round_in, session_blueprint
from companion.web.common.responses import go, htmx, page, sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, previewed, problem_with, run
from companion.web.play.screen import Pad
from companion.web.play.taps import tapped
from companion.web.referee.findings import added_findings
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("added_cards")


def _pad_page(entry: str, status: int = 200, problem: str | None = None) -> ResponseReturnValue:
    values = {"pad": Pad.of(current(), entry), "added": added_findings(entry)}
    return page("referee/cards_later.html", status, problem=problem, **values)


@bp.route("/rounds/<entry>/cards", methods=["GET", "POST"])
@allow(SCORE)
def pad(entry: str) -> ResponseReturnValue:
    round_in(current().slots[entry])
    if not current().context(best_evidence(current(), entry)).contract.mechanic.refereed:
        abort(404)
    if request.method == "POST":
        try:
            run(tapped(entry))
        except Refusal as refusal:
            return _pad_page(entry, 422, problem_with(refusal))
        if not htmx:
            return go("added_cards.pad", entry=entry)
    return _pad_page(entry)


@bp.route("/rounds/<entry>/cards/use", methods=["GET", "POST"])
@allow(SCORE)
def use(entry: str) -> ResponseReturnValue:
    if not sent():
        return go("added_cards.pad", entry=entry)
    return previewed(UseCards(entry), _("Use these cards"), entry)


@bp.post("/rounds/<entry>/cards/discard")
@allow(SCORE)
def discard(entry: str) -> ResponseReturnValue:
    return done(DiscardCards(entry), "sheet.explained", entry=entry)


@bp.post("/rounds/<entry>/cards/again")
@allow(SCORE)
def again(entry: str) -> ResponseReturnValue:
    keep = request.form.get("keep", 0, type=int)
    return done(TapAgain(entry, keep), "added_cards.pad", entry=entry)


@bp.route("/rounds/<entry>/cards/swap", methods=["GET", "POST"])
@allow(SCORE)
def swap(entry: str) -> ResponseReturnValue:
    round_in(current().slots[entry])
    context = current().context(best_evidence(current(), entry), entry)
    if not context.round.plays:
        abort(404)
    played = [
        (card, f"{number}. {say.short(player)}: {say.card_name(card)}")
        for number, (player, card) in enumerate(context.round.plays, 1)
        if card != PASS
    ]
    deck = [(card, say.card_name(card)) for card in context.deck]
    form = form_of(
        {
            "tapped": Pick(_("The card that was tapped"), played, "select"),
            "meant": Pick(_("The card that was played"), deck, "select"),
        }
    )

    def act() -> ResponseReturnValue:
        command = SwapCards(entry, form["tapped"].data, form["meant"].data)
        return done(command, "added_cards.pad", entry=entry)

    intro = _("The two cards change places. The saved result stands until you use the new cards.")
    return form_page(form, act, title=_("Fix a mis-tapped card"), intro=intro, submit=_("Change"))
