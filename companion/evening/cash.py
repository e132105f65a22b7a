"""How a new rate is rounded. A stored one keeps its own rounding."""

from decimal import Decimal
from typing import cast

from babel.core import get_global

from companion.rules.accounts.money import Rate


def cash_rate(currency: str, chip: Decimal) -> Rate:
    """A rate that rounds to what coins can pay: whole crowns, or forints in fives."""
    table = cast(dict[str, tuple[int, int, int, int]], get_global("currency_fractions"))
    _, _, digits, step = table.get(currency, table["DEFAULT"])
    return Rate(currency, chip, digits, step or 1)
