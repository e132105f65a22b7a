"""The value of a chip, which may be typed with its currency: `50 Ft`, `5 Kč`, `0,05 €`."""

import re
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_symbol, is_currency
from wtforms import ValidationError

from companion.evening.cash import cash_rate
from companion.evening.checks import check_rate
from companion.rules.accounts.money import Rate
from companion.web.common.fields import Amount, Pick, Text
from companion.wording import say
from companion.wording.languages import _

# Each with the locale that knows its sign.
_AT_HOME = {"EUR": "sk", "HUF": "hu", "CZK": "cs", "PLN": "pl", "GBP": "en", "USD": "en"}
_SIGNS = {get_currency_symbol(code, home).upper(): code for code, home in _AT_HOME.items()}
_SIGNS["KC"] = "CZK"
_COUNTED_IN_CENTS = ("EUR", "GBP", "USD", "CHF", "PLN")
_COINS = {"HUF": ("5", "10", "20"), "CZK": ("1", "2", "5"), "JPY": ("1", "10", "100")}
_WORD = re.compile(r"[^\d\s.,'+−–-]+\.?(?!\d)|[^\d\s.,'+−–-]+")


def _currency_in(word: str) -> str:
    word = word.upper().removesuffix(".")
    return _SIGNS.get(word, word)


class ChipValue(Amount):
    """Its own sign overrules the currency field, unless that was changed too."""

    def pre_validate(self, form: Any) -> None:
        field = form["currency"]
        self.currency, self._sign = _currency_in(field.data), ""
        if word := _WORD.search(self.data or ""):
            named = _currency_in(word[0])
            if word[0] in (get_currency_symbol(self.currency, code) for code in ("en", "en_001")):
                named = self.currency
            if named == self.currency or is_currency(named):
                if self.currency not in ("", named, field.object_data):
                    problem = _(
                        "%(typed)s is in %(named)s, but the currency says %(currency)s.",
                        typed=self.data,
                        named=named,
                        currency=self.currency[:10],
                    )
                    raise ValidationError(f"{self.label.text}: {problem}")
                self.currency, self._sign = named, word[0]
        super().pre_validate(form)
        is_bare = (self.data or "").isdigit() and self.value != self.object_data
        if self.value and is_bare and self.currency in _COUNTED_IN_CENTS:
            whole = f"{self.data} {self.currency}"
            problem = _(
                "is that in cents? Write %(cents)s if it is, or else %(whole)s.",
                cents=say.typed(self.value / 100),
                whole=whole,
            )
            raise ValidationError(f"{self.label.text}: {problem}")

    def _without(self, currency: str) -> str:
        return (self.data or "").replace(self._sign, "", 1)


def points_only_field(points_only: bool) -> Any:
    choices = [("points", _("Points only")), ("chips", _("Chips or money"))]
    return Pick(_("What we play for"), choices, default="points" if points_only else "chips")


def usual_coins(currency: str) -> list[Decimal]:
    """What tables commonly make a chip worth."""
    return [Decimal(each) for each in _COINS.get(currency, ("0.01", "0.05", "0.1"))]


def rate_fields(rate: Rate | None, currency: str = "EUR") -> dict[str, Any]:
    return {
        "chip_value": ChipValue(_("Value of a chip"), default=rate and rate.chip),
        "currency": Text(
            _("Currency, such as EUR, HUF or CZK"), default=rate.currency if rate else currency
        ),
    }


def rate_of(form: Any) -> Rate | None:
    field = form["chip_value"]
    if field.value is None:
        return None
    rate = cash_rate(field.currency, field.value)
    check_rate(rate)
    return rate
