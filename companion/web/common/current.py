"""What this request is about: its stores, its link and its session."""

from collections.abc import Mapping
from typing import cast

from flask import (
    current_app,
    g,
)

from companion.evening.state import Evening
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from companion.store.links import Access
from companion.wording.people import speak_of


def evenings() -> Evenings:
    return cast(Evenings, current_app.extensions["evenings"])


def groups() -> Groups:
    return cast(Groups, current_app.extensions["groups"])


def access() -> Access:
    return cast(Access, g.access)


def current() -> Evening:
    return cast(Evening, g.evening)


def use(evening: Evening, others: Mapping[str, str] | None = None) -> None:
    """`others` are people from outside the session whom its pages must name."""
    g.evening = evening
    names = evening.names | evening.ever_named | evening.names
    speak_of(
        names, evening.rules, evening.seating, others, evening.points_only, evening.rules_that_had
    )
