"""The page that starts a session, on its own or from a group's roster."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.commands.starting import Start
from companion.groups.nights import just_started
from companion.rules.table.seating import CHAIRS
from companion.store.links import Access, id_from
from companion.web.common import who
from companion.web.common.current import evenings, groups
from companion.web.common.group_routes import current_group
from companion.web.common.responses import go, page
from companion.web.common.submitting import form_page, resend_key
from companion.web.serving.security import SESSIONS, phone_id, spend
from companion.web.start.forms import seated, start_of, start_terms


def _with_members(start: Start, group: Access | None) -> Start:
    if not group:
        return start
    meant, names = who.members_meant(current_group(), start.names), list[str]()
    for name, member in meant.items():
        names.append(who.name_to_seat(current_group(), name, member, names))
    return replace(start, names=names)


def start_page(
    roster: Sequence[tuple[str, str]], group: Access | None = None
) -> ResponseReturnValue:
    """`roster` holds the names that are offered, each as typed and as shown."""
    terms = start_terms(current_group() if group else None)
    form, people = terms.form, len(seated(terms.form))
    values: dict[str, Any] = {
        "terms": terms,
        "roster": roster,
        "people": people if people > 2 else CHAIRS,
    }

    def act() -> ResponseReturnValue:
        start, phone = _with_members(start_of(terms), group).decide(), phone_id()
        key = id_from(phone, resend_key())
        twin = just_started(current_group(), start, key) if group else None
        twin = twin or evenings().just_started(start, key, phone)
        if twin and "another" not in request.form:
            return page("start/new.html", 409, form=form, twin=twin, **values)
        spend(SESSIONS)
        token = evenings().start(start, key, phone, group)
        if group:
            groups().open(group.token, phone)  # Which ties the new seats.
        return go("play.screen", token=token)

    if "book" in request.form and "game" not in request.form:  # Too long for an address.
        return page("start/new.html", form=form, **values)
    return form_page(form, act, "start/new.html", **values)
