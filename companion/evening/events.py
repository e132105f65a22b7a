"""What people enter, as it is stored and exported. Kinds and fields are permanent."""

import secrets
from dataclasses import dataclass
from datetime import date as Date
from datetime import datetime
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, TypeAdapter

from companion.rules.accounts.bank import IBAN_OR_BLANK, LONGEST_HOLDER
from companion.rules.accounts.money import Rate
from companion.rules.cards import Card
from companion.rules.entries import Entry, Player, Round, Trick
from companion.rules.house import Game, HouseRules
from companion.rules.limits import MOST_ROUNDS
from companion.rules.referee.infractions import Infraction
from companion.rules.table.schedule import Schedule
from companion.rules.table.seating import Seating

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


class Happening(Stored):
    also: bool = False  # It is one step with the event before it, and is undone with it.


class Started(Happening):
    kind: Literal["started"] = "started"
    game: Game
    players: dict[Id, str]
    rules: dict[str, Any]  # Spelt out, so that a changed default never alters an old result.
    rulebook: dict[str, Any] | None = None  # A table's own.
    people: tuple[Player, ...]
    dealer: Player
    schedule: Schedule | None = None
    stack: int | None = None
    rate: Rate | None = None
    points_only: bool = False
    title: str = ""
    in_tournament: bool = False  # Then it makes debts only if a chip has a value.
    rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)] | None = None  # Agreed, with no schedule.
    date: Date | None = None  # Of play, where the table is. Older logs go by their time in UTC.
    meta: dict[str, Any] = {}  # What an imported record held that isn't ours.


class Description(NamedTuple):
    date: Date
    title: str
    note: str


class Described(Happening):
    kind: Literal["described"] = "described"
    date: Date
    title: str
    note: str
    undoable: bool = False  # In older logs, an Undo after it took back the step before.


class Entered(Happening):
    kind: Literal["entered"] = "entered"
    id: Id
    entry: Entry
    before: Id | None = None
    seat: int | None = None  # Its place in the schedule, for a round that is inserted.
    lap: Annotated[int, Field(ge=0, le=MOST_ROUNDS)] = 0  # Of the schedule, for any other.
    meta: dict[str, Any] = {}
    tricks: tuple[Trick, ...] = ()  # Recorded before a tally or a claim finished the round.
    follows: bool = False  # It waited on a phone behind another, so other phones get both at once.


class Corrected(Happening):
    kind: Literal["corrected"] = "corrected"
    id: Id
    entry: Entry
    seat: int | None = None  # Its place in the schedule, if that is another.


class Voided(Happening):
    kind: Literal["voided"] = "voided"
    id: Id
    undo: bool = False  # Only in older logs, which have no `Undone`.
    # The next round was being recorded. The fold notes this, since an export has no old drafts.
    played_on: bool = False


class Restored(Happening):
    kind: Literal["restored"] = "restored"
    id: Id


class Drafted(Happening):
    kind: Literal["drafted"] = "drafted"
    id: str = IN_PLAY  # Or a saved round whose cards are being added.
    draft: Draft | None


class Ruled(Happening):
    kind: Literal["ruled"] = "ruled"
    id: str = IN_PLAY
    choice: Literal["play_on", "redeal", "foul"]
    infraction: Infraction | None = None
    cards: tuple[Card, ...] = ()  # Of the trick, up to the offending one.
    checked: tuple[tuple[str, str], ...] = ()  # The answers of the quick check that found a foul.


class ClaimJudged(Happening):
    """The position of a claim in a round whose plays were not recorded."""

    kind: Literal["claim_judged"] = "claim_judged"
    id: Id
    hands: dict[Player, tuple[Card, ...]]
    leader: Player
    trick: tuple[Card, ...]


class RulesCorrected(Happening):
    kind: Literal["rules_corrected"] = "rules_corrected"
    rules: dict[str, Any]
    rulebook: dict[str, Any] | None = None


class DealerChanged(Happening):
    kind: Literal["dealer_changed"] = "dealer_changed"
    dealer: Player
    instead_of: Player | None = None


class Skipped(Happening):
    kind: Literal["skipped"] = "skipped"
    contract: str
    seat: int


class Named(Happening):
    """A new player, a new name for one, or another person in their place from the start."""

    kind: Literal["named"] = "named"
    player: Id
    name: str
    person: Id | None = None  # If the seat is someone else's after all: a new id for them.


class Reseated(Happening):
    kind: Literal["reseated"] = "reseated"
    people: tuple[Player, ...]
    swapped: tuple[Player, ...] = ()


