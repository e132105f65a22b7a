"""Judging a claim, in a round that was being recorded or in one that wasn't."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from companion.evening import drafting
from companion.evening.events import IN_PLAY, ClaimJudged, Event
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.judge import claim_verdict, examine, follow_plays
from companion.rules.referee.claims import BEATABLE, Verdict
from companion.rules.referee.infractions import known_hands
from companion.rules.refusal import Refusal
from companion.web.context import (
    check_turn,
    check_unchanged,
    commit,
    current,
    form_page,
    go,
    page,
    session_blueprint,
)
from companion.web.forms.fields import Pick, players
from companion.web.forms.hands import hands_form, hands_of
from companion.web.screen import trial
from companion.web.serving.security import CLAIMS, spend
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


def _judged(form: BaseForm, context: RoundContext) -> tuple[Round, Verdict, list[Event]]:
    """The round to save, the verdict, and the events that store it."""
    round_, play = context.round, follow_plays(context)
    trick = tuple(field.data for field in form if field.name.startswith("table-") and field.data)
    typed = hands_of(form, round_)
    hands = known_hands(play, typed) if round_.plays or not trick else typed
    whole_deck = (
        sum(map(len, hands.values())) == len(context.deck)
        and form.data.get("leader") == round_.bidder
    )
    if round_.plays or (whole_deck and not round_.tricks):
        claimed = replace(round_, plays=round_.plays or (), unplayed=hands, claim=True)
        verdict = examine(RoundContext(claimed, context.rules)).verdict
        assert verdict
        return claimed, verdict, [drafting.saved(claimed)]
    # A record can't hold a claim without its plays, so the verdict is saved as a tally.
    leader = form["leader"].data
    verdict = claim_verdict(context, hands, leader, trick)
    result = replace(round_.unplayed_yet(), tally={"made": verdict.kind != BEATABLE})
    entered = drafting.saved(result)
    return (
        result,
        verdict,
        [entered, ClaimJudged(id=entered.id, hands=hands, leader=leader, trick=trick)],
    )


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
        # The search runs here, before the session is locked.
        result, verdict, events = _judged(form, context)

        def decide(evening: Evening) -> Sequence[Event]:
            check_turn(evening)
            check_unchanged(evening.drafted_at.get(IN_PLAY, 0))
            return events

        if "confirm" in request.form:
            commit(decide)
            return go("play.screen")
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
