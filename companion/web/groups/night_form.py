"""The form of a club night: who came, and how every table plays."""

import re
from typing import Any

from companion.groups.nights import active, as_on_roster
from companion.groups.state import Group
from companion.groups.table_draw import check_turnout
from companion.rules.limits import LONGEST_NAME, MOST_AT_NIGHT
from companion.rules.names import tidy
from companion.rules.refusal import Refusal
from companion.web.common import who
from companion.web.common.fields import Text, Ticks
from companion.web.start.forms import roster_choices
from companion.web.start.terms import Terms
from companion.wording.languages import _


def night_terms(group: Group) -> Terms:
    fields = {
        "came": Ticks(_("Who came?"), roster_choices(active(group))),
        "guests": Text(_("Guests, with commas between them"), MOST_AT_NIGHT * LONGEST_NAME),
    }
    return Terms.asked(group, fields)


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
