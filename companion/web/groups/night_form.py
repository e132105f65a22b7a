"""The forms of a tournament: who came, and how every table plays."""

import re
from collections.abc import Collection
from typing import Any

from companion.groups.events import Member
from companion.groups.nights import active, as_on_roster
from companion.groups.state import Group
from companion.groups.table_draw import check_turnout
from companion.rules.limits import LONGEST_NAME, MOST_AT_NIGHT, MOST_ROUNDS, MOST_SITTINGS
from companion.rules.names import tidy
from companion.rules.refusal import Refusal
from companion.web.common import who
from companion.web.common.fields import Pick, Text, Ticks, Whole
from companion.web.start.forms import roster_choices
from companion.web.start.terms import Terms
from companion.wording.languages import _

USUAL_ROUNDS = 12


def people_fields(group: Group, came: Collection[Member] = ()) -> dict[str, Any]:
    offered = active(group) | {member: group.names[member] for member in came}
    return {
        "came": Ticks(_("Who came?"), roster_choices(offered), default=came),
        "guests": Text(_("Guests, with commas between them"), MOST_AT_NIGHT * LONGEST_NAME),
    }


def night_terms(group: Group) -> Terms:
    counts = [(str(count), str(count)) for count in range(1, MOST_SITTINGS + 1)]
    sittings = Pick(_("Sittings"), counts, "select", default=1)
    rounds = Whole(_("Rounds in a sitting"), 1, default=USUAL_ROUNDS, most=MOST_ROUNDS)
    return Terms.asked(group, {**people_fields(group), "sittings": sittings, "rounds": rounds})


def who_came(form: Any, group: Group) -> list[str]:
    if not set(form["came"].data) <= group.names.keys():
        raise Refusal("not_a_member")
    guests = list(filter(None, map(tidy, re.split("[,;]", form["guests"].data))))
    check_turnout(len(form["came"].data) + len(guests))
    as_on_roster(group, guests)
    names = as_on_roster(group, form["came"].data)
    for name, member in who.members_meant(group, guests, form["came"].data).items():
        names.append(who.name_to_seat(group, name, member, names))
    return as_on_roster(group, names)
