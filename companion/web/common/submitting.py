"""From a form to a command that has run, and what to answer if it is refused."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from typing import Any

from flask import abort, g, redirect, request
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from companion.evening.changes import Change
from companion.evening.commands.base import Command, Repeated, Stale, Unconfirmed
from companion.evening.state import Evening
from companion.evening.topics import Seen
from companion.rules.refusal import Refusal
from companion.store.links import GROUP
from companion.store.running import Also, Outcome
from companion.web.common.current import access, current, evenings, use
from companion.web.common.fields import require
from companion.web.common.responses import address_of, go, htmx, page, sent
from companion.wording.evening import changes, history
from companion.wording.languages import _
from companion.wording.refusing import say_refusal


def _fields(*left_out: str) -> list[tuple[str, str]]:
    return [item for item in sent().items(multi=True) if item[0] not in ("csrf_token", *left_out)]


def resend_key() -> str:
    """A key that is the same for a form sent twice, but not if Back changed what it holds."""
    if not sent().get("key"):
        return secrets.token_hex(16)
    return sha256(ascii((request.path, sorted(_fields("confirm")))).encode()).hexdigest()[:32]


def seen() -> Seen:
    form, previewed = sent(), request.form.get("confirm", type=int)
    version, turn = form.get("seen", type=int), form.get("turn")
    return Seen(version, turn, previewed, "again" in form, "waited" in form)


def run(command: Command, also: Also | None = None, key: str = "") -> Outcome[Evening]:
    if request.method != "POST":  # A preview's address holds a whole form, and must store nothing.
        abort(405)
    try:
        outcome = evenings().run(access(), key or resend_key(), command, seen(), also)
    except Stale:
        use(evenings().open(access().token)[1])
        raise
    use(outcome.after)
    return outcome


def done(
    command: Command,
    endpoint: str,
    notice: str | Callable[[Change], str] | None = None,
    **values: Any,
) -> ResponseReturnValue:
    """Run it and go on. If it would drop what was entered, show that first."""

    def then(change: Change) -> ResponseReturnValue:
        return go(endpoint, notice(change) if callable(notice) else notice, **values)

    return _submitted(command, then, title=_("Are you sure?"))


def previewed(
    command: Command, title: str, entry: str | None = None, editable: bool = False, then: str = ""
) -> ResponseReturnValue:
    """Show what the command would change. Once that is confirmed, run it and show `entry`.

    `then` is another page to show.
    """

    def go_on(change: Change) -> ResponseReturnValue:
        if then:
            return go(then)
        return go("sheet.explained" if entry else "sheet.rounds", changes.done(change), entry=entry)

    return _submitted(command, go_on, always_shown=True, title=title, editable=editable)


def _submitted(
    command: Command,
    then: Callable[[Change], ResponseReturnValue],
    always_shown: bool = False,
    **values: Any,
) -> ResponseReturnValue:
    try:
        try:
            if "confirm" in request.form or (request.method == "POST" and not always_shown):
                return then(Change(*run(command)[:2]))
        except Unconfirmed:
            pass
        except Stale as refusal:
            if refusal.code != "preview_outdated":
                raise
            values["problem"] = say_refusal(refusal)
        if resent := answer_to_resend():
            return resent
        change = command.preview(current(), seen())
    except Repeated as repeated:
        return answer_to_resend() or ask_again(history.step(current(), repeated.history))
    by_get = None if "problem" in values else shown_by_get()
    return by_get or page("common/consequences.html", change=change, **values)


def shown_by_get() -> ResponseReturnValue | None:
    """For a page that stores nothing: the way to its own address, unless this is it."""
    rule = request.url_rule
    if request.method != "POST" or not rule or "GET" not in (rule.methods or ()):
        return None
    return redirect(address_of(_fields("confirm")), 303)


def ask_again(what: str, why: str = "") -> ResponseReturnValue:
    g.caught_up = True
    return page("common/again.html", 409, what=what, why=why)


def problem_with(refusal: Refusal) -> str:
    # A stale form comes back as of now, so that sending it again works.
    g.caught_up = isinstance(refusal, Stale)
    return say_refusal(refusal)


def answer_to_resend() -> ResponseReturnValue | None:
    """The answer to a form that is stored already, and no longer fits what it changed."""
    if not sent().get("key") or "access" not in g or not access().can_change:
        return None
    if evenings().stored_at(access(), resend_key()) is None:
        return None
    return go(
        "groups.show" if access().role == GROUP else "play.screen",
        _("This has been entered already."),
    )


def form_page(
    form: BaseForm,
    act: Callable[[], ResponseReturnValue],
    template: str = "common/form.html",
    **values: Any,
) -> ResponseReturnValue:
    """Show a form, or act on it. If it is refused, it comes back as typed, with the cause."""
    if "edit" in sent():
        return (not htmx and shown_by_get()) or page(template, form=form, **values)
    if not (request.method == "POST" or sent()):
        return page(template, form=form, **values)
    try:
        require(form)
        return act()
    except Refusal as refusal:
        problem = problem_with(refusal)
    return answer_to_resend() or page(template, 422, form=form, problem=problem, **values)
