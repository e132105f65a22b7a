"""Past evenings, in words."""

import datetime
from collections.abc import Iterable, Mapping

from babel.dates import format_date

from companion.groups.commands.past import Entered
from companion.groups.events import Member
from companion.rules.house import SLOVAK
from companion.rules.names import isolated
from companion.wording.basics import number, signed
from companion.wording.languages import _, language


def day(date: datetime.date) -> str:
    """With the month's name, so that a day taken for a month would show."""
    return format_date(date, "long", locale=language.get())


def result(game: str, value: int) -> str:
    return signed(value) if game == SLOVAK else number(value)


def results(entered: Entered) -> str:
    said = (f"{isolated(name)}\xa0{result(entered.game, n)}" for name, n in entered.results)
    return " · ".join(said)


def evening(entered: Entered) -> str:
    return f"{day(entered.date)}: {results(entered)}"


def ranked(game: str, of: Mapping[Member, int]) -> list[tuple[int, Member, str]]:
    order = sorted(of.values(), reverse=game == SLOVAK)
    places = [(order.index(value) + 1, member, result(game, value)) for member, value in of.items()]
    return sorted(places, key=lambda place: place[0])


def imbalance(game: str, values: Iterable[int]) -> str:
    total = sum(values) if game == SLOVAK else 0
    return _("The chips add up to %(total)s, not to 0.", total=signed(total)) if total else ""
