"""What a view was sent, and its two answers: a page, or where to go next."""

import re
from io import BytesIO
from typing import Any, cast
from urllib.parse import urlencode

from flask import (
    Response,
    current_app,
    flash,
    g,
    make_response,
    redirect,
    render_template,
    request,
    send_file,
    url_for,
)
from flask.typing import ResponseReturnValue
from flask_htmx import HTMX
from itsdangerous import BadData, URLSafeSerializer
from werkzeug.datastructures import MultiDict

from companion.web.serving.prefix import here

htmx = HTMX()


def sent() -> MultiDict[str, str]:
    """The form's fields. A preview has them in its address, so that Back and reload find them."""
    if request.method == "POST":
        return request.form
    if "sent" not in g:
        try:
            g.sent = MultiDict(_signer().loads(request.args.get("sent", "")))
        except BadData:
            g.sent = MultiDict()
    return cast("MultiDict[str, str]", g.sent)


def _signer() -> URLSafeSerializer:
    """A signer for this page alone, so that no link can pass for another page's form."""
    return URLSafeSerializer(current_app.config["SECRET_KEY"], salt=request.path)


def address_of(fields: list[tuple[str, str]]) -> str:
    query = urlencode({**request.args, "sent": _signer().dumps(fields)})
    return f"{here()}?{query}"


def page(template: str, status: int = 200, **values: Any) -> Response:
    return make_response(render_template(template, **values), status)


def go(endpoint: str, notice: str | None = None, **values: Any) -> ResponseReturnValue:
    if notice:
        flash(notice)
    return redirect(url_for(endpoint, **values), 303)


def download(data: bytes, mimetype: str, title: str, ending: str) -> Response:
    stem = re.sub(r"[^\w -]+", "", title)[:80].strip() or "Lórum"
    response = send_file(BytesIO(data), mimetype, as_attachment=True, download_name=stem + ending)
    response.headers["Cache-Control"] = "no-store"
    return response
