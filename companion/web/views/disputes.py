"""Challenging a round, and settling the challenge."""

from collections.abc import Sequence
from dataclasses import replace

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.events import Challenged, ChallengeSettled, Corrected, Event, new_id
from companion.evening.fold import as_if_stored
from companion.evening.state import Evening
from companion.rules.refusal import Refusal
from companion.web.context import (
    access,
    check_unchanged,
    commit,
    current,
    form_page,
    go,
    page,
    round_in,
    session_blueprint,
    watchers_too,
)
from companion.web.forms.fields import Pick, Text, form_of, players
from companion.web.previews import Difference
from companion.web.views.mistakes import editor_for
from companion.wording import basics, history
from companion.wording.languages import _

bp = session_blueprint("disputes")


@bp.route("/rounds/<entry>/challenge", methods=["GET", "POST"])
def challenge(entry: str) -> ResponseReturnValue:
    evening = current()
    standing = round_in(evening.slots[entry])
    # A tally that lost the race for this round is sent here as it was, and it called no foul.
    is_rival = request.method == "POST" and "foul" not in request.form
    base = replace(standing, foul=None) if is_rival else standing
    editor, frame = editor_for(base, evening.standing_before(entry).rules)
    everyone = players(evening.names)
    form = form_of(
        {
            "player": Pick(_("Who challenges"), everyone, "players", default=access().player),
            "note": Text(_("What is wrong"), required=True),
        }
    )
    challenge_id = new_id()

    def decide(evening: Evening) -> Sequence[Event]:
        check_unchanged(evening.slots[entry].changed_at)
        version = editor.round()
        after = as_if_stored(evening, [Corrected(id=entry, entry=version)])
        differs = history.facts(evening, entry, version) != history.facts(evening, entry, standing)
        differs = differs or bool(Difference(evening, after).entries)
        return [
            Challenged(
                challenge=challenge_id,
                id=entry,
                player=form["player"].data,
                note=form["note"].data,
                version=version if differs else None,
            )
        ]

    def act() -> ResponseReturnValue:
        if commit(decide):
            return go("disputes.show", challenge=challenge_id)
        return go("sheet.explained", entry=entry)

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
            corrected = Corrected(id=case.raised.id, entry=case.raised.version)
            difference = Difference(evening, as_if_stored(evening, [corrected]))
        except Refusal as refusal:
            problem = basics.say_refusal(refusal)
    return page("sheet/challenge.html", case=case, difference=difference, problem=problem)


@bp.post("/challenges/<challenge>")
def settle(challenge: str) -> ResponseReturnValue:
    before = current()
    raised = before.challenges[challenge].raised
    upheld = request.form.get("upheld") == "yes"

    def decide(evening: Evening) -> Sequence[Event]:
        nonlocal before
        before = evening
        settled = ChallengeSettled(challenge=challenge, upheld=upheld)
        if not upheld:
            return [settled]
        if not raised.version:
            raise Refusal("no_version")
        check_unchanged(evening.slots[raised.id].changed_at)
        return [settled, Corrected(id=raised.id, entry=raised.version)]

    commit(decide)
    return go("sheet.explained", Difference(before, current()).notice(), entry=raised.id)
