"""The exact search behind a claim: can the bid be broken?

Seats are counted from the bidder, who is 0. A suit is the string of its cards' holders, lowest
card first, so "0021" gives the bidder the two lowest. The card that is winning the trick stays in
its suit as a letter, "a" for seat 0 to "d" for seat 3. Other cards that are gone leave no gap and
suits have no names, so positions that play alike are one position, and neighbouring cards in one
hand are one move.

Big is settled by counting (`_stopped`). Small is searched, and simpler games cut the search short.
In each the bid is at least as easy to break, so a bid that survives one survives the real game:

- each suit taken alone, with the defenders free to discard at will (`_threats`);
- the *blurred* game: defenders' cards with no card of the bidder's between them rank equal, and
  any defender who ties for a trick may lead the next;
- the *lazy* game, for when all play to break the bid: a discard is only counted, and is named
  later if being without that card matters. With nobody to surprise, this game is exact.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rules.refusal import Refusal

BIDDER = 0
HELD = "0123"
WINNING = "abcd"

# The suit led ("" before the lead), the other suits sorted, the leader, the seat to play, and
# each seat's count of unnamed discards, four bits a seat (0 outside the lazy game).
State = tuple[str, tuple[str, ...], int, int, int]

_DEFENDERS_RUN = re.compile("[123bcd]+")
_WITHOUT_WINNING = str.maketrans("", "", WINNING)
_ONTO_BIDDER = 0x1110  # the bits of `_threats` whose taker is the bidder

_remembered = lru_cache(maxsize=1 << 14)


class ClaimTooHard(Refusal):
    """The search reached its cap before it reached a verdict."""

    def __init__(self) -> None:
        super().__init__("claim_too_hard")


@dataclass
class Budget:
    """Positions searched, against a cap."""

    cap: int
    spent: int = 0

    @contextmanager
    def at_most(self, positions: int) -> Iterator[None]:
        """Abandon the block, quietly, if it needs more positions than this."""
        cap = self.cap
        self.cap = min(cap, self.spent + positions)
        try:
            with suppress(ClaimTooHard):
                yield
        finally:
            self.cap = cap


@dataclass(frozen=True)
class Goal:
    """Can the bid be broken, by the time each hand is down to `floor` cards?"""

    seats: int
    wants_tricks: bool
    must_beat: bool
    helped: bool  # whether the bidder plays to fail
    floor: int = 0
    blurred: bool = False
    lazy: bool = False


@_remembered
def _blur(suit: str) -> str:
    return _DEFENDERS_RUN.sub(lambda run: "".join(sorted(run[0])), suit)


def _choices(suit: str, seat: int) -> list[int]:
    """Where the seat's cards lie, lowest first, with one card standing for its neighbours."""
    own = HELD[seat]
    return [at for at, holder in enumerate(suit) if holder == own and suit[at - 1 : at] != own]


def _put(suit: str, at: int, symbol: str) -> str:
    return suit[:at] + symbol + suit[at + 1 :]


@_remembered
def _gather(led: str, blurred: bool) -> tuple[str, tuple[int, ...]]:
    """What is left of the suit after the trick, and who wins it: one seat, unless blurred."""
    rest = led.translate(_WITHOUT_WINNING)
    winners = tuple(seat for seat, symbol in enumerate(WINNING) if symbol in led)
    return (_blur(rest) if blurred else rest), winners


def _rivals(led: str, blurred: bool) -> tuple[int, int]:
    """Where the cards that may beat the winning card begin, and where those that must do."""
    top = len(led.rstrip(HELD))
    return (led.rfind("0", 0, top) + 1 if blurred and "a" not in led else top), top


@_remembered
def _follows(led: str, seat: int, must_beat: bool, ducks: bool, blurred: bool) -> tuple[str, ...]:
    """The suit led, after each card of it that is worth trying."""
    ties, top = _rivals(led, blurred)
    choices = _choices(led, seat)
    under = [_put(led, at, "") for at in reversed(choices) if at < ties]
    level = [_put(led, at, WINNING[seat]) for at in choices if ties <= at < top]
    over = [
        led[:top].translate(_WITHOUT_WINNING) + _put(led, at, WINNING[seat])[top:]
        for at in choices
        if at >= top
    ]
    if must_beat and over:
        under = []
    elif ducks and seat == BIDDER:
        under = under[:1]  # with no duty to beat, a lower card is never worse to keep
    moves = under + level + (over[::-1] if seat == BIDDER else over)
    return tuple(map(_blur, moves) if blurred else moves)


