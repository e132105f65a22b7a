"""New rates are rounded to what coins can pay, and are typed with their sign."""

import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.evening.cash import cash_rate
from companion.rules.accounts.money import Rate
from tests.support.client import Table
from tests.web.debts import due, next_session


@given(
    st.lists(st.integers(-500, 500), min_size=2, max_size=6),
    st.decimals("0.01", "99", places=2),
    st.sampled_from(
        [("HUF", "5"), ("CZK", "1"), ("CHF", "0.05"), ("EUR", "0.01"), ("XYZ", "0.01")]
    ),
)
def test_balances_are_payable_near_their_worth_and_sum_to_zero(chips, chip, cash):
    rate, coin = cash_rate(cash[0], chip), Decimal(cash[1])
    balances = {f"p{n}": each for n, each in enumerate([*chips, -sum(chips)])}
    rounded = {p: rate.unit.from_coins(coins) for p, coins in rate.coins(balances).items()}
    assert sum(rounded.values()) == 0
    assert all(x % coin == 0 and abs(x - balances[p] * chip) < coin for p, x in rounded.items())


@pytest.mark.parametrize(
    ("typed", "currency", "rate"),
    [
        ("50 Ft", "EUR", Rate("HUF", Decimal(50), 0, 5)),
        ("1 000ft.", "", Rate("HUF", Decimal(1000), 0, 5)),
        ("5 Kč", "EUR", Rate("CZK", Decimal(5), 0)),
        ("czk 5", "Kč", Rate("CZK", Decimal(5), 0)),
        ("0,05 €", "EUR", Rate("EUR", Decimal("0.05"), 2)),
        ("€.05", "eur", Rate("EUR", Decimal("0.05"), 2)),
        ("50", "Ft", Rate("HUF", Decimal(50), 0, 5)),
    ],
)
def test_the_value_of_a_chip_names_its_currency(client, typed, currency, rate):
    assert client.start(chip_value=typed, currency=currency).evening.rate == rate


def test_two_currencies_at_once_are_refused(table):
    form = table.get("/rate")
    said = form.press(chip_value="50 Ft", currency="CZK").said
    assert "50 Ft is in HUF, but the currency says CZK" in said
    assert "not a number" in form.press(chip_value="5 beers").said


def test_a_stored_rate_stays_and_the_next_session_gets_a_new_one(client):
    table = client.start(chip_value="6 Ft")
    table.do("/adjust", p1=3, p2=-3, reason="Paper")
    assert due(table.close()) == ["Béla → Anna HUF20"]
    record = json.loads(table.get("/record.json").response.text)
    del record["meta"]["companion"]["history"][0]["event"]["rate"]["step"]
    old = client.table_from(json.dumps(record).encode())
    assert due(old.get("/summary")) == ["Béla → Anna HUF18"]
    group = old.do("/group", name="Fridays")
    assert next_session(group).evening.rate.step == 5
    assert Table(client, old.do("/summary", "Deal again").path).evening.rate.step == 5


@pytest.mark.parametrize(
    ("chip", "owed"), [("5 Kč", "CZK15"), ("50 Ft", "HUF150"), ("1 €", "€3.00")]
)
def test_a_currency_with_no_small_change_is_written_without_it(client, chip, owed):
    table = client.start(chip_value=chip)
    table.do("/adjust", p1=3, p2=-3, reason="Paper")
    assert due(table.close()) == [f"Béla → Anna {owed}"]
