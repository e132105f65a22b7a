"""A debt as the payer's bank wants it: an account, an amount, and a QR code of both."""

import unicodedata
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from hashlib import sha256
from io import BytesIO
from urllib.parse import quote

import pay_by_square
import segno
from anyascii import anyascii
from qrplatba import SpaydGenerator
from segno.helpers import make_epc_qr

from companion.rules.accounts.bank import LONGEST_HOLDER, PayTo
from companion.rules.accounts.money import Unit
from companion.rules.accounts.payments import Payment

BY_SQUARE, PLATBA, EPC = "PAY by square", "QR Platba", "EPC"
# Only in the European Economic Area is an EPC code valid without a BIC.
_EEA = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK"
_CENT = Decimal("0.01")
_MOST = Decimal("9999999.99")  # QR Platba has ten characters for it, the fewest of the three.


class _NoDate(date):
    """The library would otherwise make today the due date, and a saved code would expire."""

    def strftime(self, format: str) -> str:
        return ""


@dataclass(frozen=True)
class BankTransfer:
    payment: Payment
    unit: Unit
    pay_to: PayTo
    payer_name: str

    @property
    def amount(self) -> Decimal:
        return self.unit.from_coins(self.payment.amount)

    @property
    def standard(self) -> str | None:
        """The kind of code, or None if none can say it. Libraries would round a part of a cent."""
        country, currency = self.pay_to.iban[:2], self.unit.currency
        # A bank checks the name against the account, so no other name will do.
        if not (country and self.pay_to.holder) or self.amount > _MOST or self.amount % _CENT:
            return None
        if country == "CZ":
            return PLATBA if currency in ("CZK", "EUR") else None
        if currency != "EUR":
            return None
        return BY_SQUARE if country == "SK" else EPC if country in _EEA.split() else None

    @property
    def fingerprint(self) -> str:
        """A digest for the picture's address, so that a redrawn page fetches the new one."""
        return sha256(repr(self).encode()).hexdigest()[:8]

    def png(self) -> bytes:
        picture = BytesIO()
        self._code().save(picture, kind="png", scale=10, border=4)
        return picture.getvalue()

    def _code(self) -> segno.QRCode:
        iban, currency = self.pay_to.iban, self.unit.currency or ""
        holder = _line(self.pay_to.holder)
        message = _ascii(_line(f"Lorum {self.payer_name}"))
        if self.standard == EPC:
            # The bank compares the name with the account's, so it keeps its accents.
            return make_epc_qr(holder, iban, self.amount, text=message, encoding="utf-8")
        if self.standard == PLATBA:
            text = SpaydGenerator(  # type: ignore[no-untyped-call]
                iban,
                amount=self.amount,
                currency=currency,
                recipient_name=_escaped(_ascii(holder), 35),
                message=_escaped(message, 60),
            ).get_text()
        else:
            text = pay_by_square.generate(
                amount=self.amount,  # type: ignore[arg-type]  # It only formats it.
                iban=iban,
                date=_NoDate(1, 1, 1),
                beneficiary_name=_ascii(holder),
                note=message,
            )
        return segno.make_qr(text, error="m")


def _line(text: str) -> str:
    """A field on one line. Tabs and line ends part the fields, and EPC has 331 bytes for all."""
    return " ".join(text.split())[:LONGEST_HOLDER].encode()[:110].decode(errors="ignore")


def _ascii(text: str) -> str:
    """The text in plain letters. Emoji and other symbols are left out, not spelt out."""
    kept = (char for char in text if unicodedata.category(char) != "So")
    return _line(anyascii("".join(kept)))


def _escaped(text: str, most: int) -> str:
    """A field for QR Platba, where `*` ends one. The library neither escapes nor shortens."""
    while len(escaped := quote(text, safe=" ")) > most:
        text = text[:-1]
    return escaped.strip()
