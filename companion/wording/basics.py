"""Names, numbers, cards, money and refusals."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from unicodedata import category, normalize

from babel import Locale
from babel.dates import format_date
from babel.lists import format_list
from babel.numbers import format_currency, format_decimal

from companion.evening import room
from companion.evening.cash import cash_rate
from companion.evening.outline import Outline
from companion.evening.state import Evening
from companion.groups.standings import League
from companion.rules.accounts.money import Unit
from companion.rules.accounts.settlement import POT, Account
from companion.rules.cards import DECK, PASS, Card, rank, suit
from companion.rules.contracts.counting import Counting
from companion.rules.house import BUILT_IN_GAMES, CUSTOM, HUNGARIAN, SLOVAK, HouseRules
from companion.rules.names import isolated, looks
from companion.rules.refusal import Refusal
from companion.rules.rulebook.book import Rulebook
from companion.rules.table.seating import Seating
from companion.wording import N_
from companion.wording.built_in import WORDS
from companion.wording.keys import without_keys
from companion.wording.languages import _, language, ngettext
from companion.wording.refusals import SENTENCES

HUES = 8
SHORT_NAME = 10
NUMERALS = {"7": "VII", "8": "VIII", "9": "IX", "X": "X"}

_SUITS = {"H": N_("Hearts"), "L": N_("Leaves"), "A": N_("Acorns"), "B": N_("Bells")}
_OF_SUIT = {
    "H": N_("%(rank)s of hearts"),
    "L": N_("%(rank)s of leaves"),
    "A": N_("%(rank)s of acorns"),
    "B": N_("%(rank)s of bells"),
}
_COURTS = {"U": N_("Unter"), "O": N_("Ober"), "K": N_("King"), "A": N_("Ace")}
_GAMES: Mapping[str, str] = {
    CUSTOM: N_("Our own Lórum"),
    SLOVAK: N_("Slovak Lórum"),
    HUNGARIAN: N_("Hungarian Lórum"),
}


@dataclass(frozen=True)
class _People:
    names: Mapping[str, str]
    short: Mapping[str, str]
    hues: Mapping[str, str]
    scores_points: bool = False
    seating: Seating | None = None
    book: Rulebook | None = None
    points_only: bool = False
    rules_that_had: Callable[[str], HouseRules | None] | None = None
    marks: Mapping[str, str] | None = None


_NOBODY = _People({}, {}, {})
_people: ContextVar[_People] = ContextVar("table", default=_NOBODY)
_own_games: ContextVar[Mapping[str, str]] = ContextVar("games")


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
    _people.set(_People(full, brief, hues, scores, seating, book, points_only, rules_that_had))


@contextmanager
def in_place_of(seats: Mapping[str, str], blank: Callable[[str], str]) -> Iterator[None]:
    """Speak of seats whose players aren't known yet, with a blank for each word about them."""

    def blanks(word: str) -> dict[str, str]:
        return {player: blank(f"{word} {seat}") for player, seat in seats.items()}

    names, brief, hues, marks = map(blanks, ("name", "short", "hue", "mark"))
    token = _people.set(replace(_people.get(), names=names, short=brief, hues=hues, marks=marks))
    try:
        yield
    finally:
        _people.reset(token)


def points_only() -> bool:
    """Whether this request speaks of a table that plays for nothing."""
    return _people.get().points_only


def pot() -> str:
    return _("Kassza") if _people.get().scores_points else _("Pot")


def name(account: Account) -> str:
    """To be shown. A form's value, a file or an event takes the name from the session itself."""
    return pot() if account == POT else _people.get().names.get(account) or _stranger(account)


def _stranger(account: Account) -> str:
    """A record being read has names where a session has ids."""
    is_id = _people.get().seating and account.isascii() and account.isalnum()
    return _("Someone") if is_id else isolated(account)


def why_not_offered(choice: str) -> str:
    """For a form that was drawn before the table changed."""
    seating = _people.get().seating
    if not seating or choice not in _people.get().names:
        return _("that is not one of the choices. Choose again.")
    if choice in seating.bench:
        return _("%(name)s sits out now. Choose again.", name=name(choice))
    if choice not in seating.chairs:
        return _("%(name)s has left the table. Choose again.", name=name(choice))
    return _("%(name)s is not one of the choices. Choose again.", name=name(choice))


def short(account: Account) -> str:
    return _people.get().short.get(account) or name(account)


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


def mark(player: str) -> str:
    """The letter in their disc. A name may begin with the marks that isolate it."""
    if marks := _people.get().marks:
        return marks[player]
    return next((char for char in short(player) if char.isalnum()), "•").upper()[:1]


def hue(player: str) -> str:
    return _people.get().hues.get(player, "hue")


def listed(items: Iterable[str]) -> str:
    return format_list(list(map(isolated, items)), locale=language.get())


def names(players: Iterable[str]) -> str:
    return listed(map(name, players))


def alphabetical(people: Mapping[str, str]) -> list[str]:
    """Their ids. An accented letter comes with its plain one."""
    return sorted(people, key=lambda each: normalize("NFD", people[each].casefold()))


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def score(value: int) -> str:
    """Chips carry a sign and penalty points don't."""
    return number(value) if _people.get().scores_points else signed(value)


