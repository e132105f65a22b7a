"""What a table agrees on before it deals: the game, its length, the stake and the house rules."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from operator import attrgetter
from typing import Any

from flask import request

from companion.evening.cash import cash_rate
from companion.evening.commands.starting import Start
from companion.evening.reports.outline import Outline
from companion.groups.state import Group
from companion.rules.accounts.money import Rate
from companion.rules.contracts.hungarian import OPTIONAL
from companion.rules.games import game_key
from companion.rules.house import OPTIONS, SLOVAK, HouseRules
from companion.rules.limits import LONGEST_TITLE
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import LISTS, Schedule
from companion.rules.table.seating import CHAIRS
from companion.web.common.current import evenings
from companion.web.common.fields import Date, Pick, Text, Whole, form_of, require
from companion.web.common.responses import sent
from companion.web.common.today import today
from companion.web.money.rate_fields import points_only_field, rate_fields, rate_of, usual_coins
from companion.web.rulebooks.shelf import Offer, book_asked, offer_key, offers
from companion.web.serving.security import phone_id
from companion.web.table.house_rules_form import house_fields, rules_for
from companion.wording import say
from companion.wording.languages import _, language
from companion.wording.rules import contracts, house

OTHER, SHORT, FULL = "other", "short", "full"
DRAWN_FOR = "drawn-for"  # The game that the rest of the form was asking about.
_BY_GAME = ("order", "length", "series", "limit")


def _usual_game(games: dict[str, Offer], group: Group | None, like: Outline | None) -> str:
    """The game that the address asks for, or else the one that the group played last."""
    past = max(group.past.values() if group else (), key=attrgetter("date"), default=None)
    known = {game_key(x.rules): key for key, x in reversed(games.items())} | {x: x for x in games}
    asked = book_asked()
    wanted = (
        known.get(request.args.get("game", "")),
        offer_key(asked) if asked else None,
        offer_key(like.rules) if like else None,
        known.get(past.game) if past else None,
    )
    return next(filter(None, wanted), SLOVAK)


def _usual_currency(like: Outline | None) -> str:
    played = [like, *(each for *_link, each in evenings().opened_by(phone_id()))]
    used = (each.rate.currency for each in played if each and each.rate)
    return next(used, "HUF" if language.get() == "hu" else "EUR")


def _stake_fields(rate: Rate | None, currency: str) -> dict[str, Any]:
    coins = {f"{currency} {x}": x for x in usual_coins(currency)}
    choices = [(key, say.money(coin, currency)) for key, coin in coins.items()]
    usual = next((key for key, x in coins.items() if rate and x == rate.chip), OTHER)
    return {
        "stake": Pick(
            _("What is a chip worth?"),
            [("", _("Nothing")), *choices, (OTHER, _("Other"))],
            default=usual if rate else "",
        ),
        **rate_fields(rate if usual == OTHER else None, currency),
    }


def _schedule_fields(rules: HouseRules, schedule: Schedule) -> dict[str, Any]:
    orders = [(key, _(text)) for key, text in house.ORDERS.items()]
    lengths = [FULL, OTHER] if rules.book.limit else [SHORT, FULL, OTHER]
    length = {None: FULL, 1: lengths[0] if SHORT in lengths else OTHER}.get(schedule.series, OTHER)
    fields = {
        "length": Pick(
            _("How long?"), [(x, x) for x in lengths], default=OTHER if schedule.limit else length
        ),
        "order": Pick(_("Order"), orders, "select", default=schedule.order),
        "series": Whole(_("Series, if not one for each player"), 1, default=schedule.series),
    }
    if not rules.book.limit:
        fields["limit"] = Whole(_("Or play until a total is above"), 1, default=schedule.limit)
    if rules.rulebook:
        return fields
    known = next((key for key, between in LISTS.items() if between == schedule.between), "own")
    lists = [(key, _(text)) for key, text in house.LISTS.items()]
    optional = [("", "–"), *((key, contracts.title(key)) for key in OPTIONAL)]
    fields["list"] = Pick(_("Contracts"), lists, "select", default=known)
    for index in range(len(OPTIONAL)):
        label, own = _("Contract %(number)s", number=index + 4), dict(enumerate(schedule.between))
        fields[f"own-{index}"] = Pick(label, optional, "select", default=own.get(index))
    return fields


def _between(form: Any) -> tuple[str, ...]:
    if "list" not in form:
        return Schedule().between
    own = (form[f"own-{index}"].data for index in range(len(OPTIONAL)))
    return LISTS.get(form["list"].data, tuple(key for key in own if key in OPTIONAL))


@dataclass
class Terms:
    """A form that asks only about the game that is chosen in it."""

    games: Mapping[str, Offer]
    rules: HouseRules  # That game's usual ones.
    form: Any

    @classmethod
    def asked(cls, group: Group | None, people: Mapping[str, Any]) -> "Terms":
        """With the fields for the `people`. A group is offered what it played last."""
        like = next(reversed(list(group.evenings.values())), None) if group else None
        games, data = offers(group, book_asked()), sent().copy()
        usual = _usual_game(games, group, like)
        key = data["game"] if data.get("game") in games else usual
        rules, staked = games[key].rules, like if like and not like.points_only else None
        for name in _BY_GAME if data.get(DRAWN_FOR, key) != key else ():
            data.poplist(name)
        for name in ("chip_value", "currency") if data.get("stake", OTHER) != OTHER else ():
            data.poplist(name)
        stack = staked and staked.start.stack
        fields = {
            **people,
            "game": Pick(_("Game"), [(k, each.label) for k, each in games.items()], default=usual),
            "date": Date(_("Date of play, if not today")),
            "title": Text(_("Title"), LONGEST_TITLE),
            "stack": Whole(_("Chips that each player starts with"), 1, default=stack),
            **_stake_fields(staked.rate if staked else None, _usual_currency(staked)),
        }
        played: Sequence[str] = tuple(rules.book.contracts)
        if rules.book.scores_points:
            last = like.start.schedule if like and offer_key(like.rules) == key else None
            schedule = last or Schedule(order=rules.book.order, series=rules.book.series)
            fields |= _schedule_fields(rules, schedule)
            fields["play_for"] = points_only_field(not (staked and staked.rules.book.scores_points))
            played = Schedule(_between(form_of(fields, data))).contracts(rules)
        # Every points game has the house rules of the Hungarian one.
        base = like.rules if like and OPTIONS[like.game] == OPTIONS[rules.game] else rules
        fields |= house_fields(base, rules.spelt_out().keys() - rules.bearing_on(played).keys())
        return cls(games, rules, form_of(fields, data))

    @property
    def contracts(self) -> Sequence[str]:
        if self.rules.book.has_bidding:
            return tuple(self.rules.book.contracts)
        return Schedule(_between(self.form)).contracts(self.rules)

    def length_labels(self, people: int) -> dict[str, str]:
        each, limit = len(self.contracts), self.rules.book.limit
        full = _("Full: %(count)s", count=each * min(people, CHAIRS))
        return {
            SHORT: _("Short: %(count)s", count=each),
            FULL: _("Up to %(limit)s points", limit=limit.points) if limit else full,
            OTHER: _("Other"),
        }

    def _schedule(self) -> Schedule | None:
        form = self.form
        if "length" not in form:
            return None
        schedule = Schedule(_between(form), form["order"].data)
        if form["length"].data != OTHER:
            return replace(schedule, series=1 if form["length"].data == SHORT else None)
        limit = form["limit"].number if "limit" in form else None
        return replace(schedule, series=form["series"].number, limit=limit)

    def _rate(self) -> Rate | None:
        stake = self.form["stake"].data
        if stake == OTHER:
            return rate_of(self.form)
        currency, _space, coin = stake.partition(" ")
        return cash_rate(currency, Decimal(coin)) if stake else None

    def start(self, names: Sequence[str]) -> Start:
        """What the form gives for these people, once it is valid."""
        form = self.form
        return Start(
            names=names,
            rules=rules_for(form, self.rules, len(names)),
            schedule=self._schedule(),
            stack=form["stack"].number,
            rate=self._rate(),
            points_only=form.data.get("play_for") == "points",
            title=form["title"].data,
            day=form["date"].value or today(),
        )

    def said_back(self, people: int) -> str:
        """What the stake comes to in a round. Nothing while the form has a fault."""
        with suppress(Refusal):
            require(self.form)
            start = self.start("ABCD"[: max(people, 3)]).decide()
            if start.points_only:
                return _("Points only: nobody pays anything.")
            rules = rules_for(self.form, self.rules, len(start.people))
            return house.stake_in_a_round(rules, start.rate, len(start.people))
        return ""
