"""The verdict on a claim in big or small, with a line of play that shows it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rules.cards import DECK, RANKS, SUITS, Card, suit, winning_card
from companion.rules.referee.claim_search import (
    HELD,
    WINNING,
    Budget,
    ClaimTooHard,
    Goal,
    Search,
    State,
)
from companion.rules.referee.duties import Duty, MustBeat, legal_cards

__all__ = [
    "BEATABLE",
    "MAX_POSITIONS",
    "SURE",
    "WITH_BEST_PLAY",
    "Budget",
    "ClaimTooHard",
    "Position",
    "Verdict",
    "judge_claim",
    "judge_within",
]

SURE, WITH_BEST_PLAY, BEATABLE = "sure", "with_best_play", "beatable"

# For one claim, its line included. A count, not a clock: a record must always settle alike.
MAX_POSITIONS = 600_000

# Spent on each trick of a line in looking for a quicker end.
_SHORTCUT_POSITIONS = 800


@dataclass(frozen=True)
class Position:
    """A big or small in which no completed trick has broken the bid."""

    hands: tuple[frozenset[Card], ...]  # cards still held, by seat in order of play
    bidder: int
    leader: int  # who led, or is to lead, the current trick
    trick: tuple[Card, ...]  # on the table, from the leader; fewer cards than seats
    wants_tricks: bool  # True in big, False in small
    must_beat: bool


@dataclass(frozen=True)
class Verdict:
    """`line` is (seat, card) to the end of the trick that breaks the bid; empty when sure."""

    kind: str
    line: tuple[tuple[int, Card], ...]

    @property
    def made(self) -> bool:
        return self.kind != BEATABLE


@lru_cache(maxsize=1024)
def judge_claim(position: Position) -> Verdict:
    """The exact verdict, or `ClaimTooHard` after `MAX_POSITIONS` positions."""
    return judge_within(position, Budget(MAX_POSITIONS))


def judge_within(position: Position, budget: Budget) -> Verdict:
    """As `judge_claim`, but uncached, and counting positions in the caller's budget."""
    state = _state(position)
    goal = Goal(len(position.hands), position.wants_tricks, position.must_beat, True)
    helped = Search(goal, budget)
    if not helped.breaks(state):
        return Verdict(SURE, ())
    resisted = Search(replace(goal, helped=False), budget)
    if resisted.breaks(state):
        return Verdict(BEATABLE, _line(resisted, position))
    return Verdict(WITH_BEST_PLAY, _line(helped, position))


def _turn(position: Position) -> int:
    return (position.leader + len(position.trick)) % len(position.hands)


def _winner(position: Position) -> int:
    place = position.trick.index(winning_card(position.trick))
    return (position.leader + place) % len(position.hands)


def _play(position: Position, card: Card) -> Position:
    """The position after the card. A trick that it completes stays on the table."""
    hands = tuple(hand - {card} for hand in position.hands)
    return replace(position, hands=hands, trick=(*position.trick, card))


def _state(position: Position) -> State:
    """The position in the search's own terms."""

    def from_bidder(seat: int) -> int:
        return (seat - position.bidder) % len(position.hands)

    symbols = {
        card: HELD[from_bidder(seat)] for seat, hand in enumerate(position.hands) for card in hand
    }
    if position.trick:
        symbols[winning_card(position.trick)] = WINNING[from_bidder(_winner(position))]
    suits = {name: "".join(symbols.get(name + rank, "") for rank in RANKS) for name in SUITS}
    led = suits.pop(suit(position.trick[0])) if position.trick else ""
    others = tuple(sorted(suits.values()))
    return led, others, from_bidder(position.leader), from_bidder(_turn(position)), 0


def _floors(position: Position) -> range:
    """The size of a hand after this trick, and after each later one but the last."""
    return range(len(position.hands[_turn(position)]) - 1, 0, -1)


def _quickest(search: Search, position: Position) -> Search:
    """A search that breaks the bid in fewer tricks, if one comes cheaply; else the same one."""
    with search.budget.at_most(_SHORTCUT_POSITIONS):
        for floor in _floors(position):
            if floor <= search.goal.floor:
                break
            sooner = Search(replace(search.goal, floor=floor), search.budget)
            if sooner.breaks(_state(position)):
                return sooner
    return search


def _next_card(search: Search, position: Position) -> Card:
    """The next card of a line. Going in the search's own order reuses what it has proved."""
    seat = _turn(position)
    moves = list(search.moves(_state(position)))
    if seat == position.bidder and not search.goal.helped:
        # Every card loses in the end: choose one that at least survives this trick.
        floor = max(_floors(position), default=0)
        this_trick = Search(replace(search.goal, floor=floor), search.budget)
        chosen = next((move for move in moves if not this_trick.breaks(move)), moves[0])
    else:
        chosen = next(move for move in moves if search.breaks(move))
    duties = (Duty(), MustBeat()) if position.must_beat else (Duty(),)
    cards = sorted(legal_cards(position.hands[seat], position.trick, duties), key=DECK.index)
    if seat == position.bidder:
        cards.reverse()  # of equal cards, a bidder plays the highest
    return next(card for card in cards if _state(_play(position, card)) == chosen)


def _line(search: Search, position: Position) -> tuple[tuple[int, Card], ...]:
    """Play out a position that the search has found to break the bid."""
    line = []
    while True:
        search = _quickest(search, position)
        while len(position.trick) < len(position.hands):
            card = _next_card(search, position)
            line.append((_turn(position), card))
            position = _play(position, card)
        winner = _winner(position)
        if (winner == position.bidder) != position.wants_tricks:
            return tuple(line)
        position = replace(position, leader=winner, trick=())