def chips(count: int, sign: bool = False) -> str:
    shown = signed(count) if sign else number(count)
    return ngettext("%(count)s chip", "%(count)s chips", count, count=shown)


def points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count, count=number(count))


def average(value: Fraction, sign: bool = False) -> str:
    rounded = round(value, 2)
    text = format_decimal(float(abs(rounded)), "0.00", locale=language.get())
    return ("−" if rounded < 0 else "+" if sign and rounded else "") + text


def per_round(value: Fraction) -> str:
    return _("%(points)s a round", points=average(value))


def money(value: Decimal, currency: str) -> str:
    """Crowns and forints are paid in whole coins, so they get no `.00`."""
    locale = Locale.parse(language.get())
    pattern = locale.currency_formats["standard"].pattern
    if value == value.to_integral_value() and not cash_rate(currency, value).digits:
        return format_currency(value, currency, pattern.replace(".00", ""), locale, False)
    return format_currency(value, currency, locale=locale, decimal_quantization=False)


def typed(value: Decimal) -> str:
    """A number for a form. With three decimals it would read as thousands when it comes back."""
    text = format(value, "f")
    return text + "0" if text[-4:-3] == "." else text


def rounds(count: int) -> str:
    return ngettext("%(num)s round", "%(num)s rounds", count)


def amount(coins: int, unit: Unit) -> str:
    return money(unit.from_coins(coins), unit.currency) if unit.currency else chips(coins)


def speak_of_games(names: Mapping[str, str]) -> None:
    """Say which group's rulebooks the rest of this request speaks of."""
    _own_games.set(game_labels(names) if names else {})


def game_labels(names: Mapping[str, str]) -> dict[str, str]:
    """For the built-in games and these. A name that comes again gets a number."""
    labels = {str(key): _(_GAMES[key]) for key in BUILT_IN_GAMES}
    taken = set(map(looks, labels.values()))
    for key, own in names.items():
        label = stem = own or _(_GAMES[CUSTOM])
        number = 1
        while looks(label) in taken:
            number += 1
            label = f"{stem} ({number})"
        taken.add(looks(label))
        labels[key] = isolated(label)
    return labels


def game(key: str) -> str:
    return _own_games.get({}).get(key) or _(_GAMES.get(key, _GAMES[CUSTOM]))


def day(on: date) -> str:
    return format_date(on, locale=language.get())


def league(which: League) -> str:
    return game(which.game)


def game_of(rules: HouseRules) -> str:
    return isolated(rules.book.name) or game(rules.game)


def contract_title(key: str) -> str:
    """A contract that has been taken out of a table's book keeps the name that it last had."""
    book, had = _people.get().book, _people.get().rules_that_had
    if book and key not in book.contracts and had and (former := had(key)):
        book = former.book
    own = book.contracts[key].name if book and key in book.contracts else ""
    return isolated(own) or (_(WORDS[key].title) if key in WORDS else key)


def title(evening: Evening | Outline) -> str:
    return isolated(evening.title) or game_of(evening.rules)


def room_left(evening: Evening) -> str:
    """A warning, or nothing while there is plenty."""
    fullness = room.fullness(evening)
    if fullness >= 1 and evening.points_only:
        return _("This session is full. Close it and start a new one.")
    if fullness >= 1:
        return _("This session is full. Close it, settle up and start a new one.")
    if fullness >= room.NEARLY_FULL:
        return _("This session is nearly full. Close it soon and start a new one.")
    return ""


def suit_name(key: str) -> str:
    return _(_SUITS[key])


def card_name(card: Card) -> str:
    if card not in DECK:
        return _("Pass") if card == PASS else card
    return _(_OF_SUIT[suit(card)], rank=NUMERALS.get(rank(card)) or _(_COURTS[rank(card)]))


def card_index(card: Card) -> str:
    """A card's rank in short: its numeral, or the initial of its figure."""
    if rank(card) in NUMERALS:
        return NUMERALS[rank(card)]
    # NOTE: Four letters, for Unter, Ober, King and Ace, printed on the cards.
    return _("UOKA")["UOKA".index(rank(card))]


_OF_FILES = ("in_round", "in_contract", "in_rulebook")


def _own_label(key: str) -> str | None:
    """For the key of a count in the table's own book: its name, or else its contract's."""
    book = _people.get().book
    for contract in book.contracts.values() if book else ():
        own = (
            contract.clauses if isinstance(contract, Counting) and not contract.is_built_in else ()
        )
        if clause := next((each for each in own if each.key == key), None):
            return isolated(clause.name or contract.name)
    return None


def say_refusal(refusal: Refusal, of_file: bool = False) -> str:
    """Only what is wrong with a round of a file is said with the file's keys."""
    refusal = refusal if of_file else without_keys(refusal, _own_label)

    def worded(key: str, value: object) -> object:
        if isinstance(value, Refusal):
            return say_refusal(value, of_file or refusal.code in _OF_FILES)
        if key == "cards" and isinstance(value, tuple):
            return listed(map(card_name, value))
        word = {"player": name, "other": name, "card": card_name, "contract": contract_title}
        if key in word:
            return word[key](str(value))
        return isolated(value) if key in ("name", "key") and isinstance(value, str) else value

    return _(
        SENTENCES[refusal.code],
        **{key: worded(key, value) for key, value in refusal.details.items()},
    )
