"""The language of a request."""

from functools import lru_cache

from flask import Flask, Response, request
from markupsafe import Markup

from companion.web.serving.prefix import cookie_path
from companion.web.serving.security import YEAR_SECONDS
from companion.wording.languages import LANGUAGES, language, translate, translate_plural


def _in_template(message: str, /, **values: object) -> Markup:
    """As Jinja's `gettext`, which copies the template's variables for each message."""
    return Markup(translate(message)) % values if values else _plain(language.get(), message)


@lru_cache(maxsize=8192)
def _plain(_language: str, message: str) -> Markup:
    return Markup(translate(message)) % {}


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(translate, translate_plural, newstyle=True)  # type: ignore[attr-defined]
    app.jinja_env.globals["_"] = _in_template

    @app.before_request
    def choose_language() -> None:
        chosen = (request.args.get("lang"), request.cookies.get("lang"))
        code = next((each for each in chosen if each in LANGUAGES), None)
        # By language alone: "de-AT, en" must get German, though only "en" matches exactly.
        asked = (tag.split("-")[0].lower() for tag, quality in request.accept_languages if quality)
        language.set(code or next((each for each in asked if each in LANGUAGES), "en"))

    @app.after_request
    def remember_language(response: Response) -> Response:
        if request.args.get("lang") in LANGUAGES:
            response.set_cookie(
                "lang",
                language.get(),
                max_age=YEAR_SECONDS,
                path=cookie_path(),
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response
