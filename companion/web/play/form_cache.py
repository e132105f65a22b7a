"""A round's form before anything is entered. It recurs, and so is built and drawn once."""

from collections.abc import Callable, Hashable
from functools import lru_cache

from flask import request
from werkzeug.datastructures import MultiDict

from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.house import HouseRules
from companion.web.play.round_form import RoundForm
from companion.wording import say
from companion.wording.languages import language

MOST_KEPT = 256


class _Shared(RoundForm):
    """Many requests read it at once, and none may change it."""


def blank_form(context: RoundContext) -> RoundForm:
    """The round's empty form, which is the same whoever leads and whatever the score."""
    now = context.round
    asked = Round(
        contract=now.contract,
        forehand=now.seats[0],
        seats=now.seats,
        bidder=now.bidder,
        announced=now.announced,
        doubled=now.doubled,
    )
    people = tuple((say.name(each), say.short(each), say.hue(each)) for each in now.seats)
    return _built(asked, context.rules, (language.get(), request.script_root, people))


@lru_cache(maxsize=MOST_KEPT)
def _built(round_: Round, rules: HouseRules, _drawn_for: Hashable) -> RoundForm:
    return _Shared(RoundContext(round_, rules), {}, MultiDict())


def drawn_once(macro: Callable[..., str], form: RoundForm, *args: Hashable) -> str:
    """Cache a macro that reads nothing but its arguments, the language and the names."""
    return _kept(macro, form, *args) if isinstance(form, _Shared) else macro(form, *args)


@lru_cache(maxsize=2 * MOST_KEPT)
def _kept(macro: Callable[..., str], *args: Hashable) -> str:
    return macro(*args)
