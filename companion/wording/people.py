"""The names of those at the table, in full and shortened, and their colours."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import lru_cache
from unicodedata import category, normalize

from babel.lists import format_list

from companion.rules.accounts.settlement import POT, Account
from companion.rules.house import HouseRules
from companion.rules.names import isolated
from companion.rules.rulebook.book import Rulebook
from companion.rules.table.seating import Seating
from companion.wording.languages import _, language

HUES = 8
SHORT_NAME = 10


@dataclass(frozen=True)
class Subject:
    """Whom and what the request speaks of."""

    names: Mapping[str, str]
    short: Mapping[str, str]
    hues: Mapping[str, str]
    scores_points: bool = False
    seating: Seating | None = None
    book: Rulebook | None = None
    points_only: bool = False
    rules_that_had: Callable[[str], HouseRules | None] | None = None
    initials: Mapping[str, str] | None = None


_NOBODY = Subject({}, {}, {})
_table: ContextVar[Subject] = ContextVar("table", default=_NOBODY)


def table() -> Subject:
    return _table.get()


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


def speak_of(
    names: Mapping[str, str],
    rules: HouseRules | None = None,
    seating: Seating | None = None,
    others: Mapping[str, str] | None = None,
    points_only: bool = False,
    rules_that_had: Callable[[str], HouseRules | None] | None = None,
) -> None:
    """Say whose names the rest of this request speaks of."""
    full = {player: isolated(each) for player, each in {**(others or {}), **names}.items()}
    brief = dict(zip(names, map(isolated, _shortened(tuple(names.values()))), strict=True))
    hues = {player: f"hue{index % HUES}" for index, player in enumerate(names)}
    book = rules.book if rules else None
    scores = bool(book and book.scores_points)
    _table.set(Subject(full, brief, hues, scores, seating, book, points_only, rules_that_had))


@contextmanager
def in_place_of(seats: Mapping[str, str], blank: Callable[[str], str]) -> Iterator[None]:
    """Speak of seats whose players aren't known yet, with a blank for each word about them."""

    def blanks(word: str) -> dict[str, str]:
        return {player: blank(f"{word} {seat}") for player, seat in seats.items()}

    names, brief, hues, initials = map(blanks, ("name", "short", "hue", "initial"))
    token = _table.set(replace(table(), names=names, short=brief, hues=hues, initials=initials))
    try:
        yield
    finally:
        _table.reset(token)


def points_only() -> bool:
    """Whether this request speaks of a table that plays for nothing."""
    return table().points_only


def pot() -> str:
    return _("Kassza") if table().scores_points else _("Pot")


def name(account: Account) -> str:
    """A name to be shown. A form's value, a file or an event takes it from the session itself."""
    return pot() if account == POT else table().names.get(account) or _stranger(account)


def _stranger(account: Account) -> str:
    """What to call someone unknown. A record being read has names where a session has ids."""
    is_id = table().seating and account.isascii() and account.isalnum()
    return _("Someone") if is_id else isolated(account)


def why_not_offered(choice: str) -> str:
    """Why a choice is refused, on a form that was drawn before the table changed."""
    seating = table().seating
    if not seating or choice not in table().names:
        return _("that is not one of the choices. Choose again.")
    if choice in seating.bench:
        return _("%(name)s sits out now. Choose again.", name=name(choice))
    if choice not in seating.chairs:
        return _("%(name)s has left the table. Choose again.", name=name(choice))
    return _("%(name)s is not one of the choices. Choose again.", name=name(choice))


def short(account: Account) -> str:
    return table().short.get(account) or name(account)


def heads(players: Iterable[str], letters: int) -> dict[str, str]:
    """For narrow columns: so many letters of each name, or as many as tell it from the others."""
    isolation = "\N{LEFT-TO-RIGHT MARK}\N{FIRST STRONG ISOLATE}\N{POP DIRECTIONAL ISOLATE}"
    bare = {each: short(each).strip(isolation) for each in players}

    def head(player: str, own: str) -> str:
        others = [text.casefold() for each, text in bare.items() if each != player]
        for length in range(letters, len(own) - 1):
            start = own[:length]
            is_whole = start[-1].isalnum() and category(own[length])[0] not in "MC"
            if is_whole and not any(text.startswith(start.casefold()) for text in others):
                return start if own[length].isspace() else f"{start}."
        return own

    return {player: isolated(head(player, own)) for player, own in bare.items()}


def initial(player: str) -> str:
    """The letter in their disc. A name may begin with the marks that isolate it."""
    if initials := table().initials:
        return initials[player]
    return next((char for char in short(player) if char.isalnum()), "•").upper()[:1]


def hue(player: str) -> str:
    return table().hues.get(player, "hue")


def listed(items: Iterable[str]) -> str:
    return format_list(list(map(isolated, items)), locale=language.get())


def names(players: Iterable[str]) -> str:
    return listed(map(name, players))


def alphabetical(people: Mapping[str, str]) -> list[str]:
    """Their ids, by name. An accented letter comes with its plain one."""
    return sorted(people, key=lambda each: normalize("NFD", people[each].casefold()))