@_remembered
def _lazy_plays(
    led: str, seat: int, must_beat: bool, unnamed: int, blurred: bool
) -> tuple[tuple[str, int], ...]:
    """Each play in the lazy game: the suit led, and the change in the seat's unnamed discards.

    Naming earlier discards only matters when that lifts a duty: to beat, or to follow suit.
    """
    own = HELD[seat]
    plays = [(after, 0) for after in _follows(led, seat, must_beat, False, blurred)]
    top = _rivals(led, blurred)[1]
    if must_beat and 0 < (higher := led.count(own, top)) <= unnamed:
        freed = led[:top] + led[top:].replace(own, "")
        plays[:0] = [(after, -higher) for after in _follows(freed, seat, True, False, blurred)]
    if (length := led.count(own)) <= unnamed:
        void = led.replace(own, "")
        plays.append((_blur(void) if blurred else void, 1 - length))
    return tuple(plays)


@_remembered
def _leads(suit: str, seat: int, ducks: bool, blurred: bool) -> tuple[tuple[int, str, str], ...]:
    """Each lead as (order, suit, suit after). Try threats first, and a free discard last."""
    threatens = _threats(suit, ducks, blurred) >> 4 * seat & 1
    order = 0 if threatens else 1 if "0" in suit else 2
    moves = (_put(suit, at, WINNING[seat]) for at in _choices(suit, seat))
    return tuple(
        (8 * order + n, suit, _blur(led) if blurred else led) for n, led in enumerate(moves)
    )


@_remembered
def _discards(
    suit: str, seat: int, ducks: bool, helped: bool, blurred: bool
) -> tuple[tuple[tuple[int, ...], str, str], ...]:
    """Each discard as (order, suit, suit after). The order only saves time."""
    before = _threats(suit, ducks, blurred)
    dangerous = bool(before & _ONTO_BIDDER)
    moves = []
    for n, at in enumerate(reversed(_choices(suit, seat))):
        rest = _blur(_put(suit, at, "")) if blurred else _put(suit, at, "")
        lost = before & ~_threats(rest, ducks, blurred)
        order: tuple[int, ...]
        if seat != BIDDER:
            # Keep the threats, and throw the high cards that would rescue the bidder.
            rescues = dangerous and n == 0 and at > suit.rfind("0")
            order = (bool(lost & _ONTO_BIDDER), not rescues, "0" in suit, lost.bit_count(), n)
        elif helped:
            order = (dangerous, (lost & _ONTO_BIDDER).bit_count(), -n)
        else:
            order = (not dangerous, -(lost & _ONTO_BIDDER).bit_count(), n)
        moves.append((order, suit, rest))
    # As in following suit, a bidder with no duty to beat does best to throw the highest.
    return tuple(moves[:1] if ducks and seat == BIDDER else moves)


def _stopped(suit: str, helped: bool) -> bool:
    """Big: whether the bidder, on lead, loses a trick in this suit.

    A careless bidder leads under any higher card. A careful one leads from the top, and a
    defender's best card must outlast the bidder's higher ones. There is no squeeze: the defender
    needs to keep only that one suit, and no more of it than the bidder holds.
    """
    for defender in HELD[1:]:
        best = suit.rfind(defender)
        if "0" in suit[: best + 1] and (helped or suit.count(defender) > suit.count("0", best)):
            return True
    return False


@_remembered
def _threats(suit: str, ducks: bool, blurred: bool) -> int:
    """Small: bit `4 * leader + taker` is set unless that lead can never give that seat a trick.

    A taker needs a card above the leader's lowest. A bidder who always ducks as high as possible
    is left with their nth lowest card only after n leads below it. The last of those leaders has
    played to all n, and has used up a low card on each, except on the leads of later seats, which
    the bidder must answer first.
    """
    own = [at for at, holder in enumerate(suit) if holder == "0"]
    threats = 0
    for leader, holder in enumerate(HELD):
        if leader == BIDDER or (lowest := suit.find(holder)) < 0:
            continue
        above = suit[suit.rfind("0", 0, lowest) + 1 if blurred else lowest :]
        for taker in (1, 2, 3):
            if taker != leader and HELD[taker] in above:
                threats |= 1 << 4 * leader + taker
        for nth, at in enumerate(own, 1):
            low_leads = sum(other >= holder for other in suit[:at])
            if lowest < at and (not ducks or min(low_leads, suit.count(holder)) >= nth):
                threats |= 1 << 4 * leader
    return threats


@_remembered
def _reaches_bidder(threats: int, leaders: tuple[int, ...]) -> bool:
    """Whether the lead could pass, hand to hand, from one of these seats to the bidder."""
    reached = set(leaders)
    for _ in range(3):
        reached |= {to for seat in reached for to in range(4) if threats >> 4 * seat + to & 1}
    return BIDDER in reached


