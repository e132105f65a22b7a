"""The games that a phone is offered: built in, shipped, its own, or brought by a link."""

import json
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

from flask import request

from companion.evening.reports.outline import Outline
from companion.groups.state import Group
from companion.rules.games import game_key
from companion.rules.house import BUILT_IN_GAMES, CUSTOM, HouseRules, own_rules
from companion.rules.rulebook.shipped import SHIPPED
from companion.rules.table.schedule import Schedule
from companion.store import shelves
from companion.web.common.current import evenings
from companion.web.rulebooks.packing import fits_a_link, pack, unpack
from companion.web.serving.security import phone_id
from companion.wording import say

_SHIPPED = [own_rules(each).rulebook for each in SHIPPED.values()]


class Offer(NamedTuple):
    rules: HouseRules  # The usual ones.
    label: str

    @property
    def packed(self) -> str:
        return packed(self.rules)


def with_schedule(rules: HouseRules, schedule: Schedule | None) -> HouseRules:
    """A table's own book, with the order and length that it is played in."""
    book, description = rules.book, rules.description
    if not (description and schedule) or (book.order, book.series) == (
        schedule.order,
        schedule.series,
    ):
        return rules
    return rules.with_rulebook(description | {"order": schedule.order, "series": schedule.series})


def _as_played(evenings: Iterable[Outline]) -> list[str]:
    own = (each for each in evenings if each.rules.rulebook)
    return [with_schedule(each.rules, each.start.schedule).rulebook for each in own]


@lru_cache(maxsize=128)
def packed(rules: HouseRules) -> str:
    return pack(rules.description or {})


def link_to(rules: HouseRules) -> str | None:
    return packed(rules) if fits_a_link(packed(rules)) else None


def book_asked() -> HouseRules | None:
    """The rulebook in the address, or in a form if it is too long for one."""
    text = request.values.get("book")
    return own_rules(unpack(text)) if text else None


def offer_key(rules: HouseRules) -> str:
    """The key of a book on offer. Unlike a league's, it differs by name and order too."""
    if not rules.rulebook:
        return rules.game
    facts = json.dumps([game_key(rules), rules.book.name, list(rules.book.contracts)])
    return f"book-{sha256(facts.encode()).hexdigest()[:12]}"


def _by_key(rulebooks: Iterable[str]) -> dict[str, HouseRules]:
    every = (HouseRules(CUSTOM, rulebook=each) for each in rulebooks if each)
    return {offer_key(rules): rules for rules in every}


def offers(group: Group | None = None, asked: HouseRules | None = None) -> dict[str, Offer]:
    """The games on offer. A group's own come first, and so are numbered as in its standings."""
    played = shelves.kept_by(evenings().engine, phone_id())
    played += _as_played(each for *_, each in reversed(evenings().opened_by(phone_id())))
    own = [*group.rulebooks.values()] if group else []
    own += _as_played(group.evenings.values()) if group else []
    books = {**_by_key(own), **_by_key([*_SHIPPED, *played]), **_by_key(own)}
    books |= _by_key([asked.rulebook] if asked else [])
    labels = say.game_labels({key: rules.book.name for key, rules in books.items()})
    games = {str(game): HouseRules(game) for game in BUILT_IN_GAMES} | books
    return {key: Offer(rules, labels[key]) for key, rules in games.items()}
