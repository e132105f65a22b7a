"""The schedule of a points game: which contract is played when, and who is forehand in it."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from companion.rules.contracts.hungarian import CLOSING, OPENING, OPTIONAL
from companion.rules.house import HouseRules
from companion.rules.limits import MOST_SERIES
from companion.rules.options import Number
from companion.rules.refusal import Refusal
from companion.rules.rulebook.book import Order
from companion.rules.table.seating import CHAIRS

# A contract and a place: forehand's seat, plus `CHAIRS` for each lap before. In one lap, a seat
# leads a contract at most once.
Turn = tuple[str, int]

LISTS: Mapping[str, tuple[str, ...]] = {
    "eight": ("first_last", "fifth_trick", "red_king", "quartel"),
    "six": ("first_last", "red_king"),
    "full": OPTIONAL,
}


def place(seat: int, lap: int) -> int:
    return seat + CHAIRS * lap


def seat_of(turn: Turn) -> int:
    return turn[1] % CHAIRS


def lap_of(turn: Turn) -> int:
    return turn[1] // CHAIRS


@dataclass(frozen=True)
class Schedule:
    between: tuple[str, ...] = LISTS["eight"]
    order: Order = "series"
    series: int | None = None  # None: one for each seat or, with a limit, until that is passed.
    limit: int | None = None  # For a game whose rulebook has none.

    def check(self) -> None:
        if len(set(self.between) & set(OPTIONAL)) != len(self.between):
            raise Refusal("contract_twice")
        if self.series is not None and not 1 <= self.series <= MOST_SERIES:
            raise Refusal("series_count", most=MOST_SERIES)
        if self.limit is not None:
            Number(1).read("limit", self.limit)

    def contracts(self, rules: HouseRules) -> tuple[str, ...]:
        """The contracts to play: all of a table's own rulebook, or its pick of the built-in one."""
        own = tuple(rules.book.contracts)
        return own if rules.rulebook else (*OPENING, *self.between, *CLOSING)

    def limit_under(self, rules: HouseRules) -> int | None:
        return rules.book.limit.points if rules.book.limit else self.limit

    def is_open_ended(self, rules: HouseRules) -> bool:
        return self.series is None and self.limit_under(rules) is not None

    def turns(
        self, rules: HouseRules, seats: int, first_seat: int, series: int | None = None
    ) -> tuple[Turn, ...]:
        contracts, count = self.contracts(rules), series or self.series or seats
        if self.order == "chosen":  # Each takes the list in order, until they choose otherwise.
            rounds = (divmod(number, seats) for number in range(count * len(contracts)))
            steps = [(contracts[n % len(contracts)], x, n // len(contracts)) for n, x in rounds]
        elif self.order == "fourfold":
            steps = [(key, step, step // seats) for key in contracts for step in range(count)]
        else:
            moves = self.order == "moving"
            steps = [
                (key, number + index * moves, number // seats)
                for number in range(count)
                for index, key in enumerate(contracts)
            ]
        return tuple((key, place((first_seat + step) % seats, lap)) for key, step, lap in steps)


def in_free_laps(turns: Iterable[Turn], taken: Collection[Turn]) -> list[Turn]:
    """Each turn, or else the same in the first later lap that is not taken."""
    used, found = set(taken), []
    for contract, at in turns:
        while (contract, at) in used:
            at += CHAIRS
        used.add((contract, at))
        found.append((contract, at))
    return found


def passed_on(
    unplayed: Collection[Turn], played: Collection[Turn], steps: int, seats: int
) -> dict[Turn, Turn]:
    """For each turn, the one so many seats on. Where that is played, another of its contract."""
    wanted = {x: (x[0], place((seat_of(x) + steps) % seats, lap_of(x))) for x in unplayed}
    used = set(played)
    for turn, onward in wanted.items():
        if onward in used:
            free = (x for x in unplayed if x[0] == turn[0] and x not in {*used, *wanted.values()})
            wanted[turn] = next(free, None) or in_free_laps([onward], {*used, *wanted.values()})[0]
        used.add(wanted[turn])
    return wanted
