"""Judging a claim, in a round that was being recorded or in one that wasn't."""

from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.commands.claims import Claim
from companion.rules.context import RoundContext
from companion.rules.judge import follow_plays
from companion.rules.refusal import Refusal
from companion.web.answers import page
from companion.web.current import current
from companion.web.forms.fields import Pick, players
from companion.web.forms.hands import hands_form, hands_of
from companion.web.links import session_blueprint
from companion.web.screen import trial
from companion.web.serving.security import CLAIMS, spend
from companion.web.submitting import done, form_page
from companion.wording import basics
from companion.wording.languages import _

bp = session_blueprint("claims")


def _position_fields(context: RoundContext) -> dict[str, Any]:
    """What the recorded plays would have told."""
    cards = [("", "–"), *((card, basics.card_name(card)) for card in context.deck)]
    tricks = context.round.tricks
    leader = tricks[-1].winner if tricks else context.round.starter
    on_table = {
        f"table-{n}": Pick(_("Card %(number)s on the table", number=n), cards, "select")
        for n in range(1, len(context.seats))
    }
    return {
        "leader": Pick(
            _("Who leads this trick"), players(context.seats), "players", default=leader
        ),
        **on_table,
    }


@bp.route("/claim", methods=["GET", "POST"])
def judge() -> ResponseReturnValue:
    context = current().context(drafting.draft_of(current()).round)
    if context.round.bidder is None:
        raise Refusal("bid_first")
    play = follow_plays(context)
    more = {} if context.round.plays else _position_fields(context)
    form = hands_form(play, context.round.unplayed or {}, **more)

    def act() -> ResponseReturnValue:
        spend(CLAIMS)
        laid = tuple(each.data for each in form if each.name.startswith("table-") and each.data)
        claim = Claim(hands_of(form, context.round), form.data.get("leader"), laid)
        result, verdict, _events = claim.judged(current())
        if "confirm" in request.form:
            return done(claim, "play.screen")
        return page("play/verdict.html", verdict=verdict, line=trial(result))

    intro = _(
        "Tick the cards that each player still holds. If every other card is known, the last hand "
        "is inferred."
    )
    return form_page(
        form,
        act,
        "play/hands.html",
        title=_("Judge a claim"),
        intro=intro,
        play=play,
        claiming=True,
    )
