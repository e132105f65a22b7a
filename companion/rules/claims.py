"""The verdict on a claim in big or small, with a line of play that shows it."""

from dataclasses import dataclass, replace
from functools import lru_cache

from companion.rules.cards import DECK, SUITS, Card, height, suit, winning_card
from companion.rules.claim_search import SEATS, TO_THE_END, TOP, Budget, ClaimTooHard, Search
from companion.rules.duties import FOLLOW_SUIT, MUST_BEAT, legal_cards

__all__ = [
    "BEATABLE",
    "MAX_POSITIONS",
    "SURE",
    "WITH_BEST_PLAY",
    "ClaimTooHard",
    "Position",
    "Verdict",
    "judge_claim",
    "judge_within",
]

SURE, WITH_BEST_PLAY, BEATABLE = "sure", "with_best_play", "beatable"

MAX_POSITIONS = 1_000_000

# How many tricks ahead to look, in turn: a quick failure is cheap to find and easy to follow.
_HORIZONS = (1, 2, TO_THE_END)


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


@lru_cache(maxsize=1024)
def judge_claim(position: Position) -> Verdict:
    """The exact verdict, or `ClaimTooHard` after `MAX_POSITIONS` positions."""
    return judge_within(position, Budget(MAX_POSITIONS))


def judge_within(position: Position, budget: Budget) -> Verdict:
    """As `judge_claim`, but uncached and on the caller's budget. Searches share no results."""
    for kind, helped in ((BEATABLE, False), (WITH_BEST_PLAY, True)):
        search = Search(
            len(position.hands), position.wants_tricks, position.must_beat, helped, budget
        )
        if _horizon(search, position) is not None:
            return Verdict(kind, _line(search, position))
    return Verdict(SURE, ())


def _turn(position: Position) -> int:
    return (position.leader + len(position.trick)) % len(position.hands)


def _winner(position: Position) -> int:
    place = position.trick.index(winning_card(position.trick))
    return (position.leader + place) % len(position.hands)


def _play(position: Position, card: Card) -> Position:
    """The position after the card. A trick that it completes stays on the table."""
    hands = tuple(hand - {card} for hand in position.hands)
    return replace(position, hands=hands, trick=(*position.trick, card))


def _breaks(search: Search, position: Position, tricks: int) -> bool:
    """Put the position to the search in its own terms."""

    def from_bidder(seat: int) -> int:
        return (seat - position.bidder) % len(position.hands)

    holders = {
        card: SEATS[from_bidder(seat)] for seat, hand in enumerate(position.hands) for card in hand
    }
    if position.trick:
        holders[winning_card(position.trick)] = TOP
    suits = {
        name: "".join(holders.get(card, "") for card in DECK if suit(card) == name)
        for name in SUITS
    }
    leader = from_bidder(position.leader)
    if not position.trick:
        return search.lead(tuple(sorted(suits.values())), leader, tricks)
    led = suits.pop(suit(position.trick[0]))
    turn, winner = from_bidder(_turn(position)), from_bidder(_winner(position))
    return search.follow(led, tuple(sorted(suits.values())), leader, turn, winner, tricks)


def _horizon(search: Search, position: Position) -> int | None:
    """The nearest horizon within which the bid breaks, if it does."""
    return next((tricks for tricks in _HORIZONS if _breaks(search, position, tricks)), None)


def _next_card(search: Search, position: Position) -> Card:
    seat = _turn(position)
    duties = (FOLLOW_SUIT, MUST_BEAT) if position.must_beat else (FOLLOW_SUIT,)
    cards = legal_cards(position.hands[seat], position.trick, duties)
    resists = seat == position.bidder and not search.helped
    cards.sort(key=lambda card: (height(card), card), reverse=resists)
    if resists:
        return max(cards, key=lambda card: _horizon(search, _play(position, card)) or 0)
    return next(
        card
        for tricks in _HORIZONS
        for card in cards
        if _breaks(search, _play(position, card), tricks)
    )


def _line(search: Search, position: Position) -> tuple[tuple[int, Card], ...]:
    line = []
    while True:
        card = _next_card(search, position)
        line.append((_turn(position), card))
        position = _play(position, card)
        if len(position.trick) == len(position.hands):
            winner = _winner(position)
            if (winner == position.bidder) != position.wants_tricks:
                return tuple(line)
            position = replace(position, leader=winner, trick=())
