"""A settlement is transfers with reasons. The pot is an account, so chips can't vanish."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.rules.cards import Card
from companion.rules.entries import Player

Account = str
POT: Account = ""  # No player can have a blank name.


@dataclass(frozen=True, slots=True)
class Reason:
    code: str
    count: int = 0
    cards: tuple[Card, ...] = ()
    players: tuple[Player, ...] = ()
    name: str = ""  # The table's own word for what was counted.
    doubled: bool = False
    stake: int = 1  # Chips for each point.


@dataclass(frozen=True, slots=True)
class Transfer:
    payer: Account
    payee: Account
    chips: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Score:
    """Penalty points of a points game."""

    player: Player
    points: int
    reason: Reason


@dataclass(frozen=True, slots=True)
class Settlement:
    outcome: Reason
    transfers: tuple[Transfer, ...] = ()
    scores: tuple[Score, ...] = ()


def share_pot(pot: int, takers: Sequence[Player], code: str) -> list[Transfer]:
    """Share the pot equally. Chips that don't divide stay in it."""
    share = pot // len(takers)
    return [Transfer(POT, taker, share, Reason(code, len(takers))) for taker in takers if share]


def net_chips(transfers: Iterable[Transfer]) -> defaultdict[Account, int]:
    net: defaultdict[Account, int] = defaultdict(int)
    for transfer in transfers:
        net[transfer.payer] -= transfer.chips
        net[transfer.payee] += transfer.chips
    return net


def net_points(scores: Iterable[Score]) -> defaultdict[Player, int]:
    net: defaultdict[Player, int] = defaultdict(int)
    for score in scores:
        net[score.player] += score.points
    return net
