"""Names as people type them."""

import unicodedata
from collections.abc import Iterable

from companion.rules.limits import LONGEST_NAME
from companion.rules.refusal import Refusal


def tidy(text: str) -> str:
    """One line of text, without stray spaces or control characters."""
    spaced = "".join(
        " " if unicodedata.category(char) in ("Cc", "Cs") or char in "\ufeff\u200b" else char
        for char in text
    )
    return " ".join(unicodedata.normalize("NFC", spaced).split())


def name_key(name: str) -> str:
    """Equal for two ways of typing one name."""
    return tidy(name).casefold()


def check_name(name: str, taken: Iterable[str]) -> None:
    if len(name) > LONGEST_NAME:
        raise Refusal("name_too_long", most=LONGEST_NAME)
    if not tidy(name):
        raise Refusal("blank_name")
    if name_key(name) in map(name_key, taken):
        raise Refusal("name_taken", name=name)
