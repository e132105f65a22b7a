"""The schedule of a points game: each contract of the list once with each seat as forehand."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.rules.contracts.hungarian import CLOSING, OPENING, OPTIONAL
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal

Order = Literal["series", "moving", "fourfold"]
Turn = tuple[str, int]  # A contract, and the seat that is forehand in it.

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

    def contracts(self, rules: HouseRules) -> tuple[str, ...]:
        """A table's own rulebook is its list. Of the built-in one, the table picks a part."""
        return (
            tuple(rules.book.contracts) if rules.rulebook else (*OPENING, *self.between, *CLOSING)
        )

    def turns(self, rules: HouseRules, seats: int, first_seat: int) -> tuple[Turn, ...]:
        contracts = self.contracts(rules)
        if self.order == "fourfold":
            steps = [(key, step) for key in contracts for step in range(seats)]
        else:
            moves = self.order == "moving"
            steps = [
                (key, series + place * moves)
                for series in range(seats)
                for place, key in enumerate(contracts)
            ]
        return tuple((key, (first_seat + step) % seats) for key, step in steps)


def passed_on(unplayed: Collection[Turn], steps: int, seats: int) -> dict[Turn, Turn]:
    """For each turn, the one so many seats on. Where that is played, another of its contract."""
    wanted = {turn: (turn[0], (turn[1] + steps) % seats) for turn in unplayed}
    spare = [turn for turn in unplayed if turn not in wanted.values()]
    for turn, onward in wanted.items():
        if onward not in unplayed:
            wanted[turn] = next(each for each in spare if each[0] == turn[0])
            spare.remove(wanted[turn])
    return wanted
