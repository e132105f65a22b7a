"""What a phone is given ahead of time, so that the evening can go on with no signal."""

from itertools import islice, pairwise

from companion.evening import fold
from companion.evening.reports.offline import rounds_ahead, same_table
from companion.evening.state import Evening
from companion.rules.entries import RuleChange
from companion.web.play import phone_data
from companion.web.play.phone_data import Data
from companion.wording.languages import _
from companion.wording.rules import clauses, contracts, reasons

MOST_ROWS = 200  # Of the sheet.


def for_phone(evening: Evening) -> Data:
    rules, schedule, setup = evening.rules, evening.start.schedule, same_table(evening)
    keys = schedule.contracts(rules) if schedule else tuple(rules.book.contracts)
    scored = (
        x for x, line in reversed(evening.lines.items()) if not isinstance(line.entry, RuleChange)
    )
    paying = [reasons.payment_rule(rules)] if schedule and not evening.points_only else []
    return {
        "mark": phone_data.mark_of(evening),
        "coming": _coming(evening),
        "again": _coming(fold.replay(fold.stamped([setup]))),
        "setup": setup.model_dump_json(),
        "contracts": phone_data.contracts_for(keys, rules, len(evening.seating.chairs)),
        "rows": [phone_data.row(evening, x) for x in islice(scored, MOST_ROWS)][::-1],
        "rules": [
            *((contracts.title(key), contracts.rules(key, rules)) for key in keys),
            (
                _("The evening") if evening.points_only else _("Paying"),
                [*paying, *clauses.limit(rules.book)] if schedule else _outcomes(evening),
            ),
        ],
    }


def _outcomes(evening: Evening) -> list[str]:
    rules = evening.rules
    all_points = "all_points_shared" if rules.all_points == "share" else "all_points"
    codes = ("sweep", all_points, "nobody_clean", "one_clean", "two_clean")
    return [reasons.outcome_rule(code, rules) for code in codes]


def _coming(evening: Evening) -> Data:
    ahead = rounds_ahead(evening)
    is_fixed = evening.plan and not evening.choices
    return {
        "first": evening.round_count + 1,
        "planned": phone_data.rounds_planned(evening),
        "rounds": [
            phone_data.frame(x.round, x.choices, then.round.contract if then and is_fixed else "")
            | {"place": x.place}
            for x, then in pairwise([*ahead.rounds, None])
            if x
        ],
        "repeatsFrom": ahead.repeats_from,
        "isWhole": ahead.is_whole,
    }
