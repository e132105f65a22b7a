"""Where someone wants to be paid."""

import re
from dataclasses import asdict, dataclass, field
from datetime import datetime
from itertools import cycle
from typing import Any

from stdnum import iban, numdb
from stdnum.cz import bankaccount

from companion.rules.refusal import Refusal

LONGEST_HOLDER = 70  # What a SEPA transfer carries.
IBAN_OR_BLANK = r"^([A-Z]{2}[0-9]{2}[A-Z0-9]{1,30})?$"


@dataclass(frozen=True)
class PayTo:
    note: str = ""
    iban: str = ""
    holder: str = ""
    shown: bool = False  # On links that can only watch.
    since: datetime | None = field(default=None, compare=False)
    giver: str = field(default="", compare=False)  # A digest of the phone that gave it.

    def details(self) -> dict[str, Any]:
        """As an event holds it."""
        return {key: value for key, value in asdict(self).items() if key != "since"}

    def __bool__(self) -> bool:
        return bool(self.note or self.iban)

    @property
    def spaced(self) -> str:
        return iban.format(self.iban)


def parse_account(text: str) -> str:
    """The IBAN of an account as people write it: an IBAN, or a Hungarian or Czech number."""
    typed = re.sub("[‐-―−]", "-", "".join(text.split()))
    if re.fullmatch("[0-9-]+/[0-9]+", typed):
        return _czech(typed)
    if re.fullmatch("[0-9]{8}-?[0-9]{8}(-?[0-9]{8})?", typed):
        return _hungarian(typed.replace("-", "").ljust(24, "0"))
    return _iban(typed)


def _with_check_digits(country: str, number: str) -> str:
    return f"{country}{iban.calc_check_digits(f'{country}00{number}')}{number}"


def _czech(text: str) -> str:
    if not bankaccount.is_valid(text):
        raise Refusal("not_a_czech_account")
    prefix, number, bank = re.split("[-/]", bankaccount.format(text))
    return _with_check_digits("CZ", bank + prefix + number)


def _hungarian(digits: str) -> str:
    for part in digits[:8], digits[8:]:
        if sum(int(digit) * weight for digit, weight in zip(part, cycle((9, 7, 3, 1)))) % 10:
            raise Refusal("not_a_hungarian_account")
    return _with_check_digits("HU", digits)


def _iban(text: str) -> str:
    number = iban.compact(text).removeprefix("IBAN").removeprefix(":")
    if not text:
        return ""
    layout = numdb.get("iban").info(number[:2] or "?")[0][1].get("bban")
    if not layout:
        raise Refusal("iban_country")
    if stray := re.search("[^A-Z0-9]", number):
        raise Refusal("iban_character", text=stray[0])
    length = 4 + sum(map(int, re.findall("[0-9]+", layout)))
    if len(number) != length:
        raise Refusal("iban_length", text=number[:2], total=length, found=len(number))
    if not (re.match(IBAN_OR_BLANK, number) and iban.is_valid(number)):
        raise Refusal("iban_mistyped")
    return number
