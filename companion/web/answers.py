"""The two answers of a view: a page, or where to go next."""

from typing import Any

from flask import (
    Response,
    flash,
    make_response,
    redirect,
    render_template,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_htmx import HTMX

htmx = HTMX()


def page(template: str, status: int = 200, **values: Any) -> Response:
    return make_response(render_template(template, **values), status)


def go(endpoint: str, notice: str | None = None, **values: Any) -> ResponseReturnValue:
    if notice:
        flash(notice)
    return redirect(url_for(endpoint, **values), 303)
