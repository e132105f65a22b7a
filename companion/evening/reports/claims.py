"""A saved claim: its position, and whether its verdict is what the round pays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.evening.admission import as_if_stored
from companion.evening.events import Corrected, Event
from companion.evening.reports.evidence import first_version, was_overruled
from companion.evening.state import Evening
from companion.rules.context import RoundContext
from companion.rules.entries import Round
from companion.rules.judge import with_all_hands
from companion.rules.referee.claiming import LaidDown, laid_down, so_far
from companion.rules.referee.claims import Verdict
from companion.rules.refusal import Refusal


@dataclass(frozen=True)
class SavedClaim:
    context: RoundContext  # The round as it was claimed, under the rules now at its place.
    position: LaidDown
    verdict: Verdict | None = None
    problem: Refusal | None = None  # Why it has none.


def _as_claimed(evening: Evening, entry_id: str) -> SavedClaim | None:
    slot = evening.slots[entry_id]
    if isinstance(slot.entry, Round) and slot.entry.claim:
        context = evening.context(slot.entry, entry_id)
        known, hands = so_far(context), dict(with_all_hands(context).unplayed or {})
        position = LaidDown(
            hands, known.leaders[0] if known.size else slot.entry.starter, known.trick
        )
        return SavedClaim(context, position, position.verdict(context))
    if not (judged := slot.claim) or not isinstance(slot.entry, Round):
        return None
    context = evening.context(first_version(evening, entry_id).unplayed_yet(), entry_id)
    position = LaidDown(judged.hands, judged.leader, judged.trick)
    try:
        checked = laid_down(context, judged.hands, judged.leader, judged.trick)
        if checked.leader != judged.leader:
            raise Refusal("first_leader")
        return SavedClaim(context, checked, checked.verdict(context))
    except Refusal as cause:
        return SavedClaim(context, position, problem=Refusal("claim_unjudged", cause=cause))


def _same_bid(one: Round, other: Round) -> bool:
    return (one.contract, one.bidder, one.seats) == (other.contract, other.bidder, other.seats)


def saved_claim(evening: Evening, entry_id: str) -> SavedClaim | None:
    """A round's claim. It has a verdict only while that verdict is what the round pays."""
    claim = _as_claimed(evening, entry_id)
    if not claim or not claim.verdict:
        return claim
    now, then = evening.round(entry_id), claim.context.round
    agrees = now.claim or now.tally == {"made": claim.verdict.made}
    if agrees and _same_bid(now, then) and not now.foul:
        return claim
    return replace(claim, verdict=None, problem=Refusal("claim_replaced"))


def with_claims_rejudged(evening: Evening, events: Sequence[Event]) -> list[Event]:
    """The events, and a correction for each claim whose verdict they turn.

    A claim with its plays needs none: the ledger judges it. One without is saved as a tally.
    """
    if not evening.claim_count:
        return list(events)
    after, corrections = as_if_stored(evening, events), []
    for entry_id, round_, line in after.rounds():
        slot, was = evening.slots.get(entry_id), evening.lines.get(entry_id)
        if not (slot and slot.claim and round_.tally and slot.entry == round_):
            continue
        if was and was.before.rules == line.before.rules:
            continue
        # A round that comes back from the void has missed the changes of rules meanwhile.
        old = saved_claim(evening, entry_id) if was else None
        decides = old.verdict if old else not was_overruled(evening, entry_id)
        new = _as_claimed(after, entry_id)
        if decides and new and new.verdict and _same_bid(round_, new.context.round):
            turned = replace(round_, tally={"made": new.verdict.made})
            corrections += [Corrected(id=entry_id, entry=turned)] if turned != round_ else []
    return [*events, *corrections]
