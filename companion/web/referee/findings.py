"""What a round's cards prove, as its pages show it."""

from collections.abc import Iterable
from typing import Any

from companion.evening.reports.evidence import (
    added_cards,
    tricks_before_result,
    was_let_stand,
    with_added_cards,
)
from companion.rules.entries import Round
from companion.rules.judge import examine
from companion.rules.referee.infractions import Infraction
from companion.web.common.current import access, current
from companion.wording.rules.conflicts import conflicts


def to_rule_on(
    entry: str, cards: Round, found: Iterable[Infraction]
) -> list[tuple[Infraction, bool]]:
    """Each infraction, and whether this phone is asked for a ruling on it."""
    evening = current()
    can_rule = access().can_score and entry in evening.lines and not evening.round(entry).foul
    return [(each, can_rule and not was_let_stand(evening, entry, cards, each)) for each in found]


def added_findings(entry: str) -> dict[str, Any] | None:
    """What the cards added to a round prove, and where they contradict it."""
    evening, added = current(), added_cards(current(), entry)
    if not added:
        return None
    saved, progress = evening.round(entry), examine(evening.context(added.round, entry))
    begun, used = tricks_before_result(evening, entry), with_added_cards(evening, entry)
    accounts = (evening.context(told, entry) for told in (saved, begun) if told)
    return {
        "round": added.round,
        "usable": progress.over or used.foul or used.claim,
        "infractions": to_rule_on(entry, added.round, progress.infractions),
        "conflicts": [said for told in accounts for said in conflicts(told, added.round)],
    }
