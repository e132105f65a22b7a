"""Past evenings and imported sheets, in words."""

import datetime
from collections.abc import Iterable, Mapping

from babel.dates import format_date

from companion.groups.commands.past import TypedEvening
from companion.groups.events import Member
from companion.record.sheets.findings import LeftOut
from companion.rules.house import SLOVAK
from companion.rules.names import isolated
from companion.wording import N_, say
from companion.wording.amounts import number, signed
from companion.wording.languages import _, language

_PARTS = {
    "row": N_("Row %(place)s"),
    "column": N_("Column %(place)s"),
    "worksheet": N_("Worksheet %(place)s"),
}
_REASONS = {
    "above": N_("above the header"),
    "balanced_without": N_("every evening adds up to 0 without it"),
    "chosen": N_("as you chose"),
    "future": N_("still to come"),
    "copy": N_("an earlier worksheet has it too"),
    "hidden": N_("hidden"),
    "no_date": N_("no date"),
    "no_name": N_("no name"),
    "no_results": N_("no results"),
    "not_results": N_("not a player's results"),
    "totals": N_("totals"),
}
_OPTIONS = {
    "leave_out": N_("No, leave out"),
    "keep": N_("Yes, count it"),
    "same_date": N_("Yes, the date above"),
}
ROLES = {
    "date": N_("Date"),
    "name": N_("Player's name"),
    "result": N_("Result"),
    "player": N_("One player's results"),
    "table": N_("Which table"),
    "game": N_("Game"),
    "note": N_("Note"),
    "ignore": N_("Ignore"),
}
_WARNINGS = {
    "alone": N_("Only one player has a result."),
    "other_results": N_("The group has other results of these players on this date."),
    "twin": N_("An earlier row is the same. Both will count."),
}


def day(date: datetime.date) -> str:
    """A date with the month's name, so that a day taken for a month would show."""
    return format_date(date, "long", locale=language.get())


def result(game: str, value: int) -> str:
    return signed(value) if game == SLOVAK else number(value)


def results(entered: TypedEvening) -> str:
    said = (f"{isolated(name)}\xa0{result(entered.game, n)}" for name, n in entered.results)
    return " · ".join(said)


def evening(entered: TypedEvening) -> str:
    return f"{day(entered.date)}: {results(entered)}"


def ranked(game: str, of: Mapping[Member, int]) -> list[tuple[int, Member, str]]:
    order = sorted(of.values(), reverse=game == SLOVAK)
    places = [(order.index(value) + 1, member, result(game, value)) for member, value in of.items()]
    return sorted(places, key=lambda place: place[0])


def imbalance(game: str, values: Iterable[int]) -> str:
    total = sum(values) if game == SLOVAK else 0
    return _("The chips add up to %(total)s, not to 0.", total=signed(total)) if total else ""


def row(place: str) -> str:
    return _(_PARTS["row"], place=place)


def left_out(part: LeftOut) -> str:
    return f"{_(_PARTS[part.what], place=part.place)}: {_(_REASONS[part.why])}"


def warning(code: str, of: TypedEvening) -> str:
    if code == "unbalanced":
        return imbalance(of.game, (value for _name, value in of.results))
    return _(_WARNINGS[code])


def option(key: str, shown: datetime.date | str | None) -> str:
    if shown is None:
        return _(_OPTIONS[key]) if key in _OPTIONS else say.game(key)
    return isolated(shown) if isinstance(shown, str) else day(shown)


def imported(count: int) -> str:
    if not count:
        return _("Nothing new: the group has all of these evenings.")
    return _("Evenings imported: %(count)s.", count=count)


def game(of: TypedEvening) -> str:
    return isolated(of.game_name) or say.game(of.game)
