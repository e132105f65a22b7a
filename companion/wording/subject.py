"""Whom and what the sentences of this request speak of."""

from collections import Counter
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Self

from companion.evening.state import Evening
from companion.rules.house import HouseRules
from companion.rules.names import isolated
from companion.rules.rulebook.book import Rulebook
from companion.rules.table.seating import Seating

HUES = 8
SHORT_NAME = 10


@dataclass(frozen=True)
class Subject:
    people: Mapping[str, str]
    rules: HouseRules | None = None
    seating: Seating | None = None
    points_only: bool = False
    rules_that_had: Callable[[str], HouseRules | None] | None = None
    games: Mapping[str, str] = field(default_factory=dict)  # A group's own, by key.

    @classmethod
    def of_session(cls, evening: Evening) -> Self:
        names = evening.names | evening.ever_named | evening.names
        facts = evening.rules, evening.seating, evening.points_only, evening.rules_that_had
        return cls(names, *facts)

    @property
    def book(self) -> Rulebook | None:
        return self.rules.book if self.rules else None

    @property
    def scores_points(self) -> bool:
        return bool(self.book and self.book.scores_points)

    @cached_property
    def names(self) -> Mapping[str, str]:
        return {who: isolated(name) for who, name in self.people.items()}

    @cached_property
    def short(self) -> Mapping[str, str]:
        brief = map(isolated, _shortened(tuple(self.people.values())))
        return dict(zip(self.people, brief, strict=True))

    @cached_property
    def hues(self) -> Mapping[str, str]:
        return {who: f"hue{index % HUES}" for index, who in enumerate(self.people)}

    @cached_property
    def initials(self) -> Mapping[str, str]:
        return dict(zip(self.people, _initials(tuple(self.people.values())), strict=True))


_NOBODY = Subject({})
current: ContextVar[Subject] = ContextVar("subject", default=_NOBODY)


def subject() -> Subject:
    return current.get()


@lru_cache(maxsize=512)
def _shortened(names: tuple[str, ...]) -> tuple[str, ...]:
    """For narrow buttons: the first shortening of each name that tells it from the others."""

    def cut(word: str, most: int = SHORT_NAME) -> str:
        return word if len(word) <= most else word[: most - 1] + "…"

    def ways(full: str) -> list[str]:
        if len(full) <= SHORT_NAME:
            return [full] * 4
        first, last = full.split()[0], full.split()[-1]
        return [
            cut(first),
            f"{cut(first, 7)}\N{NO-BREAK SPACE}{last[0]}.",
            cut(last),
            f"{full[:5]}…{full[-4:]}",
        ]

    every = [ways(full) for full in names]
    columns = list(zip(*every, strict=True))
    return tuple(
        next((way for way, all_ in zip(own, columns, strict=True) if all_.count(way) == 1), full)
        for full, own in zip(names, every, strict=True)
    )


@lru_cache(maxsize=512)
def _initials(names: tuple[str, ...]) -> tuple[str, ...]:
    """A letter for each name, with a second one where several begin alike."""
    letters = ["".join(filter(str.isalnum, name)) or "•" for name in names]
    firsts = Counter(each[0].upper()[:1] for each in letters)
    chosen: list[str] = []
    for name, own in zip(names, letters, strict=True):
        first = own[0].upper()[:1]
        words = (word[0] for word in name.split()[1:] if word[0].isalnum())
        pairs = (first + second for second in (*words, *own[1:].lower(), *"23456789"))
        is_shared = firsts[first] > 1
        chosen.append(next((x for x in pairs if x not in chosen), first) if is_shared else first)
    return tuple(chosen)
