"""The exact search behind a claim: can the bid be broken?

Seats are counted from the bidder, who is 0. A suit is the string of its cards' holders, lowest
card first, so "0021" gives the bidder the two lowest. In the suit led, `TOP` stands for the card
that is winning the trick. Cards that are gone leave no gap and suits have no names, so positions
that play alike are one position, and neighbouring cards in one hand are one move.
"""

from functools import lru_cache

from companion.rules.refusal import N_, Refusal

BIDDER = 0
TOP = "*"
SEATS = "0123"
TO_THE_END = 99

Suits = tuple[str, ...]

_remembered = lru_cache(maxsize=1 << 15)


class ClaimTooHard(Refusal):
    """The search reached its cap before it reached a verdict."""

    def __init__(self) -> None:
        super().__init__(
            N_(
                "There is no verdict: this claim has too many ways to play out. "
                "Play on for a trick or two, then claim again."
            )
        )


class Budget:
    """Positions searched for one claim, against its cap."""

    def __init__(self, cap: int) -> None:
        self.cap = cap
        self.spent = 0

    def spend(self) -> None:
        self.spent += 1
        if self.spent > self.cap:
            raise ClaimTooHard


def _choices(suit: str, seat: int) -> list[int]:
    """Where the seat's cards lie, lowest first, with one card standing for each run."""
    own = SEATS[seat]
    return [at for at, holder in enumerate(suit) if holder == own and suit[at - 1 : at] != own]


@_remembered
def _leads(suit: str, seat: int) -> Suits:
    return tuple(suit[:at] + TOP + suit[at + 1 :] for at in _choices(suit, seat))


@_remembered
def _discards(suit: str, seat: int) -> Suits:
    return tuple(suit[:at] + suit[at + 1 :] for at in reversed(_choices(suit, seat)))


@_remembered
def _follows(led: str, seat: int, must_beat: bool) -> tuple[tuple[str, bool], ...]:
    """The suit after each legal card, and whether that card is now winning."""
    top = led.index(TOP)
    choices = _choices(led, seat)
    under = [(led[:at] + led[at + 1 :], False) for at in reversed(choices) if at < top]
    over = [
        (led[:top] + led[top + 1 : at] + TOP + led[at + 1 :], True) for at in choices if at > top
    ]
    return tuple(over if must_beat and over else under + over)


def _stopped(suit: str, helped: bool) -> bool:
    """Big: whether the bidder, on lead, loses a trick in this suit."""
    if "0" not in suit:
        return False
    for defender in SEATS[1:]:
        best = suit.rfind(defender)
        if best > suit.index("0") and (helped or suit.count(defender) > suit.count("0", best)):
            return True
    return False


class Search:
    def __init__(
        self, seats: int, wants_tricks: bool, must_beat: bool, helped: bool, budget: Budget
    ) -> None:
        self.seats = seats
        self.wants_tricks = wants_tricks
        self.must_beat = must_beat
        self.helped = helped
        self.budget = budget
        self.known: dict[object, bool] = {}

    def lead(self, suits: Suits, leader: int, tricks: int) -> bool:
        if self.wants_tricks:
            return any(_stopped(suit, self.helped) for suit in suits)
        if leader != BIDDER and not any("0" in suit.lstrip("0") for suit in suits):
            return False
        key = (suits, leader, tricks)
        if (known := self.known.get(key)) is not None:
            return known
        self.budget.spend()
        goal = self.helped or leader != BIDDER
        result = not goal
        for at, suit in enumerate(suits):
            others = suits[:at] + suits[at + 1 :]
            if any(
                self.follow(led, others, leader, (leader + 1) % self.seats, leader, tricks) == goal
                for led in _leads(suit, leader)
            ):
                result = goal
                break
        self.known[key] = result
        return result

    def follow(
        self, led: str, others: Suits, leader: int, seat: int, winner: int, tricks: int
    ) -> bool:
        if seat == leader:
            if (winner == BIDDER) != self.wants_tricks:
                return True
            if tricks == 1:
                return False
            suits = tuple(sorted((led.replace(TOP, ""), *others)))
            return self.lead(suits, winner, tricks if tricks == TO_THE_END else tricks - 1)
        key = (led, others, leader, seat, winner, tricks)
        if (known := self.known.get(key)) is not None:
            return known
        self.budget.spend()
        goal = self.helped or seat != BIDDER
        after = (seat + 1) % self.seats
        if follows := _follows(led, seat, self.must_beat):
            outcomes = (
                self.follow(rest, others, leader, after, seat if wins else winner, tricks)
                for rest, wins in follows
            )
        else:
            outcomes = (
                self.follow(
                    led,
                    tuple(sorted((*others[:at], rest, *others[at + 1 :]))),
                    leader,
                    after,
                    winner,
                    tricks,
                )
                for at, suit in enumerate(others)
                for rest in _discards(suit, seat)
            )
        result = self.known[key] = goal if goal in outcomes else not goal
        return result
