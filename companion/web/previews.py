"""A change to the past is shown before it is made: every later pot, and who hands whom chips."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import request
from flask.typing import ResponseReturnValue

from companion.evening.events import Event
from companion.evening.fold import as_if_stored
from companion.evening.state import Evening
from companion.rules.accounts.ledger import Line
from companion.rules.accounts.payments import Payment, fewest_payments
from companion.rules.accounts.settlement import POT
from companion.web.context import Decide, commit, current, go, page
from companion.wording import reasons
from companion.wording.languages import _


@dataclass
class Difference:
    before: Evening
    after: Evening

    @cached_property
    def chips(self) -> dict[str, int]:
        old, new = self.before.final, self.after.final
        gains = {player: new.balances[player] - old.balances[player] for player in old.balances}
        return gains | {POT: new.pot - old.pot}

    @property
    def hand_overs(self) -> list[Payment]:
        return fewest_payments(self.chips)

    def notice(self) -> str:
        hand_overs = reasons.handing(self.hand_overs)
        return _("Done. Hand over now: %(list)s", list=hand_overs) if hand_overs else _("Done.")

    @cached_property
    def entries(self) -> list[tuple[str, Line | None, Line | None]]:
        """Each entry whose result or pot would differ, before and after."""

        def effect(line: Line | None) -> object:
            return line and (line.settlement, line.after.pot)

        pairs = ((i, self.before.lines.get(i), self.after.lines.get(i)) for i in self.after.order)
        return [pair for pair in pairs if effect(pair[1]) != effect(pair[2])]


class _Outdated(Exception):
    """The sheet has changed since the preview was drawn."""


def previewed(
    decide: Decide, title: str, entry: str | None = None, editable: bool = False
) -> ResponseReturnValue:
    """Show what `decide` would change. Once that is confirmed, store it and show `entry`."""
    problem = None
    if "confirm" in request.form:
        before = current()

        def decide_as_shown(evening: Evening) -> Sequence[Event]:
            nonlocal before
            before, events = evening, decide(evening)
            if request.form["confirm"] != str(evening.log[-1].seq):
                raise _Outdated
            return events

        try:
            commit(decide_as_shown)
        except _Outdated:
            problem = _("The sheet has changed meanwhile. This is what would happen now.")
        else:
            notice = Difference(before, current()).notice()
            return (
                go("sheet.explained", notice, entry=entry) if entry else go("sheet.rounds", notice)
            )
    difference = Difference(current(), as_if_stored(current(), decide(current())))
    return page(
        "parts/consequences.html",
        difference=difference,
        title=title,
        editable=editable,
        problem=problem,
    )
