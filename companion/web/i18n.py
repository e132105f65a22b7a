"""The language of a request."""

from flask import Flask, Response, request

from companion.web.serving.prefix import cookie_path
from companion.web.serving.security import YEAR_SECONDS
from companion.wording.languages import LANGUAGES, language, translate, translate_plural


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(translate, translate_plural, newstyle=True)  # type: ignore[attr-defined]
    app.jinja_env.globals["_"] = app.jinja_env.globals["gettext"]  # Saves a look-up a string.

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
