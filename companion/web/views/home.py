"""What needs no session: starting one, importing one, and the rules."""

from hashlib import sha256

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from companion.evening.events import Started
from companion.evening.fold import stamped
from companion.record.importing import events_from
from companion.record.reading import read_record
from companion.rules.contracts.catalog import CONTRACTS
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal
from companion.web.answers import go, page
from companion.web.current import evenings, groups
from companion.web.forms.fields import form_of
from companion.web.forms.setup import start_form, started
from companion.web.serving.security import CLAIMS, SESSIONS, phone_id, spend
from companion.web.submitting import form_page, resend_key
from companion.wording.languages import _
from companion.wording.refusals.records import HISTORY_LEFT_OUT

bp = Blueprint("home", __name__)


def _creation_key() -> str:
    """The same form from the same phone starts one session, however often it is sent."""
    return sha256(f"{phone_id()} {resend_key()}".encode()).hexdigest()[:24]


def begin(start: Started, group_id: str | None = None) -> ResponseReturnValue:
    spend(SESSIONS)
    return go("play.screen", token=evenings().create(stamped([start]), group_id, _creation_key()))


def start_page(
    form: BaseForm, group_id: str | None = None, **values: object
) -> ResponseReturnValue:
    return form_page(form, lambda: begin(started(form), group_id), "home/home.html", **values)


@bp.route("/", methods=["GET", "POST"])
def start() -> ResponseReturnValue:
    phone = phone_id()
    return start_page(
        start_form(), opened=evenings().opened_by(phone), groups=groups().opened_by(phone)
    )


@bp.route("/import", methods=["GET", "POST"])
def upload() -> ResponseReturnValue:
    def store_record() -> ResponseReturnValue:
        file = request.files.get("record")
        if not file:
            raise Refusal("no_file")
        spend(SESSIONS)
        imported = events_from(read_record(file.read(), lambda count: spend(CLAIMS, count)))
        notice = (
            _(HISTORY_LEFT_OUT) if imported.history_left_out else _("Imported as a new session.")
        )
        return go("sheet.rounds", notice, token=evenings().create(imported.log))

    return form_page(form_of({}), store_record, "home/upload.html")


def rules_page(rules: HouseRules) -> ResponseReturnValue:
    return page(
        "home/rules.html", rules=rules, usual=HouseRules(rules.game), keys=CONTRACTS[rules.game]
    )


@bp.get("/rules/<game>")
def rules(game: str) -> ResponseReturnValue:
    return next(
        (rules_page(HouseRules(each)) for each in CONTRACTS if each == game), None
    ) or abort(404)


@bp.get("/health")
def health() -> ResponseReturnValue:
    evenings().check_health()
    return "ok\n", {"Content-Type": "text/plain"}
