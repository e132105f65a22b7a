"""What games, sessions and contracts are called."""

from collections.abc import Collection, Mapping

from companion.evening.reports.outline import Outline
from companion.evening.state import Evening
from companion.groups.standings import League
from companion.rules.house import BUILT_IN_GAMES, CUSTOM, HUNGARIAN, SLOVAK, HouseRules
from companion.rules.names import isolated, looks
from companion.rules.rulebook.book import Rulebook
from companion.wording import N_
from companion.wording.languages import _
from companion.wording.rules.built_in import WORDS
from companion.wording.subject import subject

_GAMES: Mapping[str, str] = {
    CUSTOM: N_("Our own Lórum"),
    SLOVAK: N_("Slovak Lórum"),
    HUNGARIAN: N_("Hungarian Lórum"),
}
# The English names in the books that come with the app, by the name of their book.
_SHIPPED: Mapping[str, Collection[str]] = {
    N_("Lóra to 100"): (),
    N_("Czech Lóra"): (),
    N_("Nine games"): (
        N_("Hearts"), N_("Tricks"), N_("Obers"), N_("First and last"), N_("Kings"),
        N_("Fifth trick"), N_("King of hearts"), N_("Exam"),
    ),
}  # fmt: skip


def _book_name(name: str) -> str:
    return _(name) if name in _SHIPPED else name


def title_in(book: Rulebook | None, key: str) -> str:
    own = book.contracts[key].name if book and key in book.contracts else ""
    if book and own in _SHIPPED.get(book.name, ()):
        return _(own)
    return isolated(own) or (_(WORDS[key].title) if key in WORDS else key)


def game_labels(names: Mapping[str, str]) -> dict[str, str]:
    """Labels for the built-in games and these. A name that comes again gets a number."""
    labels = {str(key): _(_GAMES[key]) for key in BUILT_IN_GAMES}
    taken = set(map(looks, labels.values()))
    for key, own in names.items():
        label = stem = _book_name(own) or _(_GAMES[CUSTOM])
        number = 1
        while looks(label) in taken:
            number += 1
            label = f"{stem} ({number})"
        taken.add(looks(label))
        labels[key] = isolated(label)
    return labels


def game(key: str) -> str:
    return subject().games.get(key) or _(_GAMES.get(key, _GAMES[CUSTOM]))


def league(which: League) -> str:
    return game(which.game)


def game_of(rules: HouseRules) -> str:
    return isolated(_book_name(rules.book.name)) or game(rules.game)


def contract_title(key: str) -> str:
    """A contract's name. One taken out of a table's book keeps the name that it last had."""
    book, had = subject().book, subject().rules_that_had
    if book and key not in book.contracts and had and (former := had(key)):
        book = former.book
    return title_in(book, key)


def title(evening: Evening | Outline) -> str:
    return isolated(evening.title) or game_of(evening.rules)
