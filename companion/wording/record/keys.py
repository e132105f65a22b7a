"""A refusal that names a key of the record file, reworded for a player who has never seen one."""

from collections.abc import Callable

from companion.rules.refusal import Refusal
from companion.wording import N_
from companion.wording.languages import _
from companion.wording.rules.built_in import ASKS

# A file's house rules are missing on purpose: their forms refuse a bad value themselves.
_LABELS = {
    **ASKS,
    "adjust": N_("Adjustment"),
    "announced": N_("King announced"),
    "bidder": N_("Bidder"),
    "bids": N_("Bids"),
    "chips": N_("Chips"),
    "claim": N_("Claim"),
    "lead": N_("Lead bought"),
    "points": N_("Other points for the foul"),
    "price": N_("Price in points"),
    "stack": N_("Chips that each player starts with"),
    "unplayed": N_("Cards shown"),
}
_INSTEAD = {
    "misplaced_key": "not_asked",
    "name_count": "unanswered",
    "not_counts": "unanswered",
    "not_one_of": "unanswered",
    "out_of_range": "answer_out_of_range",
    "tally_lacks": "unanswered",
    "unknown_tally_key": "not_asked",
}
_OF_COUNTS = ("cannot_double", "count_total", "tally_count_short")
_KEYLESS = {"two_depths": "other_way", "unknown_contract": "no_such_contract"}


def without_keys(refusal: Refusal, own_label: Callable[[str], str | None]) -> Refusal:
    code, details = refusal.code, refusal.details.copy()
    if code == "no_result":
        return Refusal("unanswered", question=_("Result"))
    if code in _KEYLESS:
        return Refusal(_KEYLESS[code])
    key = details.get("key", "")
    label = own_label(key) or (_(_LABELS[key]) if key in _LABELS else None)
    if label and code in _INSTEAD:
        del details["key"]
        details["question"] = label
        return Refusal(_INSTEAD[code], **details)
    if label and code in _OF_COUNTS:
        details["key"] = label
    return Refusal(code, **details)
