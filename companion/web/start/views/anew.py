"""A new evening for rounds that wait on a phone, and that their own session can't take."""

from contextlib import suppress
from typing import Any

from flask import Blueprint, jsonify, request, url_for
from flask.typing import ResponseReturnValue
from pydantic import ValidationError

from companion.evening.commands.describing import check_date
from companion.evening.events import Started
from companion.evening.reports.offline import same_table
from companion.rules.refusal import Refusal
from companion.store.links import WrongLink, id_from, outbox_of, token_in
from companion.web.common.current import evenings, groups
from companion.web.common.fields import Date, form_of, require
from companion.web.common.rights import ANYONE, allow
from companion.web.common.today import today
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.start.dealing_again import in_a_group

bp = Blueprint("anew", __name__)


@bp.post("/anew")
@allow(ANYONE)
def start() -> ResponseReturnValue:
    """Start the `setup` that the phone was given, in the group of the session it is `from`."""
    setup = group = joins = None
    with suppress(ValidationError):
        setup = Started.model_validate_json(request.form.get("setup", ""))
    with suppress(WrongLink):
        link, evening = evenings().open(token_in(request.form.get("from", "")))
        setup = setup or (same_table(evening) if link.can_score else None)
        link = in_a_group(link, evening) if link.can_score else link
        group = groups().of_session(link) if link.can_score else None
    if not setup:
        raise Refusal("link_unknown")
    form: Any = form_of({"date": Date("")})
    require(form)
    check_date(day := form["date"].value or today())
    players = setup.players
    if group:
        joins, labels = groups().through(link), group.labels_in(link.log_id)
        players = {player: labels.get(player, name) for player, name in players.items()}
    spend(SESSIONS)
    start = setup.model_copy(update={"date": day, "players": players})
    key = id_from("anew", phone_id(), request.form.get("key"))
    new, _evening = evenings().open(evenings().start(start, key, phone_id(), joins))
    groups().of_session(new)  # Which ties the new seats.
    return jsonify(url=url_for("play.screen", token=new.token), log=outbox_of(new))
