"""What this request is about: its stores, its link, and its session or group.

This module alone tells the wording whom it speaks of.
"""

from collections.abc import Mapping
from typing import cast

from flask import Flask, current_app, g

from companion.evening.state import Evening
from companion.groups.state import Group
from companion.rules.house import HouseRules
from companion.store.deleting import Deleting
from companion.store.evenings import Evenings
from companion.store.groups import Groups
from companion.store.links import Access
from companion.store.payments import Payments
from companion.wording.evening.titles import game_labels
from companion.wording.speaking import speak_of
from companion.wording.subject import Subject, subject


def evenings() -> Evenings:
    return cast(Evenings, current_app.extensions["evenings"])


def groups() -> Groups:
    return cast(Groups, current_app.extensions["groups"])


def payments() -> Payments:
    return Payments(evenings(), groups())


def deleting() -> Deleting:
    return cast(Deleting, current_app.extensions["deleting"])


def access() -> Access:
    return cast(Access, g.access)


def current() -> Evening:
    return cast(Evening, g.evening)


def use(evening: Evening) -> None:
    g.evening = evening
    speak_of(Subject.of_session(evening))


def use_group(group: Group) -> None:
    g.group = group
    g.pop("evening", None)
    speak_of(Subject(group.names, games=game_labels(group.game_names) if group.game_names else {}))


def use_unstored(
    names: Mapping[str, str], rules: HouseRules | None = None, points_only: bool = False
) -> None:
    """Make the request about a table with no session of its own: an example or a lone round."""
    speak_of(Subject(names, rules, points_only=points_only, games=subject().games))


def install(app: Flask) -> None:
    # A thread serves one request after another, and must not word one with another's names.
    app.before_request(lambda: speak_of(Subject({})))
