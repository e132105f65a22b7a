"""Routes below a secret link."""

from collections.abc import Callable, Container
from typing import Any, NamedTuple

from flask import (
    Blueprint,
    abort,
    g,
    request,
    url_for,
)

from companion.evening.sample import sample_evening
from companion.evening.steps import Slot
from companion.rules.entries import Round
from companion.store.links import WATCH, Access, ReplacedLink
from companion.web.common import rights
from companion.web.common.current import access, current, evenings, use
from companion.web.serving.security import phone_id

SAMPLE = "sample"


def linked_blueprint(name: str, prefix: str, load: Callable[[str], Access]) -> Blueprint:
    """Routes below a secret link. Its token is taken from, and put into, every address."""
    bp = Blueprint(name, __name__, url_prefix=f"{prefix}/<token>")

    @bp.url_value_preprocessor
    def take_token(endpoint: str | None, values: dict[str, Any] | None) -> None:
        g.token = (values or {}).pop("token")

    @bp.url_defaults
    def put_token(endpoint: str, values: dict[str, Any]) -> None:
        if "token" not in values:
            values["token"] = g.token

    @bp.before_request
    def open_link() -> None:
        g.access = link = load(g.token)
        if not link.known:
            evenings().remember(link.token, phone_id())
        rights.check(link.role)

    return bp


def _open_session(token: str) -> Access:
    if token == SAMPLE:
        link, evening = Access(SAMPLE, WATCH, ""), sample_evening()
    else:
        link, evening = evenings().open(token, phone_id())
    g.access = link
    use(evening)
    # Every id in the address must be this session's own.
    owned: dict[str, Container[str]] = {
        "entry": evening.slots,
        "player": evening.names,
        "challenge": evening.challenges,
    }
    if any(value not in owned[key] for key, value in (request.view_args or {}).items()):
        abort(404)
    return link


def session_blueprint(name: str) -> Blueprint:
    return linked_blueprint(name, "/s", _open_session)


class Next(NamedTuple):
    exists: bool
    url: str | None = None  # None if this phone has been shut out of it.


def next_session() -> Next:
    """What "Deal again" has started after this session."""
    if not current().played_again:
        return Next(False)
    try:
        token = evenings().next_link(access(), current(), phone_id())
    except ReplacedLink:
        return Next(True)
    return Next(True, url_for("play.screen", token=token)) if token else Next(False)


def round_in(slot: Slot) -> Round:
    if not isinstance(slot.entry, Round):
        abort(404)
    return slot.entry
