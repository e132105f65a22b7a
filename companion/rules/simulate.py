"""Rounds of random legal play, for examples and for tests. Never used at a table."""

from dataclasses import replace
from random import Random

from companion.rules.cards import PASS, Card
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Round
from companion.rules.judge import follow_plays
from companion.rules.play.base import CardPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.duties import legal_cards


def play_at_random(context: RoundContext, random: Random) -> Round:
    """The round with its `plays`, and everyone's `unplayed` cards."""
    play = follow_plays(context)
    deck = random.sample(context.deck, len(context.deck))
    hands = {seat: [deck.pop() for _ in range(play.held[seat])] for seat in context.seats}
    while not play.over:
        player, card = random.choice(_legal_plays(play, hands))
        play.add(player, card)
        if card != PASS:
            hands[player].remove(card)
    unplayed = {player: tuple(hand) for player, hand in hands.items() if hand}
    return replace(context.round, plays=tuple(play.plays), unplayed=unplayed or None)


def _legal_plays(play: CardPlay, hands: dict[Player, list[Card]]) -> list[tuple[Player, Card]]:
    playable = play.playable()
    if play.turn is None:
        able = [(player, card) for player in hands for card in hands[player] if card in playable]
        # In blind play, those who have not laid a card yet hold the most.
        most = max(play.held[player] for player, _ in able)
        return [(player, card) for player, card in able if play.held[player] == most]
    cards = [card for card in hands[play.turn] if card in playable]
    if isinstance(play, TrickPlay):
        cards = legal_cards(cards, list(play.trick), play.duties)
    more = (
        [(play.may_go_on, x) for x in hands[play.may_go_on] if x in playable]
        if play.may_go_on
        else []
    )
    return [*more, *((play.turn, card) for card in cards or [PASS])]
