"""Which drawings of the deck's file stand for a contract, and for each of its questions."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from companion.rules.cards import DECK, SUITS, Card, in_deck_order, suit
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import LAST, Cards, Clause, OneTrick
from companion.rules.contracts.hungarian import HairyApe, RedKing, Train
from companion.rules.contracts.shedding import Domino, Runs, Shedding
from companion.rules.contracts.slovak import Bid, Regular
from companion.rules.contracts.tricks import TrickContract
from companion.rules.contracts.written import Exam, Free


class Layer(NamedTuple):
    """A symbol that fills the picture's 48 by 48 square, before its SVG transform."""

    symbol: str
    transform: str = ""


Picture = tuple[Layer, ...]

_MOST_IN_A_FAN = 4
_KINDS: dict[type[Contract], str] = {
    HairyApe: "ape",
    Train: "train",
    Runs: "runs",
    Domino: "dominoes",
    Exam: "exam",
    Free: "free",
}
_WHICH = (Layer("trick"), Layer("which"))
# The questions that come from no clause, and that their contract's emblem doesn't explain.
_QUESTIONS: dict[tuple[type[Contract], str], Picture] = {
    (Regular, "all_tricks"): (Layer("tricks"),),
    (RedKing, "trick"): _WHICH,
    (Shedding, "left"): (Layer("left"),),
    (Domino, "passes"): (Layer("passes"),),
    (Domino, "order"): (Layer("order"),),
    (Exam, "chosen"): _WHICH,
}
# For one to four pictures in one: their scale, and the corner of each.
_CLUSTERS = (
    (1, [(0, 0)]),
    (0.66, [(-1, 0), (17, 16)]),
    (0.56, [(10.5, 0), (-1, 21), (22, 21)]),
    (0.5, [(0, 0), (24, 0), (0, 24), (24, 24)]),
)


def _moved(picture: Picture, transform: str) -> Picture:
    return tuple(Layer(each.symbol, f"{transform} {each.transform}".strip()) for each in picture)


def _cluster(pictures: Sequence[Picture]) -> Picture:
    if len(pictures) == 1:
        return pictures[0]
    scale, corners = _CLUSTERS[min(len(pictures), len(_CLUSTERS)) - 1]
    return tuple(
        layer
        for picture, (x, y) in zip(pictures, corners, strict=False)
        for layer in _moved(picture, f"translate({x} {y}) scale({scale})")
    )


def _fan(cards: Sequence[Card]) -> Picture:
    """Of many cards, a few from first to last."""
    if len(cards) == 1:
        return (Layer(cards[0]),)
    gaps = min(len(cards), _MOST_IN_A_FAN) - 1
    return tuple(
        Layer(
            cards[place * (len(cards) - 1) // gaps],
            f"rotate({round(26 * place / gaps) - 13} 24 58) translate(5.3 4) scale(.78)",
        )
        for place in range(gaps + 1)
    )


@lru_cache(maxsize=1024)
def _of_cards(cards: frozenset[Card]) -> Picture:
    suits = [key for key in SUITS if any(suit(card) == key for card in cards)]
    if all(card in cards for card in DECK if suit(card) in suits):
        return _cluster([(Layer(key),) for key in suits])
    return _fan(in_deck_order(cards))


def _of_trick(number: int | str) -> Picture:
    if number == LAST:
        return Layer("trick"), Layer("last")
    *tens, units = (f"digit-{digit}" for digit in str(number))
    if not tens:
        return Layer("trick"), Layer(units)
    narrow = "translate({} 0) scale(.7 1)"
    return Layer("trick"), Layer(tens[0], narrow.format(0)), Layer(units, narrow.format(12))


def _of_clause(clause: Clause) -> Picture:
    if isinstance(clause, Cards):
        return _of_cards(clause.cards)
    return _of_trick(clause.trick) if isinstance(clause, OneTrick) else (Layer("tricks"),)


def emblem(contract: Contract) -> Picture:
    if isinstance(contract, Bid):
        return (Layer("big" if contract.wants_tricks else "small"),)
    if not isinstance(contract, TrickContract):
        own = (name for kind, name in _KINDS.items() if isinstance(contract, kind))
        return (Layer(next(own, "free")),)
    # Cards that count singly share one fan, which reads better than each on its own.
    singles = [each for each in contract.clauses_of(Cards) if len(each.cards) == 1]
    cards = list(dict.fromkeys(card for each in singles for card in each.cards))
    others = [_of_clause(each) for each in contract.clauses if each not in singles]
    if cards and len(others) == 1:
        return _fan(cards) + _moved(others[0], "translate(0 23) scale(.52)")
    return _cluster(list(dict.fromkeys([_fan(cards), *others] if cards else others)))


def question(contract: Contract, key: str) -> Picture:
    for clause in contract.clauses if isinstance(contract, TrickContract) else ():
        if clause.key == key:
            return _of_clause(clause)
    for (kind, asked), picture in _QUESTIONS.items():
        if isinstance(contract, kind) and asked == key:
            return picture
    return emblem(contract)
