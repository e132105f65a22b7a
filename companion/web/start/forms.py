"""Forms for how a session is played: its people, house rules, schedule and money."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any
from unicodedata import normalize

from flask import request
from wtforms import ValidationError
from wtforms.form import BaseForm

from companion.evening.commands.starting import Start, check_seat
from companion.evening.reports.outline import Outline
from companion.groups.events import Member
from companion.groups.nights import regulars
from companion.groups.state import Group
from companion.rules.cards import deck_for
from companion.rules.contracts.hungarian import OPTIONAL
from companion.rules.games import game_key
from companion.rules.house import HUNGARIAN, OPTIONS, SLOVAK, HouseRules
from companion.rules.limits import LONGEST_NAME, LONGEST_TITLE, MOST_AT_TABLE
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import LISTS, Schedule
from companion.rules.table.seating import CHAIRS
from companion.web.common.fields import Date, Pick, Text, Ticks, Whole, form_of, players
from companion.web.common.today import today
from companion.web.money.rate_fields import points_only_field, rate_fields, rate_of
from companion.web.rulebooks.shelf import Offer, book_asked, offer_key, offers
from companion.wording import say
from companion.wording.languages import _
from companion.wording.rules import contracts, house
from companion.wording.rules.shelf import for_players


def house_fields(rules: HouseRules, leave_out: Collection[str] = ()) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, chosen in rules.spelt_out().items():
        option, label = OPTIONS[rules.game][key], house.label(key)
        if key in leave_out:
            continue
        if isinstance(option, Number):
            fields[key] = Whole(label, option.least, required=True, default=chosen)
        elif isinstance(option, OneOf):
            choices = [(str(value), house.value(value)) for value in option.values]
            fields[key] = Pick(label, choices, default=chosen)
        else:
            choices = [(part, contracts.title(part)) for part in option.values]
            fields[key] = Ticks(label, choices, default=chosen)
    return fields


def house_rules(form: Any, base: HouseRules, leave_out: Collection[str] = ()) -> HouseRules:
    """The rules that a valid form with `house_fields` gives."""
    values: dict[str, object] = {}
    for key, option in OPTIONS[base.game].items():
        if key not in form or key in leave_out:
            continue
        if isinstance(option, Number):
            values[key] = form[key].number
        elif isinstance(option, OneOf):
            values[key] = next(value for value in option.values if str(value) == form[key].data)
        elif len(form[key].data) < 2:
            raise Refusal("tick_two", rule=house.label(key))
        else:
            values[key] = form[key].data
    return base.with_values(values)


def rules_for(form: Any, game: HouseRules, people: int) -> HouseRules:
    """A game under the form's house rules. Those that don't bear on it were not shown."""
    hidden = game.spelt_out().keys() - game.bearing_on(game.book.contracts).keys()
    try:
        rules = house_rules(form, game, hidden)
        rules.book.check_deck(deck_for(min(people, CHAIRS), rules.removed))
    except Refusal as refusal:
        raise for_players(refusal, game) from None
    return rules


class GamePick(Pick):
    def __init__(self, games: Mapping[str, Offer], **options: Any) -> None:
        super().__init__(_("Game"), [(key, each.label) for key, each in games.items()], **options)
        self.games = games


def _game_field(group: Group | None, like: Outline | None) -> GamePick:
    """The game that the address asks for, or else the one that the group played last."""
    asked = book_asked()
    games = offers(group, asked)
    past = max(group.past.values() if group else (), key=attrgetter("date"), default=None)
    by_league = {game_key(each.rules): key for key, each in reversed(games.items())}
    wanted = (
        asked and offer_key(asked),
        by_league.get(request.args.get("game", "")),
        like and offer_key(like.rules),
        past and by_league.get(past.game),
    )
    return GamePick(games, default=next(filter(None, wanted), SLOVAK))


def _names(form: Any) -> list[str]:
    return [form[f"name-{n}"].data for n in range(1, MOST_AT_TABLE + 1)]


def _check_seat(form: Any, field: Text) -> None:
    try:
        check_seat(_names(form), _head_count(form), int(field.name.removeprefix("name-")))
    except Refusal as refusal:
        raise ValidationError(f"{field.label.text}: {say.say_refusal(refusal)}") from None


def _head_count(form: Any) -> int:
    field = form["people"]
    return int(field.data) if field.data in dict(field.options) else CHAIRS


def _schedule_fields(schedule: Schedule) -> dict[str, Any]:
    known = next((key for key, between in LISTS.items() if between == schedule.between), "own")
    lists = [(key, _(text)) for key, text in house.LISTS.items()]
    orders = [(key, _(text)) for key, text in house.ORDERS.items()]
    optional = [("", "–"), *((key, contracts.title(key)) for key in OPTIONAL)]
    own = dict(enumerate(schedule.between))
    return {
        "list": Pick(_("Contracts"), lists, "select", default=known),
        **{
            f"own-{i}": Pick(
                _("Contract %(number)s", number=i + 4), optional, "select", default=own.get(i)
            )
            for i in range(len(OPTIONAL))
        },
        "order": Pick(_("Order"), orders, "select", default=schedule.order),
        "series": Whole(_("Series, if not one for each player"), 1, default=schedule.series),
        "limit": Whole(_("Or play until a total is above"), 1, default=schedule.limit),
    }


def roster_choices(names: Mapping[Member, str]) -> list[tuple[str, str]]:
    """The members in the order of the alphabet, with Š next to S."""
    ordered = sorted(names, key=lambda member: normalize("NFD", names[member].casefold()))
    return players(ordered, full=True)


def game_fields(group: Group | None) -> dict[str, Any]:
    """All but the people. A group is offered the game, rules and rate that it played last."""
    like = next(reversed(list(group.evenings.values())), None) if group else None
    staked = like if like and not like.points_only else None
    fields = {
        "game": _game_field(group, like),
        "date": Date(_("Date of play, if not today")),
        "title": Text(_("Title"), LONGEST_TITLE),
        "stack": Whole(
            _("Chips that each player starts with"), 1, default=staked and staked.start.stack
        ),
        "play_for": points_only_field(not (staked and staked.rules.book.scores_points)),
        **rate_fields(staked.rate if staked else None),
        **_schedule_fields((like and like.start.schedule) or Schedule()),
    }
    for game in (SLOVAK, HUNGARIAN):  # Every points game has the house rules of the Hungarian one.
        is_like = like and OPTIONS[like.game] == OPTIONS[game]
        fields |= house_fields(like.rules if like and is_like else HouseRules(game))
    return fields


def start_for(form: Any, names: Sequence[str]) -> Start:
    """What a valid form with `game_fields` gives for these people."""
    own = tuple(key for i in range(len(OPTIONAL)) if (key := form[f"own-{i}"].data))
    game = form["game"].games[form["game"].data]
    return Start(
        names=names,
        rules=rules_for(form, game.rules, len(names)),
        schedule=Schedule(
            LISTS.get(form["list"].data, own) if "list" in game.asks else Schedule().between,
            form["order"].data,
            form["series"].number,
            form["limit"].number if "limit" in game.asks else None,
        ),
        stack=form["stack"].number,
        rate=rate_of(form),
        points_only=form["play_for"].data == "points",
        title=form["title"].data,
        day=form["date"].value or today(),
    )


def start_form(group: Group | None = None) -> BaseForm:
    names = regulars(group) if group else []
    typed = dict(enumerate(names, 1))
    counts = [(str(count), str(count)) for count in range(3, MOST_AT_TABLE + 1)]
    labels = {n: _("Player %(number)s", number=n) for n in range(1, MOST_AT_TABLE + 1)}
    dealers = [("", _("Draw by lot")), *((str(n), labels[n]) for n in range(1, CHAIRS + 1))]
    people = len(names) if len(names) >= 3 else CHAIRS
    fields = {
        "people": Pick(_("People"), counts, "select", default=people),
        **{
            f"name-{n}": Text(
                label, 10 * LONGEST_NAME, default=typed.get(n), validators=[_check_seat]
            )
            for n, label in labels.items()
        },
        "dealer": Pick(_("First dealer"), dealers, "select"),
    }
    return form_of(fields | game_fields(group))


def start_of(form: Any) -> Start:
    dealer = int(form["dealer"].data) if form["dealer"].data else None
    return replace(start_for(form, _names(form)[: _head_count(form)]), dealer=dealer)
