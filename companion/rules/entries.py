"""What a table enters: rounds, adjustments and changes of the rules.

The field names are keys of the record file and of stored events, so they are permanent.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from companion.rules.cards import Card
from companion.rules.refusal import Refusal

Player = str
Tally = Mapping[str, Any]
MIDDLE = "middle"  # A tally's `trick` when it was neither the first nor the last.


@dataclass(frozen=True, slots=True)
class Trick:
    winner: Player
    cards: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class Lead:
    buyer: Player
    price: int


@dataclass(frozen=True, slots=True)
class Foul:
    by: Player
    points: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Round:
    contract: str
    forehand: Player
    seats: tuple[Player, ...]
    bidder: Player | None = None
    bids: tuple[tuple[Player, str], ...] | None = None
    lead: Lead | None = None
    announced: bool = False
    doubled: tuple[str, ...] = ()  # The keys of counts.
    tally: Tally | None = None
    tricks: tuple[Trick, ...] | None = None
    plays: tuple[tuple[Player, Card], ...] | None = None
    unplayed: Mapping[Player, tuple[Card, ...]] | None = None
    claim: bool = False
    foul: Foul | None = None

    @property
    def dealer(self) -> Player:
        return self.seats[self.seats.index(self.forehand) - 1]

    @property
    def starter(self) -> Player:
        """Who plays the first card."""
        return self.bidder or (self.lead.buyer if self.lead else self.forehand)

    def after(self, player: Player, steps: int = 1) -> Player:
        return self.seats[(self.seats.index(player) + steps) % len(self.seats)]

    def in_order_from(self, player: Player) -> tuple[Player, ...]:
        return tuple(self.after(player, steps) for steps in range(len(self.seats)))

    def others(self, player: Player | None) -> tuple[Player, ...]:
        return tuple(seat for seat in self.seats if seat != player)

    def unplayed_yet(self) -> "Round":
        """The round as it stood before its first card."""
        return replace(
            self, tally=None, tricks=None, plays=None, unplayed=None, claim=False, foul=None
        )


@dataclass(frozen=True, slots=True)
class Adjustment:
    adjust: Mapping[Player, int]
    reason: str


@dataclass(frozen=True, slots=True)
class RuleChange:
    rules: Mapping[str, Any]


Entry = Round | Adjustment | RuleChange
_E = TypeVar("_E", bound=Entry)


def _not_players(round_: Round) -> tuple[str, ...]:
    """The keys of its tally whose text names no player. A table's own count may have any key."""
    if round_.contract == "red_king":
        return ("trick",)
    return ("chosen",) if isinstance((round_.tally or {}).get("passed"), bool) else ()


def with_trick_numbered(round_: Round) -> Round:
    """The round as a record must have it: a middle trick as trick 2, which scores the same."""
    if round_.tally and "trick" in _not_players(round_) and round_.tally.get("trick") == MIDDLE:
        return replace(round_, tally={**round_.tally, "trick": 2})
    return round_


def with_players(entry: _E, rename: Callable[[Player], Player]) -> _E:
    """The same entry with every player replaced: names by ids, or ids by names."""

    def within(value: Any) -> Any:
        if isinstance(value, str):
            return rename(value)
        if isinstance(value, Mapping):
            renamed = {rename(player): amount for player, amount in value.items()}
            if len(renamed) < len(value):
                raise Refusal("player_twice")
            return renamed
        if isinstance(value, list | tuple):
            return tuple(within(item) for item in value)
        return value

    def answered(tally: Tally, kept: tuple[str, ...]) -> Tally:
        return {key: each if key in kept else within(each) for key, each in tally.items()}

    def paired(pairs: tuple[tuple[Player, str], ...] | None) -> Any:
        return pairs and tuple((rename(player), what) for player, what in pairs)

    if isinstance(entry, Adjustment):
        return replace(entry, adjust=within(entry.adjust))
    if isinstance(entry, Round):
        return replace(
            entry,
            forehand=rename(entry.forehand),
            seats=within(entry.seats),
            bidder=within(entry.bidder),
            bids=paired(entry.bids),
            lead=entry.lead and replace(entry.lead, buyer=rename(entry.lead.buyer)),
            tally=entry.tally and answered(entry.tally, _not_players(entry)),
            tricks=entry.tricks and tuple(Trick(rename(t.winner), t.cards) for t in entry.tricks),
            plays=paired(entry.plays),
            unplayed=within(entry.unplayed),
            foul=entry.foul and replace(entry.foul, by=rename(entry.foul.by)),
        )
    return entry
