"""What a group stores. Kinds and fields are permanent."""

import datetime
from collections.abc import Mapping
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import Field, TypeAdapter

from companion.evening.events import Holder, Iban, PaymentUndone, Stored
from companion.rules.accounts.payments import Payment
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
    """Which member has each seat of a session, and what the session called them then.

    A seat goes by its player's id, or once it has been handed on by that of its new person.
    """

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
    """A sitting of a tournament. The first one's id is the tournament's too."""

    kind: Literal["night_started"] = "night_started"
    night: str
    date: datetime.date | None
    sessions: tuple[SessionId, ...]  # Its tables, in the order of their numbers.
    tournament: str = ""  # Of a later sitting.
    title: str = ""
    sittings: int = 1  # As planned.


class SeasonSet(Stored):
    """A calendar year is a season too, with the year for its id."""

    kind: Literal["season_set"] = "season_set"
    id: str
    name: str
    first: datetime.date
    last: datetime.date
    best: int | None = None  # Only so many of each member's evenings count.
    least: int = 1  # Evenings that it takes to be ranked.


class SeasonRemoved(Stored):
    kind: Literal["season_removed"] = "season_removed"
    id: str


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
    """A payment between two members. The last three fields are only in older logs."""

    kind: Literal["debt_paid"] = "debt_paid"
    payment: str
    account: Denomination
    digits: int
    payer: Member
    payee: Member
    amount: Decimal
    session: SessionId | None = None
    part: Decimal = Decimal(0)
    covered: Mapping[SessionId, Decimal] = {}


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
    """Only in older logs: a session left, and the part that the tab had settled stayed here."""

    kind: Literal["balances_kept"] = "balances_kept"
    account: Denomination
    digits: int
    balances: dict[Member, int]


class DebtsMoved(Stored):
    """Debts were raised and lowered, and no money changed hands."""

    kind: Literal["debts_moved"] = "debts_moved"
    id: str
    # By "Fewer payments"; by an upgrade; or as a session took away what the tab had paid of it.
    why: Literal["netted", "carried", "left"]
    account: Denomination
    digits: int
    changes: tuple[Payment, ...]  # In coins, negative where a debt is lowered.


class Upgraded(Stored):
    """Revision 0004 puts one into each group, and `upgrading.py` adds one that is `done`."""

    kind: Literal["upgraded"] = "upgraded"
    done: bool = False


class PayToSet(Stored):
    kind: Literal["pay_to_set"] = "pay_to_set"
    member: Member
    note: str
    iban: Iban = ""
    holder: Holder = ""
    shown: bool = False
    giver: str = ""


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
    | SeasonSet
    | SeasonRemoved
    | RulebookKept
    | RulebookDropped
    | DebtPaid
    | TabPaid
    | PaymentUndone
    | BalancesKept
    | DebtsMoved
    | Upgraded
    | PayToSet
    | PastAdded
    | PastCorrected
    | PastRemoved,
    Field(discriminator="kind"),
]
GROUP_EVENT: TypeAdapter[GroupEvent] = TypeAdapter(GroupEvent)
