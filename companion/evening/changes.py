"""What a command did, or would do. Previews, notices and warnings all come from here."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal, NamedTuple

from companion.evening.events import IN_PLAY, Draft
from companion.evening.reports.bills import billing_of, unit_of
from companion.evening.state import Evening
from companion.rules.accounts.ledger import Line, gains
from companion.rules.accounts.payments import Payment, fewest_payments, sums_by_pair
from companion.rules.entries import Round

Lost = Literal["tricks", "plays", "passes", "values", "bid", "bids", "lead", "unfinished"]


class Loss(NamedTuple):
    """Something that was entered and would be gone, or, if unfinished, would never count."""

    entry_id: str
    what: Lost
    draft: Draft  # As it stood.
    is_kept: bool = False  # It no longer counts, but stays with the round as an earlier version.


@dataclass
class Change:
    before: Evening
    after: Evening

    @cached_property
    def chips(self) -> dict[str, int]:
        return gains(self.before.final, self.after.final)

    @property
    def hand_overs(self) -> list[Payment]:
        return fewest_payments(self.chips)

    @cached_property
    def entries(self) -> list[tuple[str, Line | None, Line | None]]:
        """Each entry that would differ, in itself, its result or its pot: before and after."""

        def effect(line: Line | None) -> object:
            return line and (line.entry, line.settlement, line.after.pot)

        pairs = ((i, self.before.lines.get(i), self.after.lines.get(i)) for i in self.after.order)
        return [pair for pair in pairs if effect(pair[1]) != effect(pair[2])]

    @cached_property
    def bills(self) -> list[tuple[str, str, int, int]]:
        """Once there are bills, each that differs: payer, payee, and coins before and after."""
        if not self.before.first_closed_on:
            return []
        old, new = (sums_by_pair(billing_of(each).bills) for each in (self.before, self.after))
        is_repriced = unit_of(self.before) != unit_of(self.after)
        amounts = ((*pair, old.get(pair, 0), new.get(pair, 0)) for pair in old | new)
        return [each for each in amounts if is_repriced or each[2] != each[3]]

    @property
    def renumbered(self) -> list[tuple[int, int, int]]:
        """Runs of rounds: the old number of the first and of the last, and how far they move."""
        new = self.after.numbers
        moves = [(old, new[i] - old) for i, old in self.before.numbers.items() if i in new]
        runs = [list(run) for by, run in groupby(moves, key=lambda move: move[1]) if by]
        return [(run[0][0], *run[-1]) for run in runs]

    @cached_property
    def losses(self) -> list[Loss]:
        found = list(self._lost_in_play())
        for step in self.after.steps[-1:] if self.after.last_step > self.before.last_step else ():
            for entry_id, (old, new) in step.slots.items():
                if old and isinstance(old.entry, Round) and isinstance(new.entry, Round):
                    lost = _losses(entry_id, Draft(old.entry), Draft(new.entry))
                    found += [x._replace(is_kept=x.what in ("tricks", "plays")) for x in lost]
            for entry_id, (added, kept) in step.drafts.items():
                if added and entry_id != IN_PLAY:
                    found += _losses(entry_id, added, kept or Draft(self.after.round(entry_id)))
        return list({loss[:2]: loss for loss in found}.values())

    def _lost_in_play(self) -> Iterator[Loss]:
        old, new = self.before.drafts.get(IN_PLAY), self.after.drafts.get(IN_PLAY)
        last = self.after.last_round_id
        if not old or (last and last not in self.before.slots):  # It has become a round.
            return
        if self.after.closed and not self.before.closed and _held(old):
            yield Loss(IN_PLAY, "unfinished", old)
        yield from (Loss(IN_PLAY, what, old) for what in _lost(old, new))


def _held(draft: Draft) -> list[Lost]:
    round_ = draft.round
    parts: dict[Lost, object] = {
        "tricks": round_.tricks,
        "plays": round_.plays,
        "passes": draft.passes,
        "values": draft.values,
        "bid": round_.bidder,
        "bids": round_.bids,
        "lead": round_.lead,
    }
    return [what for what, value in parts.items() if value]


def _lost(old: Draft, new: Draft | None) -> list[Lost]:
    kept = _held(new) if new else []
    if "plays" in kept:  # Cards hold the tricks too.
        kept.append("tricks")
    return [what for what in _held(old) if what not in kept]


def _losses(entry_id: str, old: Draft, new: Draft) -> list[Loss]:
    """What a saved round would lose. Another bid is its correction, and no loss."""
    return [Loss(entry_id, what, old) for what in _lost(old, new) if what != "bid"]
