"""Two versions of a round, and deciding between them."""

from contextlib import suppress
from typing import Any

from flask.typing import ResponseReturnValue

from companion.evening.commands.disputes import DismissChallenge, UpholdChallenge
from companion.evening.reports.claims import saved_claim
from companion.evening.reports.evidence import challenged_version, recorded_play
from companion.rules.refusal import Refusal
from companion.store.links import SCORE, WATCH
from companion.web.common.current import current
from companion.web.common.links import session_blueprint
from companion.web.common.responses import page, sent
from companion.web.common.rights import allow
from companion.web.common.submitting import done, previewed
from companion.wording import say
from companion.wording.evening import changes
from companion.wording.languages import _
from companion.wording.rules.conflicts import conflicts

bp = session_blueprint("disputes")


@bp.get("/challenges/<challenge>")
@allow(SCORE, WATCH)
def show(challenge: str) -> ResponseReturnValue:
    evening = current()
    case = evening.challenges[challenge]
    entry, version = case.raised.id, case.raised.version
    stood, settled_at = challenged_version(evening, challenge)
    values: dict[str, Any] = {"case": case, "stood": stood, "settled_at": settled_at}
    if version:
        evidence = (
            stood if settled_at and (stood.plays or stood.tricks) else recorded_play(evening, entry)
        )
        values["conflicts"] = conflicts(evening.context(version, entry), evidence)
    if case.upheld is None and entry not in evening.lines:
        values["problem"] = say.say_refusal(Refusal("void"))
    elif case.upheld is None:
        values["claim"] = saved_claim(evening, entry)
        with suppress(Refusal):  # Upholding it asks for what is missing, or says why not.
            values["difference"] = UpholdChallenge(entry, challenge).preview(evening)
    return page("referee/challenge.html", **values)


@bp.post("/challenges/<challenge>")
@allow(SCORE)
def settle(challenge: str) -> ResponseReturnValue:
    entry = current().challenges[challenge].raised.id
    if sent().get("upheld") == "yes":
        return previewed(UpholdChallenge(entry, challenge), _("Use the other version"), entry)
    return done(DismissChallenge(challenge), "sheet.explained", changes.done, entry=entry)
