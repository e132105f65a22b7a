"""Numbers, chips, points, money and dates, as each language writes them."""

from datetime import date
from decimal import Decimal
from fractions import Fraction

from babel import Locale
from babel.dates import format_date
from babel.numbers import format_currency, format_decimal

from companion.evening.cash import cash_rate
from companion.rules.accounts.money import Rate, Unit
from companion.wording.languages import _, language, ngettext
from companion.wording.subject import subject


def number(value: int) -> str:
    return str(value).replace("-", "−")


def signed(value: int) -> str:
    return f"+{value}" if value > 0 else number(value)


def score(value: int) -> str:
    """A result in words. Chips carry a sign and penalty points don't."""
    return number(value) if subject().scores_points else signed(value)


def chips(count: int, sign: bool = False) -> str:
    shown = signed(count) if sign else number(count)
    return ngettext("%(count)s chip", "%(count)s chips", count, count=shown)


def points(count: int) -> str:
    return ngettext("%(count)s point", "%(count)s points", count, count=number(count))


def average(value: Fraction, sign: bool = False) -> str:
    rounded = round(value, 2)
    text = format_decimal(float(abs(rounded)), "0.00", locale=language.get())
    return ("−" if rounded < 0 else "+" if sign and rounded else "") + text


def per_round(value: Fraction) -> str:
    return _("%(points)s a round", points=average(value))


def money(value: Decimal, currency: str) -> str:
    """An amount of money. Crowns and forints are paid in whole coins, so they get no `.00`."""
    locale = Locale.parse(language.get())
    pattern = locale.currency_formats["standard"].pattern
    if value == value.to_integral_value() and not cash_rate(currency, value).digits:
        return format_currency(value, currency, pattern.replace(".00", ""), locale, False)
    return format_currency(value, currency, locale=locale, decimal_quantization=False)


def typed(value: Decimal) -> str:
    """A number for a form. With three decimals it would read as thousands when it comes back."""
    text = format(value, "f")
    return text + "0" if text[-4:-3] == "." else text


def rounds(count: int) -> str:
    return ngettext("%(num)s round", "%(num)s rounds", count)


def amount(coins: int, unit: Unit) -> str:
    return money(unit.from_coins(coins), unit.currency) if unit.currency else chips(coins)


def day(on: date) -> str:
    return format_date(on, locale=language.get())


def gain(coins: int, unit: Unit) -> str:
    return ("−" if coins < 0 else "+" if coins else "") + amount(abs(coins), unit)


def worth(count: int, rate: Rate) -> str:
    """Chips won or lost, as money to the nearest coin."""
    return gain(rate.nearest(count), rate.unit)
