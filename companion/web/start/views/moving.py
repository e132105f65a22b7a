"""Carrying a phone's list of evenings and groups to another phone."""

from flask import Blueprint, current_app, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeTimedSerializer

from companion.rules.refusal import Refusal
from companion.web.common.current import evenings
from companion.web.common.fields import form_of
from companion.web.common.invitations import invitation
from companion.web.common.responses import go, page
from companion.web.common.rights import ANYONE, allow
from companion.web.common.submitting import form_page
from companion.web.serving.security import phone_id
from companion.wording.languages import _

MINUTES = 10

bp = Blueprint("moving", __name__)


def _signer() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], salt="move")


@bp.get("/move")
@allow(ANYONE)
def offer() -> ResponseReturnValue:
    link = invitation(url_for("moving.take", code=_signer().dumps(phone_id())))
    return page("start/move.html", link=link, minutes=MINUTES)


@bp.route("/move/<code>", methods=["GET", "POST"])
@allow(ANYONE)
def take(code: str) -> ResponseReturnValue:
    try:
        old = _signer().loads(code, max_age=60 * MINUTES)
    except BadData:
        raise Refusal("move_expired") from None

    def act() -> ResponseReturnValue:
        evenings().carry_list(old, phone_id())
        return go("home.start", _("This phone has the list now."))

    intro = _("This phone gets the other phone's evenings and groups, and keeps its own.")
    title = _("Bring the list to this phone")
    return form_page(form_of({}), act, title=title, intro=intro, submit=title)
