"""Every failure gets a plain sentence, and a form that could not be stored is kept."""

import re
from time import monotonic

from flask import Flask, current_app, redirect, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from werkzeug.exceptions import HTTPException

from companion.record.shape import too_large
from companion.record.sheets import files
from companion.rules.refusal import Refusal
from companion.store.engine import DatabaseMoved, StoreUnavailable
from companion.store.links import WrongLink
from companion.web.common import who
from companion.web.common.responses import htmx
from companion.web.common.submitting import answer_to_resend
from companion.wording.languages import _
from companion.wording.refusing import say_refusal

REPEAT_SECONDS = 60


def _answer(status: int, title: str, message: str, retry: bool = False) -> ResponseReturnValue:
    # With htmx the page stays as it is, with all that was typed, and shows this line.
    if htmx or request.endpoint == "home.health":
        return message, status, {"Content-Type": "text/plain; charset=utf-8"}
    return render_template("common/error.html", title=title, message=message, retry=retry), status


def wrong_link(error: Exception) -> ResponseReturnValue:
    message = _("This link leads nowhere. It is mistyped, or what it led to has been deleted.")
    return _answer(404, _("Nothing here"), message)


def _refused(refusal: Refusal) -> ResponseReturnValue:
    try:
        return answer_to_resend() or _answer(422, _("Nothing was changed"), say_refusal(refusal))
    except WrongLink as error:  # Flask passes no error of one handler to another.
        return wrong_link(error)
    except StoreUnavailable as error:
        return _store_unavailable(error)


def _log_outage(cause: str) -> None:
    """Log an outage, but not for every request: every open phone keeps asking."""
    last_cause, logged_at = current_app.extensions.get("outage", ("", 0.0))
    if cause != last_cause or monotonic() - logged_at >= REPEAT_SECONDS:
        current_app.extensions["outage"] = cause, monotonic()
        current_app.logger.error("The database is not available: %s", cause)


def _store_unavailable(error: StoreUnavailable) -> ResponseReturnValue:
    _log_outage(str(error))
    if isinstance(error, DatabaseMoved):
        message = _(
            "The server's database was moved, replaced or deleted, so nothing can be saved. "
            "Tell whoever runs the server. What you entered is kept here."
        )
    else:
        message = _(
            "The database is busy, full or out of reach. What you entered is kept here: try again "
            "in a moment."
        )
    return _answer(503, _("Not saved yet"), message, retry=True)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 404:
        return wrong_link(error)
    # A refusal or a preview leaves its form's address in the browser, which may open it again.
    link = re.match(r"/[sg]/[\w-]+", request.path, re.ASCII)
    if status == 405 and request.method == "GET" and link:
        return redirect(request.script_root + link[0], 303)
    if isinstance(error, CSRFError):
        message = _("This form has expired, or cookies are off. Reload the page and try again.")
    elif status == 403 and request.path.startswith("/g/"):
        message = _("This link can only read. Ask a member for the group's own link.")
    elif status == 413:
        limit = {"home.upload": too_large, "importing.import_sheet": files.too_large}.get(
            request.endpoint or ""
        )
        message = say_refusal(limit()) if limit else _("That is too much text for one form.")
    else:
        message = {
            403: _("This link can only watch. Ask the table for the link that can score."),
            429: _("Too many new sessions or claims have come from this address. Try again later."),
            500: _("Something went wrong on the server. Rounds that were saved are safe."),
        }.get(status, _("The app can't make sense of this request."))
    return _answer(status, _("Nothing was changed"), message, retry=status in (429, 500))


def _who_is_meant(question: who.WhoIsMeant) -> ResponseReturnValue:
    return render_template("common/who.html", question=question, who=who), 409


def install(app: Flask) -> None:
    app.register_error_handler(WrongLink, wrong_link)
    app.register_error_handler(who.WhoIsMeant, _who_is_meant)
    app.register_error_handler(Refusal, _refused)
    app.register_error_handler(StoreUnavailable, _store_unavailable)
    app.register_error_handler(HTTPException, _http_error)
