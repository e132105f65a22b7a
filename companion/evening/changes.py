"""What a command did, or would do. Previews, notices and Undo's words all come from here."""

from dataclasses import dataclass
from functools import cached_property

from companion.evening.state import Evening
from companion.rules.accounts.ledger import Line
from companion.rules.accounts.payments import Payment, fewest_payments
from companion.rules.accounts.settlement import POT


@dataclass
class Change:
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

    @cached_property
    def entries(self) -> list[tuple[str, Line | None, Line | None]]:
        """Each entry whose result or pot would differ, before and after."""

        def effect(line: Line | None) -> object:
            return line and (line.settlement, line.after.pot)

        pairs = ((i, self.before.lines.get(i), self.after.lines.get(i)) for i in self.after.order)
        return [pair for pair in pairs if effect(pair[1]) != effect(pair[2])]