@_remembered
def _outlook(
    led: str, leader: int, seat: int, ducks: bool, blurred: bool
) -> tuple[int, tuple[int, ...]]:
    """Once the bidder has played: the threats left in the suit led, and who may win the trick."""
    rest, winners = _gather(led, blurred)
    rivals = led[_rivals(led, blurred)[0] :]
    waiting = range(seat, leader or len(HELD))
    return _threats(rest, ducks, blurred), (*winners, *(s for s in waiting if HELD[s] in rivals))


class Search:
    """Answers one `Goal` for any state, and remembers its answers."""

    def __init__(self, goal: Goal, budget: Budget) -> None:
        self.goal = goal
        self.budget = budget
        self._known: dict[State, bool] = {}
        # Whether the bidder is free to, and wants to, play under the winning card.
        self._ducks = not (goal.wants_tricks or goal.must_beat or goal.helped)
        self._blurred = goal.blurred
        self._bound = None  # the simpler game to ask first
        if not (goal.wants_tricks or goal.blurred):
            if goal.helped and not goal.lazy:
                self._bound = Search(replace(goal, lazy=True), budget)
            else:
                self._bound = Search(replace(goal, blurred=True), budget)

    def breaks(self, state: State) -> bool:
        """Whether the bid fails from here. The state may hold a finished trick."""
        led, suits, leader, seat, unnamed = state
        known = self._known
        if led and seat == leader:
            rest, winners = _gather(led, self._blurred)
            if (winners[0] == BIDDER) != self.goal.wants_tricks:
                return True
            suits = tuple(sorted((rest, *suits)))
            for winner in winners:
                after = ("", suits, winner, winner, unnamed)
                if known[after] if after in known else self.breaks(after):
                    return True
            return False
        if (result := known.get(state)) is None:
            self.budget.spent += 1
            if self.budget.spent > self.budget.cap:
                raise ClaimTooHard
            if (result := self._at_sight(state)) is None:
                if seat != BIDDER or self.goal.helped:
                    result = False
                    for move in self.moves(state):  # Recursion through `any` is much slower.
                        if result := self.breaks(move):
                            break
                else:
                    moves = list(self.moves(state))
                    # An escape that is already proved saves proving another.
                    result = False not in map(known.get, moves)
                    for move in moves:
                        result = result and self.breaks(move)
            known[state] = result
        return result

    def _at_sight(self, state: State) -> bool | None:
        """The answer, where no card has to be tried."""
        led, suits, leader, seat, unnamed = state
        goal, bound = self.goal, self._bound
        if bound and not bound.goal.blurred:
            return bound.breaks(state)
        if led:
            # Within a trick, look only after the bidder's card: little changes on the others.
            if seat != BIDDER + 1 or goal.wants_tricks:
                return None
            threats, leaders = _outlook(led, leader, seat, self._ducks, self._blurred)
        elif "".join(suits).count("0") - (unnamed & 15) <= goal.floor:
            return False
        elif goal.wants_tricks:
            return None if goal.floor else any(_stopped(s, goal.helped) for s in suits)
        else:
            threats, leaders = 0, (leader,)
        for suit in suits:
            threats |= _threats(suit, self._ducks, self._blurred)
        if not _reaches_bidder(threats, leaders):
            return False
        if bound and not led:
            blurred = ("", tuple(sorted(map(_blur, suits))), leader, seat, unnamed)
            return None if bound.breaks(blurred) else False
        return None

    def moves(self, state: State) -> Iterator[State]:
        """The state after each card worth trying, the most promising first."""
        led, suits, leader, seat, unnamed = state
        goal, ducks, blurred = self.goal, self._ducks, self._blurred
        following = (seat + 1) % goal.seats
        if not led:
            leads = [move for suit in suits for move in _leads(suit, seat, ducks, blurred)]
            for _, suit, after in sorted(leads):
                at = suits.index(suit)
                yield after, suits[:at] + suits[at + 1 :], leader, following, unnamed
        elif goal.lazy:
            spare = unnamed >> 4 * seat & 15
            for after, change in _lazy_plays(led, seat, goal.must_beat, spare, blurred):
                yield after, suits, leader, following, unnamed + (change << 4 * seat)
        elif HELD[seat] in led:
            for after in _follows(led, seat, goal.must_beat, ducks, blurred):
                yield after, suits, leader, following, unnamed
        else:
            helped = goal.helped
            discards = [m for suit in suits for m in _discards(suit, seat, ducks, helped, blurred)]
            for _, suit, after in sorted(discards):
                rest = list(suits)
                rest[suits.index(suit)] = after
                rest.sort()
                yield led, tuple(rest), leader, following, unnamed
