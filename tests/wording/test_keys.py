"""A record's keys are for files, and never reach a player."""

import pytest

from companion.rules.refusal import Refusal
from companion.wording.refusing import say_refusal

KEYED = [
    Refusal("tally_lacks", key="trick"),
    Refusal("unknown_tally_key", key="order", keys="left, passes"),
    Refusal("misplaced_key", key="announced"),
    Refusal("not_counts", key="left"),
    *(
        Refusal("out_of_range", key=k, least=1, most=9)
        for k in ("price", "chips", "adjust", "stack")
    ),
]


@pytest.mark.parametrize("refusal", KEYED, ids=lambda refusal: refusal.details["key"])
def test_a_key_is_named_only_of_a_files_round(refusal):
    quoted = f"“{refusal.details['key']}”"
    assert "“" not in say_refusal(Refusal("breaks_round", number=2, cause=refusal))
    assert quoted in say_refusal(Refusal("in_round", number=2, cause=refusal))
