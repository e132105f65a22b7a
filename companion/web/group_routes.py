"""Routes below a group's link."""

from typing import Any, cast

from flask import Blueprint, g
from flask.typing import ResponseReturnValue

from companion.groups.commands.base import GroupCommand
from companion.groups.state import Group
from companion.store.links import Access
from companion.web.answers import go
from companion.web.current import access, groups
from companion.web.links import linked_blueprint
from companion.web.serving.security import phone_id
from companion.web.submitting import resend_key, seen
from companion.wording.basics import speak_of


def _open_group(token: str) -> Access:
    link, g.group = groups().open(token, phone_id())
    speak_of(current_group().names)
    return link


def group_blueprint(name: str) -> Blueprint:
    return linked_blueprint(name, "/g", _open_group)


def current_group() -> Group:
    return cast(Group, g.group)


def group_done(
    command: GroupCommand, endpoint: str = "groups.show", notice: str | None = None, **values: Any
) -> ResponseReturnValue:
    groups().run(access(), resend_key(), command, seen())
    return go(endpoint, notice, **values)
