"""Routes below a group's link."""

import re
from typing import Any, cast

from flask import Blueprint, abort, g, request
from flask.typing import ResponseReturnValue

from companion.groups.commands.base import GroupCommand
from companion.groups.events import Member, SeasonSet
from companion.groups.standings import calendar_year
from companion.groups.state import Group
from companion.store.links import Access
from companion.web.common.current import access, groups, use_group
from companion.web.common.links import linked_blueprint
from companion.web.common.news import group_stamp, stamps_of
from companion.web.common.responses import go
from companion.web.common.submitting import resend_key, seen
from companion.web.serving.security import phone_id


def _open_group(token: str) -> Access:
    stamps = stamps_of(token, with_group=True)  # First, so that the page is never the older.
    link, group = groups().open(token, phone_id())
    g.stamp = group_stamp(stamps)
    use_group(group)
    return link


def group_blueprint(name: str) -> Blueprint:
    return linked_blueprint(name, "/g", _open_group)


def current_group() -> Group:
    return cast(Group, g.group)


def member_asked(key: str = "who") -> Member:
    """The member in the address. Someone merged away leads to whom they are now."""
    group, member = current_group(), request.args.get(key, "")
    if member not in group.roster.people or group.roster.resolved(member) not in group.names:
        abort(404)
    return group.roster.resolved(member)


def season_asked() -> SeasonSet | None:
    """The season in the address, if it is one of the group's or a year."""
    key = request.args.get("year", "")
    is_year = re.fullmatch("[12][0-9]{3}", key)
    return current_group().seasons.get(key) or (calendar_year(int(key)) if is_year else None)


def open_from_session() -> ResponseReturnValue | None:
    """Make a request below a session's scoring link one about its group."""
    g.stamp = group_stamp(stamps_of(access().token, with_group=True))
    group = groups().of_session(access())
    if not group or groups().is_deleted(access().group_id or ""):
        return go("summary.show")
    use_group(group)
    return None


def group_done(
    command: GroupCommand, endpoint: str = "groups.show", notice: str | None = None, **values: Any
) -> ResponseReturnValue:
    groups().run(access(), resend_key(), command, seen())
    return go(endpoint, notice, **values)
