"""Fields that read what people really type, and say what is wrong in their language."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_symbol
from wtforms import Field, StringField, ValidationError
from wtforms.form import BaseForm

from companion.rules.accounts.money import parse_amount
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NOTE
from companion.rules.names import tidy, visible
from companion.rules.refusal import Refusal
from companion.web.common.responses import sent
from companion.wording import say
from companion.wording.languages import LANGUAGES, _

_LOCALES = (*LANGUAGES, "cs")  # Czech for “Kč”.
Choices = Sequence[tuple[str, str]]


def form_of(fields: Mapping[str, Any], formdata: Any = None, **defaults: Any) -> BaseForm:
    """A form filled from the POST, or from `formdata`, or else with its defaults."""
    form = BaseForm(list(fields.items()))
    form.process(sent() if formdata is None else formdata, data=defaults)
    return form


def _about(field: Field, problem: str) -> ValidationError:
    return ValidationError(f"{field.label.text}: {problem}")


class Text(StringField):
    look = "text"

    def __init__(
        self, label: str, most: int = LONGEST_NOTE, required: bool = False, **options: Any
    ) -> None:
        super().__init__(label, filters=[self._cleaned], **options)
        self.most, self.required = most, required

    def _cleaned(self, text: str | None) -> str:
        # A stored name that comes back as it was offered is still the same member of its group.
        return tidy(text or "") if text == self.object_data else visible(text or "")

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist[0] if valuelist else self.data

    def pre_validate(self, form: BaseForm) -> None:
        if self.required and not self.data:
            raise _about(self, _("this can't be blank."))
        if len(self.data or "") > self.most:
            raise _about(self, _("at most %(most)s characters.", most=self.most))


class Date(Text):
    """`value` holds the date once the form is valid, or None if the field is blank."""

    look = "date"
    value: date | None = None

    def process_data(self, value: Any) -> None:
        self.data = str(value or "")

    def pre_validate(self, form: BaseForm) -> None:
        super().pre_validate(form)
        try:
            self.value = date.fromisoformat(self.data) if self.data else None
        except ValueError:
            raise _about(self, _("a date such as 2025-12-31.")) from None


class Amount(Text):
    """`value` holds the number once the form is valid, or None if the field is blank."""

    look = "decimal"
    value: Decimal | None = None

    def __init__(self, label: str, currency: str | None = None, **options: Any) -> None:
        super().__init__(label, **options)
        self.currency = currency

    def process_data(self, value: Any) -> None:
        self.data = "" if value is None else say.typed(Decimal(value))

    def pre_validate(self, form: BaseForm) -> None:
        super().pre_validate(form)
        currency = self.currency or (form["currency"].data.upper() if "currency" in form else "")
        try:
            self.value = parse_amount(self._without(currency)) if self.data else None
        except Refusal as refusal:
            raise _about(self, say.say_refusal(refusal)) from None

    def _without(self, currency: str) -> str:
        """The text without its currency: “0,05 €” is 0.05, as long as that is the euro."""
        text = self.data or ""
        if currency and self.look == "decimal":
            for sign in (currency, *(get_currency_symbol(currency, code) for code in _LOCALES)):
                text = re.sub(re.escape(sign), " ", text, flags=re.IGNORECASE)
        return text


class Whole(Amount):
    look = "numeric"

    def __init__(
        self, label: str, least: int = 0, most: int = LARGEST_NUMBER, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self.least, self.most_number = least, most

    @property
    def number(self) -> int | None:
        return None if self.value is None else int(self.value)

    def pre_validate(self, form: BaseForm) -> None:
        super().pre_validate(form)
        if self.value is None:
            return
        if not self.least <= self.value <= self.most_number or self.value % 1:
            problem = _(
                "a whole number from %(least)s to %(most)s.",
                least=self.least,
                most=self.most_number,
            )
            raise _about(self, problem)


class Pick(Field):
    """One of a few. It looks like a `row` of buttons, a `list` of them, `players` or a `select`."""

    def __init__(
        self, label: str, choices: Choices, look: str = "row", required: bool = True, **options: Any
    ) -> None:
        super().__init__(label, **options)
        self.options, self.look, self.required = choices, look, required

    def process_data(self, value: Any) -> None:
        self.data = "" if value is None else str(value)

    def process_formdata(self, valuelist: list[Any]) -> None:
        self.data = valuelist[0] if valuelist else self.data

    def pre_validate(self, form: BaseForm) -> None:
        if self.data in dict(self.options):
            return
        if self.data:
            raise _about(self, say.why_not_offered(self.data))
        if self.required:
            raise _about(self, _("choose one."))


class Ticks(Field):
    look = "ticks"

    def __init__(self, label: str, choices: Choices, **options: Any) -> None:
        super().__init__(label, **options)
        self.options = choices

    def process_data(self, value: Any) -> None:
        self.data = list(value or ())

    def process_formdata(self, valuelist: list[Any]) -> None:
        # A blank is always sent along, which tells "none ticked" from "not asked".
        self.data = list(filter(None, valuelist)) if valuelist else self.data


def players(ids: Iterable[str], full: bool = False) -> list[tuple[str, str]]:
    word = say.name if full else say.short
    return [(player, word(player)) for player in ids]


def require(form: BaseForm) -> None:
    """Validate a form whose faults are to be reported as one refusal."""
    if not form.validate():
        problems = " ".join(str(error) for field in form for error in field.errors)
        raise Refusal("invalid_form", text=problems)
