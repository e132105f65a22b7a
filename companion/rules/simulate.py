"""Rounds of random legal play, for the sample evening and for tests. Never used at a table."""

from dataclasses import replace
from random import Random

from companion.rules.cards import PASS, Card
from companion.rules.deal import Deal
from companion.rules.duties import legal_cards
from companion.rules.entries import Player, Round
from companion.rules.judge import follow_plays
from companion.rules.play import Play
from companion.rules.tricks import TrickPlay


def play_at_random(deal: Deal, random: Random) -> Round:
    """The deal's round with its `plays`, and everyone's `unplayed` cards."""
    play = follow_plays(deal)
    deck = random.sample(deal.deck, len(deal.deck))
    hands = {seat: [deck.pop() for _ in range(play.held[seat])] for seat in deal.seats}
    while not play.over:
        player, card = random.choice(_legal_plays(play, hands))
        play.add(player, card)
        if card != PASS:
            hands[player].remove(card)
    unplayed = {player: tuple(hand) for player, hand in hands.items() if hand}
    return replace(deal.round, plays=tuple(play.plays), unplayed=unplayed or None)


def _legal_plays(play: Play, hands: dict[Player, list[Card]]) -> list[tuple[Player, Card]]:
    playable = play.playable()
    if play.turn is None:
        able = [(player, card) for player in hands for card in hands[player] if card in playable]
        # In blind play, those who have not laid a card yet hold the most.
        most = max(play.held[player] for player, _ in able)
        return [(player, card) for player, card in able if play.held[player] == most]
    cards = [card for card in hands[play.turn] if card in playable]
    if isinstance(play, TrickPlay):
        cards = legal_cards(cards, list(play.table), play.duties())
    return [(play.turn, card) for card in cards or [PASS]]
