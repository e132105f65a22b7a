"""Challenging a round, and settling the challenge."""

from dataclasses import replace

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.disputes import ChallengeRound, DismissChallenge, UpholdChallenge
from companion.evening.events import new_id
from companion.rules.refusal import Refusal
from companion.web.answers import go, page, sent
from companion.web.current import access, current
from companion.web.forms.fields import Pick, Text, form_of, players
from companion.web.links import round_in, session_blueprint, watchers_too
from companion.web.submitting import done, form_page, run
from companion.web.views.mistakes import editor_for
from companion.wording import basics, changes, history
from companion.wording.languages import _

bp = session_blueprint("disputes")


@bp.route("/rounds/<entry>/challenge", methods=["GET", "POST"])
def challenge(entry: str) -> ResponseReturnValue:
    evening = current()
    standing = round_in(evening.slots[entry])
    # A tally that lost the race for this round is sent here as it was, and it called no foul.
    is_rival = bool(sent()) and "foul" not in sent()
    base = replace(standing, foul=None) if is_rival else standing
    editor, frame = editor_for(base, evening.standing_before(entry).rules)
    everyone = players(evening.names)
    form = form_of(
        {
            "player": Pick(_("Who challenges"), everyone, "players", default=access().player),
            "note": Text(_("What is wrong"), required=True),
        }
    )

    def act() -> ResponseReturnValue:
        case = new_id()
        if run(
            ChallengeRound(entry, case, form["player"].data, form["note"].data, editor.round())
        ).resent:
            return go("sheet.explained", entry=entry)
        return go("disputes.show", challenge=case)

    title = _("Challenge: %(round)s", round=history.entry_title(evening, entry))
    return form_page(
        form, act, "sheet/editor.html", title=title, tally=editor, frame=frame, challenging=True
    )


@bp.get("/challenges/<challenge>")
@watchers_too
def show(challenge: str) -> ResponseReturnValue:
    evening = current()
    case = evening.challenges[challenge]
    difference = problem = None
    if case.raised.version and case.upheld is None:
        try:
            difference = UpholdChallenge(case.raised.id, challenge).preview(evening)
        except Refusal as refusal:
            problem = basics.say_refusal(refusal)
    return page("sheet/challenge.html", case=case, difference=difference, problem=problem)


@bp.post("/challenges/<challenge>")
def settle(challenge: str) -> ResponseReturnValue:
    entry, upheld = current().challenges[challenge].raised.id, request.form.get("upheld") == "yes"
    command = UpholdChallenge(entry, challenge) if upheld else DismissChallenge(challenge)
    return done(command, "sheet.explained", changes.done, entry=entry)
