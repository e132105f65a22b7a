"""The fewest payments, and chips as money."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules.accounts.money import Rate, Unit, check_amount, parse_amount
from companion.rules.accounts.payments import (
    Payment,
    after_payments,
    bills_for,
    fewest_payments,
    sums_by_pair,
)
from companion.rules.refusal import Refusal
from companion.wording.refusals import plain
from tests.support.records import quick

BALANCES = st.lists(st.integers(-9, 9), min_size=1, max_size=7).map(
    lambda amounts: dict(zip("abcdefgh", [*amounts, -sum(amounts)], strict=False))
)
OWED = {"a": 30, "b": 10, "c": -25, "d": -15}


def fewest_by_brute_force(amounts):
    if not any(amounts):
        return 0
    first, *rest = filter(None, amounts)
    return 1 + min(
        fewest_by_brute_force([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
        if other * first < 0
    )


@quick(200)
@given(BALANCES)
def test_payments_clear_the_balances_and_are_the_fewest(balances):
    payments = fewest_payments(balances)
    assert not any(after_payments(balances, payments).values())
    assert all(amount > 0 and balances[a] < 0 < balances[b] for a, b, amount in payments)
    assert len(payments) == fewest_by_brute_force(list(balances.values()))


@pytest.mark.parametrize("index", range(3))
def test_paying_one_debt_leaves_the_other_two(index):
    plan = fewest_payments(OWED)
    assert bills_for(OWED, [], [plan[index]]) == plan
    assert bills_for(OWED, [], [plan[index]._replace(amount=1)]) == plan


@quick(60)
@given(BALANCES, st.lists(st.integers(1, 12), max_size=3))
def test_the_bills_settle_the_evening_and_hold_whatever_was_paid(balances, amounts):
    made = [Payment("a", "b", amount) for amount in amounts]
    bills = bills_for(balances, [], made)
    assert not any(after_payments(balances, bills).values())
    assert sums_by_pair(bills).get(("a", "b"), 0) >= sum(amounts)


@quick(150)
@given(BALANCES, st.integers(1, 10**6), st.integers(0, 3))
def test_rounding_never_makes_or_loses_a_coin(balances, chip, digits):
    rate = Rate("EUR", Decimal(chip).scaleb(-4), digits)
    coins = rate.coins(balances)
    assert sum(coins.values()) == 0
    assert all(abs(coins[p] - balances[p] * rate.chip * 10**digits) < 1 for p in balances)
    assert len(fewest_payments(coins)) <= len(fewest_payments(balances))


AMOUNTS = {
    "0,05": "0.05",
    "0.05": "0.05",
    ",5": "0.5",
    "0,125": "0.125",
    "1 000": "1000",
    "1\u00a0000": "1000",
    " 1000 ": "1000",
    "1.000,50": "1000.5",
    "1,000.50": "1000.5",
    "1,000,000": "1000000",
    "−3": "-3",
}


@pytest.mark.parametrize("typed", AMOUNTS)
def test_amounts_as_people_type_them(typed):
    assert parse_amount(typed) == Decimal(AMOUNTS[typed])


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("1,000", "mean 1000 or 1,00?"),
        ("1.234", "mean 1234 or 1.2340?"),
        ("0.0000001", "too many decimal places"),
        *((text, "not a number") for text in ("", "-", "1e3", "NaN", "1,2,3", "10 00", "1,000,5")),
    ],
)
def test_an_unclear_amount_is_never_guessed(typed, answer):
    with pytest.raises(Refusal) as caught:
        parse_amount(typed)
    assert answer in plain(caught.value)


@pytest.mark.parametrize("amount", ["0", "-1", "1000000.01", "NaN", "0.0000001"])
def test_an_amount_has_bounds(amount):
    with pytest.raises(Refusal):
        check_amount(Decimal(amount))


def test_half_a_cent_cannot_be_paid():
    assert Unit("EUR", 2).to_coins(Decimal("1.05")) == 105
    with pytest.raises(Refusal, match="too_many_decimals"):
        Unit("EUR", 2).to_coins(Decimal("1.055"))
