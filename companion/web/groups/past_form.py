"""The form of a past evening."""

from typing import Any

from wtforms.form import BaseForm

from companion.groups.commands.past import TypedEvening
from companion.groups.events import PastEvening
from companion.groups.played import counted, of_past
from companion.groups.state import Group
from companion.rules.house import BUILT_IN_GAMES, SLOVAK
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NAME
from companion.rules.names import isolated
from companion.rules.refusal import Refusal
from companion.web.common.fields import Date, Pick, Text, Whole, form_of
from companion.web.common.responses import sent
from companion.wording import say
from companion.wording.languages import _

NEWCOMERS = range(1, 9)


def game_field(group: Group, default: str) -> Pick:
    games = [(key, say.game(key)) for key in (*BUILT_IN_GAMES, *group.game_names)]
    return Pick(_("Game"), games, "select" if group.game_names else "row", default=default)


def usual_game(group: Group) -> str:
    return next((played.game for played in reversed(counted(group))), SLOVAK)


def evening_form(group: Group, old: PastEvening | None = None) -> BaseForm:
    results, people = of_past(group, old).results if old else {}, group.roster.people
    # A form that was drawn before a merge keeps its fields.
    offered = [*results, *sorted(group.names, key=lambda member: people[member].retired)]
    offered += [member for member in people if sent().get(f"result-{member}")]
    fields = {
        "date": Date(_("Date"), required=True, default=old.date if old else None),
        "game": game_field(group, old.game if old else usual_game(group)),
        "note": Text(_("Note"), default=old.note if old else ""),
    }
    for member in dict.fromkeys(offered):
        was = None if sent() else results.get(member)
        label = isolated(people[member].name)
        fields[f"result-{member}"] = Whole(label, -LARGEST_NUMBER, default=was)
    for number in NEWCOMERS:
        fields[f"new-name-{number}"] = Text(_("Name"), LONGEST_NAME)
        fields[f"new-result-{number}"] = Whole(_("Result"), -LARGEST_NUMBER)
    return form_of(fields)


def evening_of(form: Any, group: Group) -> TypedEvening:
    results = [
        (person.name, form[key].number)
        for member, person in group.roster.people.items()
        if (key := f"result-{member}") in form and form[key].number is not None
    ]
    for number in NEWCOMERS:
        name, result = form[f"new-name-{number}"].data, form[f"new-result-{number}"].number
        if name and result is None:
            raise Refusal("name_without_result", name=name)
        if result is not None:
            results.append((name, result))
    game = form["game"].data
    name = group.game_names.get(game, "")
    return TypedEvening(form["date"].value, game, results, form["note"].data, name)
