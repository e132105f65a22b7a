"""A game's rules page, with its worked round and the way to a practice round."""

from functools import partial
from typing import Any

from flask import g, url_for
from flask.typing import ResponseReturnValue

from companion.rules.examples import NAMES, first_example, worked_round
from companion.rules.house import HouseRules
from companion.store.links import GROUP
from companion.web.common.current import groups, use_unstored
from companion.web.common.invitations import to_share
from companion.web.common.responses import page
from companion.web.rulebooks.lone_round import address_of
from companion.web.rulebooks.shelf import link_to, with_schedule
from companion.web.serving.security import phone_id
from companion.wording import say

POINTS_ONLY = "points-only"


def _practice_url(rules: HouseRules, people: int) -> str | None:
    if rules.rulebook and not link_to(rules):
        return None
    query: dict[str, Any] = address_of(rules, people) | (
        {POINTS_ONLY: 1} if say.points_only() else {}
    )
    return url_for("practice.round_", **query)


def rules_page(
    rules: HouseRules, template: str = "rulebooks/rules.html", **values: Any
) -> ResponseReturnValue:
    """Draw a game's rules. In a session, its own players play the example."""
    if "evening" not in g:
        use_unstored(NAMES, rules)
    seats = g.evening.seating.chairs if "evening" in g else tuple(NAMES)
    return page(
        template,
        rules=rules,
        usual=HouseRules(rules.game),
        worked=first_example(rules, seats),
        example_of=partial(worked_round, rules, seats),
        with_schedule=with_schedule,
        practice=_practice_url(rules, len(seats)),
        **values,
    )


def book_page(rules: HouseRules) -> ResponseReturnValue:
    link = link_to(rules)
    return rules_page(
        rules,
        "rulebooks/book.html",
        link=link and to_share(url_for("rulebooks.show", book=link)),
        groups=[(t, name) for t, role, name in groups().opened_by(phone_id()) if role == GROUP],
    )
