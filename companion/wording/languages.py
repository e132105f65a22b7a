"""The language in use, and its catalog. The `.po` files are compiled when first used."""

from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from companion.rules.names import isolated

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


def translate(message: str) -> str:
    return _catalog(language.get()).gettext(message)


def translate_plural(singular: str, plural: str, num: int) -> str:
    return _catalog(language.get()).ngettext(singular, plural, abs(num))


def _(message: str, /, **values: object) -> str:
    """Translate. Any value may be users' text, and so is isolated."""
    return translate(message) % {
        key: isolated(value) if type(value) is str else value for key, value in values.items()
    }


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    return translate_plural(singular, plural, num) % {"num": num, **values}
