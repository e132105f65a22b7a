"""Chips as money, rounded so that no cent is made or lost."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import ROUND_FLOOR, Decimal

from companion.rules.accounts.payments import circles
from companion.rules.entries import Player
from companion.rules.limits import LARGEST_NUMBER
from companion.rules.refusal import Refusal

MOST_DECIMALS = 6


@dataclass(frozen=True)
class Unit:
    """What debts are counted in. Sums are done in whole multiples of its smallest coin."""

    currency: str | None  # None: chips.
    digits: int = 0

    def to_coins(self, amount: Decimal) -> int:
        coins = amount.scaleb(self.digits)
        if coins != coins.to_integral_value():
            raise Refusal("too_many_decimals")
        return int(coins)

    def from_coins(self, coins: int) -> Decimal:
        return Decimal(coins).scaleb(-self.digits)


CHIPS = Unit(None)


@dataclass(frozen=True)
class Rate:
    currency: str
    chip: Decimal
    digits: int  # Stored, so that newer currency tables never alter an old result.
    step: int = 1  # Debts are multiples of so many of the last digit: 5 for forints in cash.

    @property
    def unit(self) -> Unit:
        return Unit(self.currency, self.digits)

    def _in_steps(self, chips: int) -> Decimal:
        return (chips * self.chip).scaleb(self.digits) / self.step

    def nearest(self, chips: int) -> int:
        return round(self._in_steps(chips)) * self.step

    def coins(self, balances: Mapping[Player, int]) -> dict[Player, int]:
        """Balances that sum to zero, in coins that do too. The largest remainders round up."""
        exact = {p: self._in_steps(chips) for p, chips in balances.items()}
        steps = {p: int(worth.to_integral_value(ROUND_FLOOR)) for p, worth in exact.items()}
        # Rounding within each circle keeps the payments as few as they are in chips.
        for circle in circles(balances):
            missing = -sum(steps[player] for player in circle)
            for player in sorted(circle, key=lambda p: steps[p] - exact[p])[:missing]:
                steps[player] += 1
        return {player: count * self.step for player, count in steps.items()}


def parse_amount(text: str) -> Decimal:
    """A number as people type it: `0,05`, `0.05`, `1 000`, `1.000,50`."""
    typed = " ".join(text.replace("−", "-").split())
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", typed):
        raise Refusal(
            "ambiguous_number",
            text=typed,
            whole=re.sub("[.,]", "", typed),
            fraction=typed[:-1] if typed.endswith("0") else typed + "0",
        )
    parts = re.fullmatch(
        r"(?P<sign>[+-]?) ?"
        r"(?P<whole>[1-9][0-9]{0,2}(?P<gap>[ .,'])[0-9]{3}(?:(?P=gap)[0-9]{3})*|[0-9]*)"
        r"(?:(?!(?P=gap))[.,](?P<fraction>[0-9]+))?",
        typed,
    )
    if not parts or not (parts["whole"] or parts["fraction"]):
        raise Refusal("not_a_number", text=typed[:20])
    whole, fraction = re.sub("[^0-9]", "", parts["whole"]) or "0", parts["fraction"] or ""
    if len(fraction.rstrip("0")) > MOST_DECIMALS:
        raise Refusal("too_many_decimals")
    return Decimal(f"{parts['sign']}{whole}.{fraction.rstrip('0')}")


def check_amount(amount: Decimal, most: int = LARGEST_NUMBER) -> None:
    if not amount.is_finite() or not 0 < amount <= most:
        raise Refusal("amount_out_of_range", most=most)
    if amount != round(amount, MOST_DECIMALS):
        raise Refusal("too_many_decimals")