class Seated(Happening):
    """How the table stands after the step that this is part of."""

    kind: Literal["seated"] = "seated"
    seating: Seating


_Turns = Annotated[str, StringConstraints(pattern=r"^([a-z0-9_]{1,40}:[0-9]{1,6}( |$))*$")]


class Rescheduled(Happening):
    """The whole schedule from now on. As text, since a record's lists must be short."""

    kind: Literal["rescheduled"] = "rescheduled"
    plan: _Turns
    skipped: _Turns


class Swapped(Happening):
    """Two players were entered the wrong way round, from that entry on."""

    kind: Literal["swapped"] = "swapped"
    player: Player
    other: Player
    since: Id


class Picked(Happening):
    """A turn of the schedule, to be played out of order."""

    kind: Literal["picked"] = "picked"
    round: Round


class LeadSold(Happening):
    kind: Literal["lead_sold"] = "lead_sold"
    round: Round  # With no `lead` if forehand keeps it after all.


class Undone(Happening):
    kind: Literal["undone"] = "undone"


class Redone(Happening):
    kind: Literal["redone"] = "redone"


class LinkReplaced(Happening):
    kind: Literal["link_replaced"] = "link_replaced"
    role: Literal["score", "watch"]


class PlayedAgain(Happening):
    kind: Literal["played_again"] = "played_again"


class Bought(Happening):
    kind: Literal["bought"] = "bought"
    player: Player
    chips: int  # Negative to hand them back.
    seller: Player | None = None  # Otherwise they come from the box.


class StackCorrected(Happening):
    kind: Literal["stack_corrected"] = "stack_corrected"
    stack: int | None


class Closed(Happening):
    kind: Literal["closed"] = "closed"


class Reopened(Happening):
    kind: Literal["reopened"] = "reopened"


class Challenged(Happening):
    kind: Literal["challenged"] = "challenged"
    challenge: Id
    id: Id
    player: Player  # This and the note may be blank.
    note: str
    version: Round | None = None


class ChallengeSettled(Happening):
    kind: Literal["challenge_settled"] = "challenge_settled"
    challenge: Id
    upheld: bool
    corrected: bool = False  # The round was corrected, and not by using this challenge's version.


class RateSet(Happening):
    kind: Literal["rate_set"] = "rate_set"
    rate: Rate | None


class PointsOnlySet(Happening):
    kind: Literal["points_only_set"] = "points_only_set"
    points_only: bool = False


class Paid(Happening):
    kind: Literal["paid"] = "paid"
    payment: Id
    payer: Player
    payee: Player
    amount: Decimal


class PaymentUndone(Happening):
    kind: Literal["payment_undone"] = "payment_undone"
    payment: Id


Iban = Annotated[str, Field(pattern=IBAN_OR_BLANK)]
Holder = Annotated[str, Field(max_length=LONGEST_HOLDER)]


class PayNoteSet(Happening):
    kind: Literal["pay_note_set"] = "pay_note_set"
    player: Player
    note: str
    iban: Iban = ""
    holder: Holder = ""
    shown: bool = False
    giver: str = ""


Event = Annotated[
    Started
    | Described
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
    | Seated
    | Rescheduled
    | Swapped
    | Picked
    | LeadSold
    | Undone
    | Redone
    | LinkReplaced
    | PlayedAgain
    | Bought
    | StackCorrected
    | Closed
    | Reopened
    | Challenged
    | ChallengeSettled
    | RateSet
    | PointsOnlySet
    | Paid
    | PaymentUndone
    | PayNoteSet,
    Field(discriminator="kind"),
]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)

E_co = TypeVar("E_co", bound=Stored, covariant=True)


@dataclass(frozen=True, slots=True)
class Was:
    """What an event replaced or referred to. The fold notes it, for the history to tell."""

    entry: Entry | None = None
    rules: HouseRules | None = None
    name: str | None = None
    people: tuple[Player, ...] = ()
    rate: Rate | None = None
    description: Description | None = None
    events: tuple["Logged[Event]", ...] = ()


@dataclass(frozen=True)
class Logged(Generic[E_co]):
    event: E_co
    seq: int
    at: datetime
    by: Player | None = None  # Whose phone.
    was: Was = Was()


def holds_claim(event: Event) -> bool:
    """Whether folding it may need a search."""
    match event:
        case Entered(entry=Round() as round_) | Corrected(entry=Round() as round_):
            return round_.claim
        case Challenged(version=Round() as round_):
            return round_.claim
    return isinstance(event, ClaimJudged)
