"""What reading a sheet comes to, and what it may have to ask."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.groups.commands.past import TypedEvening
from companion.rules.refusal import Refusal

# What each answer would make of the cell, if that can be shown.
Options = Mapping[str, datetime.date | str | None]
Answers = Mapping[str, str]


class Ambiguity(Refusal):
    """A refusal that an answer lifts."""

    def __init__(self, key: str, cause: Refusal, options: Options) -> None:
        super().__init__(cause.code, **cause.details)
        self.key, self.options = key, options


def answer(answers: Answers, key: str, cause: Refusal, options: Options) -> str:
    if answers.get(key) not in options:
        raise Ambiguity(key, cause, options)
    return answers[key]


class LeftOut(NamedTuple):
    what: str  # A row, a column or a worksheet.
    place: str
    text: str
    why: str


class Found(NamedTuple):
    rows: list[str]
    evening: TypedEvening


@dataclass
class Reading:
    found: list[Found] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    hidden: list[LeftOut] = field(
        default_factory=list
    )  # Read, though a spreadsheet doesn't show it.

    @property
    def evenings(self) -> list[TypedEvening]:
        return [each.evening for each in self.found]

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(name for each in self.evenings for name, _ in each.results))
