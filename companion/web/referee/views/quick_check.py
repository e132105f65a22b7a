"""The quick check. Its answers live in its address, and nothing is stored."""

from flask import request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict

from companion.evening import drafting
from companion.rules.referee.quick_check import Need, as_chosen, checked
from companion.store.links import SCORE, WATCH
from companion.web.common.current import current
from companion.web.common.links import session_blueprint
from companion.web.common.responses import go, page
from companion.web.common.rights import allow
from companion.wording.languages import _

bp = session_blueprint("quick_check")


@bp.get("/check")
@allow(SCORE, WATCH)
def ask() -> ResponseReturnValue:
    evening = current()
    context = evening.context(drafting.draft_of(evening).round)
    deal = f"{evening.turn_token}.{context.round.contract}.{context.round.starter}"
    if request.args.get("deal", deal) != deal:
        # Otherwise Back, or a slow check, would offer this foul in the next round.
        return go("play.screen", _("The table has moved on since that quick check."))

    answers = list(request.args.items(multi=True))
    facts, step, given = checked(context, answers)
    asked = step.key if isinstance(step, Need) else None
    is_refused = any(each[0] == asked and each not in given for each in answers)
    problem = _("That answer is not possible here. Choose one of these.") if is_refused else None
    before = MultiDict([("deal", deal), *given[:-1]]).to_dict(flat=False)
    return page(
        "referee/check.html" if isinstance(step, Need) else "referee/checked.html",
        422 if problem else 200,
        problem=problem,
        round=context.round,
        context=as_chosen(context, facts),
        facts=facts,
        step=step,
        given=[("deal", deal), *given],
        back=url_for(".ask", **before) if given else url_for("play.screen"),  # type: ignore[arg-type]
    )
