"""The form for a new table: its people, and its terms."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any
from unicodedata import normalize

from wtforms import ValidationError

from companion.evening.commands.starting import Start
from companion.groups.events import Member
from companion.groups.nights import regulars
from companion.groups.state import Group
from companion.rules.limits import LONGEST_NAME, MOST_AT_TABLE
from companion.rules.names import check_new_name
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS
from companion.web.common.fields import Pick, Text, players
from companion.web.start.terms import Terms
from companion.wording import say
from companion.wording.languages import _


def roster_choices(names: Mapping[Member, str]) -> list[tuple[str, str]]:
    """The members in the order of the alphabet, with Š next to S."""
    ordered = sorted(names, key=lambda member: normalize("NFD", names[member].casefold()))
    return players(ordered, full=True)


def seated(form: Any) -> dict[int, str]:
    """The names that are filled in, by the numbers of their fields."""
    return {n: name for n in range(1, MOST_AT_TABLE + 1) if (name := form[f"name-{n}"].data)}


def _check_name(form: Any, field: Text) -> None:
    own = int(field.name.removeprefix("name-"))
    try:
        if field.data or "".join(field.raw_data or ()).strip():
            check_new_name(field.data or "", [name for n, name in seated(form).items() if n < own])
    except Refusal as refusal:
        raise ValidationError(f"{field.label.text}: {say.say_refusal(refusal)}") from None


def start_terms(group: Group | None = None) -> Terms:
    typed = dict(enumerate(regulars(group) if group else (), 1))
    labels = {n: _("Player %(number)s", number=n) for n in range(1, MOST_AT_TABLE + 1)}
    dealers = [("", _("Draw by lot")), *((str(n), labels[n]) for n in range(1, CHAIRS + 1))]
    people = {
        f"name-{n}": Text(label, 10 * LONGEST_NAME, default=typed.get(n), validators=[_check_name])
        for n, label in labels.items()
    }
    return Terms.asked(group, {**people, "dealer": Pick(_("First dealer"), dealers, "select")})


def start_of(terms: Terms) -> Start:
    names, dealer = seated(terms.form), int(terms.form["dealer"].data or 0)
    if dealer and dealer not in names:
        raise Refusal("dealer_absent", number=dealer)
    start = terms.start(list(names.values()))
    return replace(start, dealer=list(names).index(dealer) + 1 if dealer else None)
