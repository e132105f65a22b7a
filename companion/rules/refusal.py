"""Saying no, in a sentence that can be translated later."""

from collections.abc import Mapping


def N_(message: str) -> str:
    """Mark a string for translation without translating it yet."""
    return message


class Refusal(Exception):
    """Input that cannot be accepted.

    `message` is an English template and its own translation key. In `details`, `player` and
    `other` hold players, `card` a card and `contract` a contract's key; a screen words those.
    """

    def __init__(self, message: str, **details: object) -> None:
        super().__init__(message)
        self.message = message
        self.details: Mapping[str, object] = details

    def __str__(self) -> str:
        return self.message % self.details


class RoundRefusal(Refusal):
    """A refusal that names the round at fault."""

    def __init__(self, number: int, cause: Refusal) -> None:
        super().__init__(N_("round %(number)s: %(cause)s"), number=number, cause=cause)
