"""From a form to a command that has run, and what to answer if it is refused."""

import secrets
from collections.abc import Callable
from dataclasses import replace
from hashlib import sha256
from typing import Any

from flask import g, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from companion.evening.changes import Change
from companion.evening.commands.base import Command, Stale
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.rules.refusal import Refusal
from companion.store.links import WATCH
from companion.store.running import Outcome
from companion.web.answers import go, page
from companion.web.current import access, current, evenings, use
from companion.web.forms.fields import require
from companion.wording import reasons
from companion.wording.basics import say_refusal
from companion.wording.languages import _


def resend_key() -> str:
    """The same for the same form sent twice, but not if Back was used to enter something else."""
    if not request.form.get("key"):
        return secrets.token_hex(16)
    fields = sorted(item for item in request.form.items(multi=True) if item[0] != "csrf_token")
    return sha256(ascii((request.path, fields)).encode()).hexdigest()[:32]


def seen() -> Seen:
    sent = request.form
    return Seen(sent.get("seen", type=int), sent.get("turn"), sent.get("confirm", type=int))


def run(command: Command) -> Outcome[Evening]:
    try:
        outcome = evenings().run(access(), resend_key(), command, seen())
    except Stale:
        use(evenings().open(access().token)[1])
        raise
    use(outcome.after)
    return outcome


def done(
    command: Command, endpoint: str, notice: str | None = None, **values: Any
) -> ResponseReturnValue:
    run(command)
    return go(endpoint, notice, **values)


def problem_with(refusal: Refusal) -> str:
    # A stale form comes back as of now, so that sending it again works.
    g.caught_up = isinstance(refusal, Stale)
    return say_refusal(refusal)


def answer_to_resend() -> ResponseReturnValue | None:
    """A form that was stored may no longer fit what it changed. That is not a refusal."""
    if not request.form.get("key") or "access" not in g or access().role == WATCH:
        return None
    if not evenings().has_run(access(), resend_key()):
        return None
    return go("groups.show" if "group" in g else "play.screen", _("This has been entered already."))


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
        problem = problem_with(refusal)
    return answer_to_resend() or page(template, 422, form=form, problem=problem, **values)


def previewed(
    command: Command, title: str, entry: str | None = None, editable: bool = False
) -> ResponseReturnValue:
    """Show what the command would change. Once that is confirmed, run it and show `entry`."""
    problem = None
    if "confirm" in request.form:
        try:
            notice = reasons.done(Change(*run(command)[:2]))
            return go("sheet.explained" if entry else "sheet.rounds", notice, entry=entry)
        except Stale as refusal:
            if refusal.code != "preview_outdated":
                raise
            problem = say_refusal(refusal)
    change = command.preview(current(), replace(seen(), previewed=None))
    return page(
        "parts/consequences.html", change=change, title=title, editable=editable, problem=problem
    )
