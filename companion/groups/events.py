"""What a group stores. Kinds and fields are permanent."""

from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.evening.events import PaymentUndone, Stored

Denomination = str  # A currency, or the game whose chips are owed. No two are added up.


class GroupNamed(Stored):
    kind: Literal["group_named"] = "group_named"
    name: str


class Merged(Stored):
    kind: Literal["merged"] = "merged"
    spelling: str
    into: str | None  # None undoes a merge.


class TabPaid(Stored):
    kind: Literal["tab_paid"] = "tab_paid"
    payment: str
    account: Denomination
    digits: int
    payer: str  # Names, as a group has no ids for people.
    payee: str
    amount: Decimal


class GroupLinkReplaced(Stored):
    kind: Literal["group_link_replaced"] = "group_link_replaced"


GroupEvent = Annotated[
    GroupNamed | Merged | TabPaid | PaymentUndone | GroupLinkReplaced, Field(discriminator="kind")
]
GROUP_EVENT: TypeAdapter[GroupEvent] = TypeAdapter(GroupEvent)
