"""What the views share: the session of this request, storing events, and answering."""

import secrets
from collections.abc import Callable, Container, Sequence
from hashlib import sha256
from typing import Any, TypeVar, cast

from flask import (
    Blueprint,
    Response,
    abort,
    current_app,
    flash,
    g,
    make_response,
    redirect,
    render_template,
    request,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_htmx import HTMX
from wtforms.form import BaseForm

from companion.evening.events import Event
from companion.evening.sample import sample_evening
from companion.evening.state import Evening, Slot
from companion.rules.entries import Round
from companion.rules.refusal import Refusal
from companion.store.evenings import WATCH, Access, Evenings
from companion.store.groups import Groups
from companion.web.forms.fields import require
from companion.web.serving.security import phone_id
from companion.wording.basics import say_refusal, speak_of
from companion.wording.languages import _

SAMPLE = "sample"
_V = TypeVar("_V", bound=Callable[..., Any])
Decide = Callable[[Evening], Sequence[Event]]

htmx = HTMX()
_open_to_watchers: set[Callable[..., Any]] = set()


def sessions() -> Evenings:
    return cast(Evenings, current_app.extensions["sessions"])


def groups() -> Groups:
    return cast(Groups, current_app.extensions["groups"])


def access() -> Access:
    return cast(Access, g.access)


def current() -> Evening:
    return cast(Evening, g.evening)


def use(evening: Evening) -> None:
    g.evening = evening
    speak_of(evening.names, evening.rules)


def watchers_too(view: _V) -> _V:
    """Without this, a session's route refuses the watching link."""
    _open_to_watchers.add(view)
    return view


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
            sessions().remember(link.token, phone_id())
        view = current_app.view_functions[request.endpoint or ""]
        if link.role == WATCH and view not in _open_to_watchers:
            abort(403)

    return bp


def _open_session(token: str) -> Access:
    if token == SAMPLE:
        link, evening = Access(SAMPLE, WATCH, ""), sample_evening()
    else:
        link, evening = sessions().open(token, phone_id())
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


def round_in(slot: Slot) -> Round:
    if not isinstance(slot.entry, Round):
        abort(404)
    return slot.entry


def resend_key() -> str:
    """The same for the same form sent twice, but not if Back was used to enter something else."""
    if not request.form.get("key"):
        return secrets.token_hex(16)
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    return sha256(ascii((request.path, fields)).encode()).hexdigest()[:32]


def commit(decide: Decide) -> bool:
    """Store what `decide` makes of the locked session. False if this form was stored before."""

    def decide_now(evening: Evening) -> Sequence[Event]:
        use(evening)
        return decide(evening)

    evening, is_new = sessions().append(access(), resend_key(), decide_now)
    use(evening)
    return is_new


def store(*events: Event) -> bool:
    return commit(lambda evening: events)


def answer_to_resend() -> ResponseReturnValue | None:
    """A form that was stored may no longer fit what it changed. That is not a refusal."""
    if not request.form.get("key") or "access" not in g or access().role == WATCH:
        return None
    asked = []

    def nothing(state: object) -> tuple[()]:
        asked.append(state)  # The store asks only about a key that is new.
        return ()

    if "group" in g:
        groups().append(access(), resend_key(), nothing)
    else:
        commit(nothing)
    home = "groups.show" if "group" in g else "play.screen"
    return None if asked else go(home, _("This has been entered already."))


def seen() -> int:
    """The version that the form was first drawn from."""
    return request.form.get("seen", current().version, type=int)


def check_unchanged(changed_at: int) -> None:
    if changed_at > seen():
        g.caught_up = True  # The form comes back as of now, so that sending it again works.
        raise Refusal("changed_meanwhile")


def has_moved_on(evening: Evening) -> bool:
    return request.form.get("turn", evening.turn_mark) != evening.turn_mark


def check_turn(evening: Evening) -> None:
    if has_moved_on(evening):
        g.caught_up = True
        raise Refusal("moved_on")


def page(template: str, status: int = 200, **values: Any) -> Response:
    return make_response(render_template(template, **values), status)


def go(endpoint: str, notice: str | None = None, **values: Any) -> ResponseReturnValue:
    if notice:
        flash(notice)
    return redirect(url_for(endpoint, **values), 303)


def form_page(
    form: BaseForm,
    act: Callable[[], ResponseReturnValue],
    template: str = "parts/form.html",
    **values: Any,
) -> ResponseReturnValue:
    """Show a form, or act on it. If it is refused, it comes back as typed, with the cause."""
    if request.method != "POST" or "edit" in request.form:
        return page(template, form=form, **values)
    try:
        require(form)
        return act()
    except Refusal as refusal:
        problem = say_refusal(refusal)
    return answer_to_resend() or page(template, 422, form=form, problem=problem, **values)
