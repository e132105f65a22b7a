"""Saying no, with a stable code. `companion.wording.refusals` has the sentence for each."""

from typing import TypedDict, Unpack


class Details(TypedDict, total=False):
    # Ids and keys, which a screen turns into names.
    player: str
    other: str
    card: str
    cards: tuple[str, ...]
    contract: str
    cause: "Refusal"
    # Text, shown as it is.
    detail: str
    fraction: str
    key: str
    keys: str
    name: str
    place: str
    question: str
    rule: str
    text: str
    values: str
    whole: str
    # Numbers.
    column: int
    count: int
    found: int
    least: int
    line: int
    most: int
    number: int
    pot: int
    total: int
    value: int


class Refusal(Exception):
    """Input that cannot be accepted."""

    def __init__(self, code: str, **details: Unpack[Details]) -> None:
        super().__init__(code)
        self.code, self.details = code, details
