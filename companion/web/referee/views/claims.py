"""Judging a claim, in a round that was being recorded or in one that wasn't."""

from dataclasses import replace
from typing import Any, get_args

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening import drafting
from companion.evening.commands.claims import Claim
from companion.evening.commands.rulings import Choice
from companion.evening.reports.claims import saved_claim
from companion.rules.context import RoundContext
from companion.rules.judge import follow_plays
from companion.rules.referee.claiming import SoFar, so_far
from companion.store.links import SCORE
from companion.web.common.current import current
from companion.web.common.fields import Pick, players
from companion.web.common.links import session_blueprint
from companion.web.common.responses import page
from companion.web.common.rights import allow
from companion.web.common.submitting import done, form_page, seen, shown_by_get
from companion.web.referee.hands_form import hands_form, hands_of
from companion.web.serving.security import CLAIMS, spend
from companion.wording import say
from companion.wording.languages import _

bp = session_blueprint("claims")


def _position_fields(context: RoundContext, known: SoFar) -> dict[str, Any]:
    """What the recorded plays would have told."""
    cards = [(card, say.card_name(card)) for card in context.deck if card not in known.gone]
    on_table = {
        f"table-{n}": Pick(
            _("Card %(number)s on the table", number=n), [("", "–"), *cards], "select"
        )
        for n in range(1, len(context.seats))
    }
    label, leaders = _("Who leads this trick"), known.leaders
    return {"leader": Pick(label, players(leaders), "players", default=leaders[0]), **on_table}


def _guidance(context: RoundContext, known: SoFar) -> dict[str, Any]:
    """What the form says of the hands. It promises to infer one only where it can."""
    play = follow_plays(context)
    if context.round.plays:
        intro = _("Tick the cards that each player still holds. The last hand is inferred.")
        return {"intro": intro, "held": play.held}
    intro = _("Tick the cards that each player still holds, in every hand.")
    said = {"held": dict.fromkeys(context.seats, known.size), "most": max(play.held.values())}
    if known.size:
        return {"intro": intro, **said}
    more = _("If this is still the first trick, you can leave one hand out.")
    first = _(
        "Whoever won the last trick. If this is still the first, %(name)s leads it.",
        name=say.short(context.round.starter),
    )
    return {"intro": f"{intro} {more}", "leader_note": len(known.leaders) > 1 and first, **said}


@bp.route("/claim", methods=["GET", "POST"])
@allow(SCORE)
def judge() -> ResponseReturnValue:
    context = current().context(drafting.draft_of(current()).round)
    known = so_far(context)
    more = {} if context.round.plays else _position_fields(context, known)
    form = hands_form(context, known.gone, **more)

    def act() -> ResponseReturnValue:
        if "confirm" not in request.form and (by_get := shown_by_get()):
            return by_get
        spend(CLAIMS)
        laid = tuple(each.data for each in form if each.name.startswith("table-") and each.data)
        command = Claim(hands_of(form, context.round), form.data.get("leader"), laid)
        # The search, before any lock is taken.
        after = replace(command, ruling="play_on").preview(current(), seen()).after
        if "confirm" in request.form:
            ruling = next((x for x in get_args(Choice) if x == request.form.get("choice")), None)
            return done(replace(command, ruling=ruling), "play.screen")
        line, draft = after.lines[entry := after.order[-1]], drafting.draft_of(current())
        return page(
            "referee/verdict.html",
            claim=saved_claim(after, entry),
            line=line,
            unruled=drafting.unruled(draft, line.progress) if line.progress else [],
        )

    return form_page(
        form,
        act,
        "referee/hands.html",
        title=_("Judge a claim"),
        submit=_("Judge"),
        **_guidance(context, known),
    )
