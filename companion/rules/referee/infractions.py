"""Naming the infractions that the recorded cards prove, and no others.

A hand is the cards that its player lays later, those shown at the end, and as many unseen cards
as make up its size. An infraction is proven when every such hand holds a card that should have
been played. The other players are not assumed to have played legally.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.rules.cards import PASS, Card
from companion.rules.entries import Player
from companion.rules.play.base import CardPlay, Doubt
from companion.rules.refusal import Refusal

Shown = Mapping[Player, Sequence[Card]]


@dataclass(frozen=True, slots=True)
class Infraction:
    play: int  # Counting from 1.
    player: Player
    rule: str
    evidence: Literal["played", "shown", "counted"]
    proof: Card | None  # None when counting proves that there was such a card, but not which.
    trick: int = 0  # Counting from 1. In dominoes it means nothing.


def unseen_cards(play: CardPlay, shown: Shown) -> list[Card]:
    """The cards neither played nor shown. Refuses shown cards that cannot be."""
    seen = set(play.gone)
    for player, cards in shown.items():
        if len(cards) > play.held[play.context.seated(player)]:
            raise Refusal("hand_too_large", player=player)
        for card in cards:
            play.context.take_card(card, seen)
    return [card for card in play.context.deck if card not in seen]


def known_hands(play: CardPlay, shown: Shown) -> dict[Player, tuple[Card, ...]]:
    """The cards that each player is known to hold still, a last hand being inferred."""
    unseen = unseen_cards(play, shown)
    hands = {player: tuple(shown.get(player, ())) for player in play.context.seats}
    for player, hand in hands.items():
        if play.held[player] - len(hand) == len(unseen):
            hands[player] = (*hand, *unseen)
    return hands


def check_not_shown(play: CardPlay, shown: Shown, by: Player, card: Card) -> None:
    """Refuse a next card that the cards shown rule out, and say which of them is in the way."""
    for player, cards in shown.items():
        if player != by and card in cards:
            raise Refusal("shown_by_another", player=player, card=card)
    for player, cards in shown.items():
        if player == by and card not in (*cards, PASS) and len(cards) == play.held[player]:
            raise Refusal("not_among_shown", player=player, cards=tuple(cards))


def infractions(play: CardPlay, shown: Shown) -> tuple[Infraction, ...]:
    unseen = unseen_cards(play, shown)
    proven = (_prove(doubt, play, shown, unseen) for doubt in play.doubts)
    return tuple(infraction for infraction in proven if infraction)


def _prove(doubt: Doubt, play: CardPlay, shown: Shown, unseen: Sequence[Card]) -> Infraction | None:
    player = play.plays[doubt.index][0]
    later = [card for who, card in play.plays[doubt.index + 1 :] if who == player and card != PASS]
    unknown_count = play.held[player] - len(shown.get(player, ()))
    proven = proof_of(doubt.better, (*later, *shown.get(player, ())), unseen, unknown_count)
    if not proven:
        return None
    rule, proof = proven
    evidence: Literal["played", "shown", "counted"] = (
        "played" if proof in later else "shown" if proof in shown.get(player, ()) else "counted"
    )
    trick = doubt.index // len(play.context.seats) + 1
    return Infraction(doubt.index + 1, player, rule, evidence, proof, trick)


def proof_of(
    better: Mapping[str, Collection[Card]],
    known: Sequence[Card],
    unseen: Sequence[Card],
    unknown_count: int,
) -> tuple[str, Card | None] | None:
    """The rule broken, and by which card, if a hand is `known` and that many of the `unseen`."""
    # A card that breaks an earlier duty breaks this one too, so the suspects add up.
    suspects: set[Card] = set()
    for rule, cards in better.items():
        suspects.update(cards)
        for card in known:
            if card in suspects:
                return rule, card
        if sum(card not in suspects for card in unseen) < unknown_count:
            hand_is_known = len(unseen) == unknown_count
            return rule, next(
                card for card in unseen if card in suspects
            ) if hand_is_known else None
    return None
