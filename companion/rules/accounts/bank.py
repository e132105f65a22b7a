"""Where someone wants to be paid."""

import re
from dataclasses import dataclass

from stdnum import iban, numdb

from companion.rules.refusal import Refusal

LONGEST_HOLDER = 70  # What a SEPA transfer carries.
IBAN_OR_BLANK = r"^([A-Z]{2}[0-9]{2}[A-Z0-9]{1,30})?$"


@dataclass(frozen=True)
class PayTo:
    note: str = ""
    iban: str = ""
    holder: str = ""
    shown: bool = False  # On links that can only watch.

    def __bool__(self) -> bool:
        return bool(self.note or self.iban)

    @property
    def spaced(self) -> str:
        return iban.format(self.iban)


def parse_iban(text: str) -> str:
    """Read an IBAN in any spacing and case, with or without the word before it."""
    number = iban.compact("".join(text.split())).removeprefix("IBAN").removeprefix(":")
    if not text.strip():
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
