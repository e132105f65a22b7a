"""The names of those at the table, in full and shortened, and their colours."""

from collections.abc import Iterable, Mapping
from unicodedata import category, normalize

from babel.lists import format_list

from companion.rules.accounts.settlement import POT, Account
from companion.rules.names import isolated
from companion.wording.languages import _, language
from companion.wording.subject import subject


def points_only() -> bool:
    """Whether this request speaks of a table that plays for nothing."""
    return subject().points_only


def pot() -> str:
    return _("Kassza") if subject().scores_points else _("Pot")


def name(account: Account) -> str:
    """A name to be shown. A form's value, a file or an event takes it from the session itself."""
    return pot() if account == POT else subject().names.get(account) or _stranger(account)


def _stranger(account: Account) -> str:
    """What to call someone unknown. A record being read has names where a session has ids."""
    is_id = subject().seating and account.isascii() and account.isalnum()
    return _("Someone") if is_id else isolated(account)


def why_not_offered(choice: str) -> str:
    """Why a choice is refused, on a form that was drawn before the table changed."""
    seating = subject().seating
    if not seating or choice not in subject().names:
        return _("that is not one of the choices. Choose again.")
    if choice in seating.bench:
        return _("%(name)s sits out now. Choose again.", name=name(choice))
    if choice not in seating.chairs:
        return _("%(name)s has left the table. Choose again.", name=name(choice))
    return _("%(name)s is not one of the choices. Choose again.", name=name(choice))


def short(account: Account) -> str:
    return subject().short.get(account) or name(account)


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
    """The letter in their disc."""
    return (
        subject().initials.get(player) or next(filter(str.isalnum, name(player)), "•").upper()[:1]
    )


def hue(player: str) -> str:
    return subject().hues.get(player, "hue")


def listed(items: Iterable[str]) -> str:
    return format_list(list(map(isolated, items)), locale=language.get())


def names(players: Iterable[str]) -> str:
    return listed(map(name, players))


def alphabetical(people: Mapping[str, str]) -> list[str]:
    """Their ids, by name. An accented letter comes with its plain one."""
    return sorted(people, key=lambda each: normalize("NFD", people[each].casefold()))
