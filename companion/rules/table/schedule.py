"""The Hungarian schedule: each contract of the list once with each seat as forehand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.rules.contracts import hungarian
from companion.rules.refusal import Refusal

SEATS = 4
Order = Literal["series", "moving", "fourfold"]
Turn = tuple[str, int]  # A contract, and the seat that is forehand in it.

OPTIONAL = tuple(contract.key for contract in hungarian.OPTIONAL)
LISTS: Mapping[str, tuple[str, ...]] = {
    "eight": ("first_last", "fifth_trick", "red_king", "quartel"),
    "six": ("first_last", "red_king"),
    "full": OPTIONAL,
}


@dataclass(frozen=True)
class Schedule:
    between: tuple[str, ...] = LISTS["eight"]
    order: Order = "series"

    def check(self) -> None:
        if len(set(self.between) & set(OPTIONAL)) != len(self.between):
            raise Refusal("contract_twice")

    @property
    def contracts(self) -> tuple[str, ...]:
        opening, closing = (
            [c.key for c in part] for part in (hungarian.OPENING, hungarian.CLOSING)
        )
        return (*opening, *self.between, *closing)

    def turns(self, first_seat: int) -> tuple[Turn, ...]:
        if self.order == "fourfold":
            steps = [(key, step) for key in self.contracts for step in range(SEATS)]
        else:
            moves = self.order == "moving"
            steps = [
                (key, series + place * moves)
                for series in range(SEATS)
                for place, key in enumerate(self.contracts)
            ]
        return tuple((key, (first_seat + step) % SEATS) for key, step in steps)


def passed_on(unplayed: Collection[Turn], steps: int) -> dict[Turn, Turn]:
    """For each turn, the one so many seats on. Where that is played, another of its contract."""
    wanted = {turn: (turn[0], (turn[1] + steps) % SEATS) for turn in unplayed}
    spare = [turn for turn in unplayed if turn not in wanted.values()]
    for turn, onward in wanted.items():
        if onward not in unplayed:
            wanted[turn] = next(each for each in spare if each[0] == turn[0])
            spare.remove(wanted[turn])
    return wanted
