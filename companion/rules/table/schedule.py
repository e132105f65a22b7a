"""The Hungarian schedule: each contract of the list once with each seat as forehand."""

from collections.abc import Mapping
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

    def turns(self, first_seat: int) -> list[Turn]:
        if self.order == "fourfold":
            steps = [(key, step) for key in self.contracts for step in range(SEATS)]
        else:
            moves = self.order == "moving"
            steps = [
                (key, series + place * moves)
                for series in range(SEATS)
                for place, key in enumerate(self.contracts)
            ]
        return [(key, (first_seat + step) % SEATS) for key, step in steps]
