"""Headers, cookies, rate limits, and keeping secret links out of the log."""

import logging
import re
import secrets
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from flask import Flask, Request, Response, current_app, request, session
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from flask_wtf import CSRFProtect
from itsdangerous import BadData
from limits import parse
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from werkzeug.exceptions import TooManyRequests
from werkzeug.middleware.proxy_fix import ProxyFix

from companion.settings import Settings, SetupError
from companion.store.links import id_from
from companion.web.serving.prefix import cookie_path

YEAR_SECONDS = 365 * 24 * 3600
COOKIE_DAYS = 400  # The most that browsers allow. Every day's first visit renews it.
FIRST_COOKIE = "lorum"  # Phones still hold lists under this name.
SESSIONS, CLAIMS = "sessions", "claims"

NO_SNIFFING = {"X-Content-Type-Options": "nosniff"}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; "
        "object-src 'none'"
    ),
    "Referrer-Policy": "same-origin",
    **NO_SNIFFING,
    "X-Frame-Options": "DENY",
    "X-Robots-Tag": "noindex, nofollow",
}

# A link's path, or a bare token as a database error may quote it.
_SECRET = re.compile(
    r"(?<=/[sg]/)[\w-]+|(?<=/move/)[\w.-]+|(?<![\w-])(?=[\w-]*[A-Z])[\w-]{24}(?![\w-])"
)


class _Cookies(SecureCookieSessionInterface):
    def get_cookie_name(self, app: Flask) -> str:
        """A name of this server's own: browsers share cookies among all the ports of a host."""
        return f"{FIRST_COOKIE}-{id_from('cookie', app.secret_key)[:8]}"

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        """Read a cookie of any age. Flask would drop it after the clock has been set back."""
        signer = self.get_signing_serializer(app)
        for name in (self.get_cookie_name(app), FIRST_COOKIE):
            if signer and name in request.cookies:
                with suppress(BadData):  # Another server's.
                    found = SecureCookieSession(signer.loads(request.cookies[name]))
                    found.modified = name == FIRST_COOKIE
                    return found
        return SecureCookieSession()

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def get_cookie_path(self, app: Flask) -> str:
        return cookie_path()


def _redact(record: logging.LogRecord) -> bool:
    record.msg, record.args = _SECRET.sub("[link]", record.getMessage()), ()
    if record.exc_info and record.exc_info[0]:
        traceback = logging.Formatter().formatException(record.exc_info)
        record.exc_info, record.exc_text = None, _SECRET.sub("[link]", traceback)
    return True


def phone_id() -> str:
    if "phone" not in session:
        session["phone"] = secrets.token_hex(16)
    if session.get("day") != (day := datetime.now(UTC).toordinal()):
        session["day"], session.permanent = day, True
    return str(session["phone"])


def spend(allowance: str, cost: int = 1) -> None:
    """Count against this address's hourly allowance of new sessions or claim searches."""
    limiter, rates = current_app.extensions["allowances"]
    if not limiter.hit(rates[allowance], allowance, request.remote_addr or "", cost=cost):
        raise TooManyRequests


def install(app: Flask, settings: Settings) -> None:
    app.secret_key = settings.load_secret_key()
    app.session_interface = _Cookies()
    app.config.update(
        SESSION_COOKIE_SAMESITE="Lax",
        SESSION_REFRESH_EACH_REQUEST=False,
        PERMANENT_SESSION_LIFETIME=timedelta(days=COOKIE_DAYS),
        WTF_CSRF_TIME_LIMIT=None,  # The default of an hour would end in mid-game.
    )
    CSRFProtect(app)  # type: ignore[no-untyped-call]
    if hops := settings.proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=hops, x_proto=1, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    try:
        rates = {SESSIONS: parse(settings.session_rate), CLAIMS: parse(settings.claim_rate)}
    except ValueError:
        raise SetupError("LORUM_SESSION_RATE and LORUM_CLAIM_RATE look like 600/hour.") from None
    app.extensions["allowances"] = FixedWindowRateLimiter(MemoryStorage()), rates
    for logger in (app.logger, logging.getLogger("uvicorn.error"), logging.getLogger("werkzeug")):
        logger.addFilter(_redact)

    @app.after_request
    def add_headers(response: Response) -> Response:
        # The rest mean nothing on a script or a style sheet, and would slow a first load.
        is_code = request.endpoint == "static" and request.path.endswith((".css", ".js"))
        response.headers.update(NO_SNIFFING if is_code else HEADERS)
        is_page = response.mimetype == "text/html"
        if "HX-Request" in request.headers:
            # A proxy's or a wifi portal's own page lacks this, and so is not taken for an answer.
            response.headers["Lorum-Answer"] = "page" if is_page else "text"
            if response.location and request.mimetype == "multipart/form-data":
                # The script that sent the file opens the next page itself.
                response.headers["HX-Redirect"] = response.headers.pop("Location")
                response.status_code = 204
        elif is_page and request.method == "POST" and not response.location:
            # Back can show the answer to a form only from the browser's own copy.
            response.headers.setdefault("Cache-Control", "private, no-cache")
        response.headers.setdefault("Cache-Control", "no-store")
        return response
