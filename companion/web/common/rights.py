"""Which links may use which route. One that has not said so is closed to all.

Watching reads a session. Scoring also changes it, and reads its group's standings and tab. A
group's read-only link reads the group, and its own link does everything in it.
"""

from collections.abc import Callable, Container
from typing import Any, TypeVar

from flask import Flask, abort, current_app, request

ANYONE = "anyone"  # For a route below no link.

_View = TypeVar("_View", bound=Callable[..., Any])
_roles: dict[Callable[..., Any], tuple[str, ...]] = {}


def allow(*roles: str) -> Callable[[_View], _View]:
    def noted(view: _View) -> _View:
        _roles[view] = roles
        return view

    return noted


def allowed() -> Container[str]:
    """The roles that this request's route allows."""
    return _roles.get(current_app.view_functions[request.endpoint or ""], ())


def check(role: str) -> None:
    if role not in allowed():
        abort(403)


def install(app: Flask) -> None:
    @app.before_request
    def close_unless_allowed() -> None:
        if not request.url_rule:
            return
        if "token" not in request.url_rule.arguments:
            check(ANYONE)
        elif not allowed():  # Its link's role is checked once the link is opened.
            abort(403)
