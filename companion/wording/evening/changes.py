"""What a change does, in words: the chips to hand over, and all that it would drop or move."""

from collections.abc import Iterator

from companion.evening.changes import Change, Loss
from companion.evening.events import IN_PLAY
from companion.evening.state import Evening
from companion.rules.accounts.payments import fewest_payments
from companion.wording import N_, say
from companion.wording.evening import history, recorded
from companion.wording.languages import _
from companion.wording.people import name
from companion.wording.rules import reasons

_LOST = {
    "tricks": N_("The recorded tricks (%(count)s) are dropped."),
    "plays": N_("The recorded cards (%(count)s) are dropped."),
    "values": N_("The recorded cards (%(count)s) are dropped."),
    "passes": N_("The recorded passes (%(count)s) are dropped."),
    "bid": N_("The bid is dropped (%(bid)s)."),
    "bids": N_("The recorded calls are dropped."),
    "lead": N_("The sale of the lead is dropped (%(sale)s)."),
    "unfinished": N_("It is not finished, and won't count. Reopening brings it back."),
}
_KEPT = N_("The recorded play no longer counts. It stays with the round, as an earlier version.")


def loss(evening: Evening, lost: Loss) -> str:
    draft, round_ = lost.draft, lost.draft.round
    taps = round_.tricks or round_.plays or draft.values or draft.passes
    sale = recorded.sale(round_.lead) if round_.lead else ""
    text = _KEPT if lost.is_kept else _LOST[lost.what]
    what = _(text, count=len(taps), bid=recorded.round_title(round_), sale=sale)
    if lost.entry_id == IN_PLAY:
        return _("The round in progress: %(what)s", what=what)
    return f"{recorded.entry_title(evening, lost.entry_id)}: {what}"


def renumbering(change: Change) -> Iterator[str]:
    for first, last, by in change.renumbered:
        if first == last:
            yield _("Round %(old)s becomes round %(new)s.", old=first, new=first + by)
        else:
            old, new = f"{first}–{last}", f"{first + by}–{last + by}"
            yield _("Rounds %(old)s become rounds %(new)s.", old=old, new=new)


def _next_round(evening: Evening) -> dict[str, str]:
    if evening.closed or not evening.in_play:
        return {}
    round_ = evening.in_play.round
    return {
        _("Contract"): recorded.round_title(round_),
        _("Dealer"): name(round_.dealer),
        _("Sitting out"): say.names(evening.seating.bench) or "–",
    }


def next_round(change: Change) -> list[str]:
    old, new = _next_round(change.before), _next_round(change.after)
    return recorded.compared(old, new) if old and new else []


def who_deals(evening: Evening) -> str:
    due = evening.in_play
    return _("%(name)s deals next.", name=name(due.round.dealer)) if due else ""


def _to_put_right(change: Change) -> list[str]:
    chips = reasons.handing(change.hand_overs)
    if chips and change.before.closed and change.after.closed:  # Its chips have become bills.
        return [_("Summary has the new bills.")]
    return [_("Hand over now: %(list)s.", list=chips)] if chips else []


def done(change: Change) -> str:
    return " ".join([_("Done."), *_to_put_right(change)])


def moved(evening: Evening) -> str:
    """Who hands whom chips for the last thing done or undone."""
    return reasons.handing(fewest_payments(evening.moved))


def taken_back(change: Change) -> str:
    """The notice after Undo or Restore."""
    step = history.step(change.after, change.after.log[-1:]).rstrip(".") + "."
    said = [step, *_to_put_right(change)]
    drops_bid = (each for each in change.losses if each.what in ("bid", "bids"))
    return " ".join([*said, *(loss(change.before, each) for each in drops_bid)])
