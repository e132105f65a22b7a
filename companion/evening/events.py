"""What people enter, as it is stored and exported. Kinds and fields are permanent."""

import json
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from companion.rules.accounts.money import Rate
from companion.rules.cards import Card
from companion.rules.entries import Entry, Player, Round
from companion.rules.house import Game
from companion.rules.referee.infractions import Infraction
from companion.rules.table.schedule import Schedule

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9]{1,16}$")]
IN_PLAY = ""  # In place of a round's id: the round in progress.


def new_id() -> str:
    return secrets.token_hex(5)


@dataclass(frozen=True, slots=True)
class Draft:
    """All that is known of a round before it is saved."""

    round: Round
    passes: tuple[Player, ...] = ()
    values: tuple[int, ...] = ()  # Of the cards on the train.
    excused: tuple[int, ...] = ()  # Plays that the table let stand.

    @property
    def has_taps(self) -> bool:
        return bool(self.round.tricks or self.round.plays or self.passes or self.values)


class Stored(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Started(Stored):
    kind: Literal["started"] = "started"
    game: Game
    players: dict[Id, str]
    rules: dict[str, Any]  # Spelt out, so that a changed default never alters an old result.
    people: tuple[Player, ...]
    dealer: Player
    schedule: Schedule | None = None
    stack: int | None = None
    rate: Rate | None = None
    title: str = ""
    meta: dict[str, Any] = {}  # What an imported record held that isn't ours.


class Entered(Stored):
    kind: Literal["entered"] = "entered"
    id: Id
    entry: Entry
    before: Id | None = None
    meta: dict[str, Any] = {}


class Corrected(Stored):
    kind: Literal["corrected"] = "corrected"
    id: Id
    entry: Entry


class Voided(Stored):
    kind: Literal["voided"] = "voided"
    id: Id
    undo: bool = False
    # The next round was being recorded. The fold notes this, since an export has no old drafts.
    played_on: bool = False


class Restored(Stored):
    kind: Literal["restored"] = "restored"
    id: Id


class Drafted(Stored):
    kind: Literal["drafted"] = "drafted"
    id: str = IN_PLAY  # Or a saved round whose cards are being added.
    draft: Draft | None


class Ruled(Stored):
    kind: Literal["ruled"] = "ruled"
    id: str = IN_PLAY
    choice: Literal["play_on", "redeal", "foul"]
    infraction: Infraction | None = None


class ClaimJudged(Stored):
    """The position of a claim in a round whose plays were not recorded."""

    kind: Literal["claim_judged"] = "claim_judged"
    id: Id
    hands: dict[Player, tuple[Card, ...]]
    leader: Player
    trick: tuple[Card, ...]


class RulesCorrected(Stored):
    kind: Literal["rules_corrected"] = "rules_corrected"
    rules: dict[str, Any]


class DealerChanged(Stored):
    kind: Literal["dealer_changed"] = "dealer_changed"
    dealer: Player


class Skipped(Stored):
    kind: Literal["skipped"] = "skipped"
    contract: str
    seat: int


class Named(Stored):
    """A new player, or a new name for one."""

    kind: Literal["named"] = "named"
    player: Id
    name: str


class Reseated(Stored):
    kind: Literal["reseated"] = "reseated"
    people: tuple[Player, ...]


class Bought(Stored):
    kind: Literal["bought"] = "bought"
    player: Player
    chips: int  # Negative to hand them back.


class Closed(Stored):
    kind: Literal["closed"] = "closed"


class Reopened(Stored):
    kind: Literal["reopened"] = "reopened"


class Challenged(Stored):
    kind: Literal["challenged"] = "challenged"
    challenge: Id
    id: Id
    player: Player
    note: str
    version: Round | None = None


class ChallengeSettled(Stored):
    kind: Literal["challenge_settled"] = "challenge_settled"
    challenge: Id
    upheld: bool


class RateSet(Stored):
    kind: Literal["rate_set"] = "rate_set"
    rate: Rate | None


class Paid(Stored):
    kind: Literal["paid"] = "paid"
    payment: Id
    payer: Player
    payee: Player
    amount: Decimal


class PaymentUndone(Stored):
    kind: Literal["payment_undone"] = "payment_undone"
    payment: Id


class PayNoteSet(Stored):
    kind: Literal["pay_note_set"] = "pay_note_set"
    player: Player
    note: str


Event = Annotated[
    Started
    | Entered
    | Corrected
    | Voided
    | Restored
    | Drafted
    | Ruled
    | ClaimJudged
    | RulesCorrected
    | DealerChanged
    | Skipped
    | Named
    | Reseated
    | Bought
    | Closed
    | Reopened
    | Challenged
    | ChallengeSettled
    | RateSet
    | Paid
    | PaymentUndone
    | PayNoteSet,
    Field(discriminator="kind"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)

E_co = TypeVar("E_co", bound=Stored, covariant=True)


@dataclass(frozen=True)
class Logged(Generic[E_co]):
    event: E_co
    seq: int
    at: datetime
    by: Player | None = None  # Whose phone.


def as_json(event: Stored) -> dict[str, Any]:
    # Only `Round` drops its defaults: they mean "absent", and so can never change.
    body = event.model_dump(mode="json")
    for key in ("entry", "version", "draft"):
        if body.get(key):
            body[key] = event.model_dump(mode="json", include={key}, exclude_defaults=True)[key]
    return body


def as_text(event: Stored) -> str:
    return json.dumps(as_json(event), separators=(",", ":"))


def read_back(history: Iterable[Logged[Event]]) -> list[Logged[Event]]:
    """As it will come out of the database. Folding this proves that the session will open."""
    return [replace(each, event=EVENT.validate_json(as_text(each.event))) for each in history]
