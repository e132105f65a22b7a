"""The form for a change of house rules, and the round from which it holds."""

from typing import Any

from companion.rules.house import FIXED_AT_START, HouseRules
from companion.web.common.current import current
from companion.web.common.fields import Pick, form_of
from companion.web.start.forms import house_fields
from companion.wording.languages import _


def house_rules_form(rules: HouseRules, since: str | None, formdata: Any = None) -> Any:
    evening = current()
    rounds = [
        (i, _("From round %(number)s on", number=n)) for i, n in reversed(evening.numbers.items())
    ]
    if not (evening.closed and since):
        rounds.insert(0, ("", _("From the next round to be saved")))
    applies = Pick(_("Applies"), rounds, "select", default=since)
    return form_of({"since": applies, **house_fields(rules, FIXED_AT_START)}, formdata)
