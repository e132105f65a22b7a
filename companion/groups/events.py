"""What a group stores. Kinds and fields are permanent."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.evening.events import Holder, Iban, PaymentUndone, Stored
from companion.rules.entries import Player

Member = str  # An id. A name is only its label.
SessionId = str
Denomination = str  # A currency, or the game whose chips are owed. No two are added up.


class GroupNamed(Stored):
    kind: Literal["group_named"] = "group_named"
    name: str


class GroupLinkReplaced(Stored):
    kind: Literal["group_link_replaced"] = "group_link_replaced"


class ReadLinkMade(Stored):
    kind: Literal["read_link_made"] = "read_link_made"


# Members


class MemberAdded(Stored):
    kind: Literal["member_added"] = "member_added"
    member: Member
    name: str
    by_hand: bool = False  # Else they are listed only while a result or payment is theirs.


class MemberRenamed(Stored):
    kind: Literal["member_renamed"] = "member_renamed"
    member: Member
    name: str


class MembersMerged(Stored):
    kind: Literal["members_merged"] = "members_merged"
    member: Member
    into: Member | None  # None undoes a merge.


class MemberRetired(Stored):
    kind: Literal["member_retired"] = "member_retired"
    member: Member
    retired: bool


class Linked(Stored):
    """Which member each player of a session is, and what the session called them then."""

    kind: Literal["linked"] = "linked"
    session: SessionId
    members: dict[Player, Member]
    names: dict[Player, str]


class Merged(Stored):
    """Only in older logs, which name people."""

    kind: Literal["merged"] = "merged"
    spelling: str
    into: str | None


class NightStarted(Stored):
    kind: Literal["night_started"] = "night_started"
    night: str
    date: datetime.date | None
    sessions: tuple[SessionId, ...]  # Its tables, in the order of their numbers.


# Rulebooks


class RulebookKept(Stored):
    kind: Literal["rulebook_kept"] = "rulebook_kept"
    game: str
    rulebook: str  # As JSON.
    since: datetime.datetime | None = None  # When the session that left it behind began.


class RulebookDropped(Stored):
    kind: Literal["rulebook_dropped"] = "rulebook_dropped"
    game: str


# Money


class DebtPaid(Stored):
    kind: Literal["debt_paid"] = "debt_paid"
    payment: str
    account: Denomination
    digits: int
    payer: Member
    payee: Member
    amount: Decimal
    session: SessionId | None = None  # On whose summary it was marked,
    part: Decimal = Decimal(0)  # and how much of it was that session's.
    covered: Mapping[SessionId, Decimal] = {}  # How much of each session's debt it paid.


class TabPaid(Stored):
    """Only in older logs, which name people."""

    kind: Literal["tab_paid"] = "tab_paid"
    payment: str
    account: Denomination
    digits: int
    payer: str
    payee: str
    amount: Decimal


class BalancesKept(Stored):
    """A session left the group. The part of its debts that the tab had settled stays here."""

    kind: Literal["balances_kept"] = "balances_kept"
    account: Denomination
    digits: int
    balances: dict[Member, int]


class PayToSet(Stored):
    kind: Literal["pay_to_set"] = "pay_to_set"
    member: Member
    note: str
    iban: Iban = ""
    holder: Holder = ""
    shown: bool = False


# The past


class PastEvening(Stored):
    """Results alone: chips won, or in a points game penalty points. They make no debt."""

    id: str
    date: datetime.date
    game: str
    results: dict[Member, int]
    note: str = ""
    game_name: str = ""  # Of a rulebook that the group may know only from a sheet.


class PastAdded(Stored):
    kind: Literal["past_added"] = "past_added"
    batch: str  # What is undone as one.
    evenings: tuple[PastEvening, ...]
    source: str = ""  # The name of an imported sheet,
    spellings: dict[str, Member] = Field(default_factory=dict)  # and whom its own spellings meant.


class PastCorrected(Stored):
    kind: Literal["past_corrected"] = "past_corrected"
    evening: PastEvening


class PastRemoved(Stored):
    kind: Literal["past_removed"] = "past_removed"
    evenings: tuple[str, ...]


GroupEvent = Annotated[
    GroupNamed
    | GroupLinkReplaced
    | ReadLinkMade
    | MemberAdded
    | MemberRenamed
    | MembersMerged
    | MemberRetired
    | Linked
    | Merged
    | NightStarted
    | RulebookKept
    | RulebookDropped
    | DebtPaid
    | TabPaid
    | PaymentUndone
    | BalancesKept
    | PayToSet
    | PastAdded
    | PastCorrected
    | PastRemoved,
    Field(discriminator="kind"),
]
GROUP_EVENT: TypeAdapter[GroupEvent] = TypeAdapter(GroupEvent)
