"""The language of a request. The `.po` files are compiled when first used."""

from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from flask import Flask, Response, request

from companion.web.security import YEAR_SECONDS

LANGUAGES = {"en": "English", "sk": "Slovenčina", "hu": "Magyar", "de": "Deutsch"}
CATALOGS = Path(__file__).parent / "translations"

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def _catalog(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    compiled = BytesIO()
    with (CATALOGS / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _lookup(message: str) -> str:
    return _catalog(language.get()).gettext(message)


def _lookup_plural(singular: str, plural: str, num: int) -> str:
    return _catalog(language.get()).ngettext(singular, plural, abs(num))


def _(message: str, /, **values: object) -> str:
    return _lookup(message) % values


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return _lookup_plural(singular, plural, num) % {"num": num, **values}


def install(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.install_gettext_callables(_lookup, _lookup_plural, newstyle=True)  # type: ignore[attr-defined]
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
                secure=request.is_secure,
                httponly=True,
                samesite="Lax",
            )
        return response
