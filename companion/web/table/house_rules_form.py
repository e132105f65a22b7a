"""House rules as fields, and the form for a change of them."""

from collections.abc import Collection
from typing import Any

from companion.rules.cards import deck_for
from companion.rules.house import FIXED_AT_START, OPTIONS, HouseRules
from companion.rules.options import Number, OneOf
from companion.rules.refusal import Refusal
from companion.rules.table.seating import CHAIRS
from companion.web.common.current import current
from companion.web.common.fields import Pick, Ticks, Whole, form_of
from companion.wording.languages import _
from companion.wording.rules import contracts, house
from companion.wording.rules.shelf import for_players

FROM_THE_START = "start"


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


def house_rules_form(
    rules: HouseRules, since: str | None, formdata: Any = None, is_new: bool = True
) -> Any:
    """Only a new change can hold from the start, and so alter how points are paid."""
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    if not (evening.closed and since):
        rounds.insert(0, ("", _("From the next round to be saved")))
    if is_new:
        rounds.append((FROM_THE_START, _("From the start: they were set wrongly")))
    applies = Pick(_("Applies"), rounds, "select", default=since)
    idle = {*rules.spelt_out()} - {*evening.rules_in_use}
    idle.update(house.unspoken() if is_new else FIXED_AT_START)
    return form_of({"since": applies, **house_fields(rules, idle)}, formdata)
