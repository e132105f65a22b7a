"""The cards that each player still holds."""

from typing import Any

from wtforms.form import BaseForm

from companion.rules.cards import Card
from companion.rules.entries import Player, Round
from companion.rules.play.base import CardPlay
from companion.rules.referee.infractions import Shown
from companion.web.forms.fields import Ticks, form_of
from companion.wording import basics


def hands_form(play: CardPlay, shown: Shown, **more: Any) -> BaseForm:
    unplayed = [(card, card) for card in play.context.deck if card not in play.gone]
    hands = {
        f"hand-{player}": Ticks(basics.name(player), unplayed, default=shown.get(player))
        for player in play.context.seats
    }
    return form_of(hands | more)


def hands_of(form: BaseForm, round_: Round) -> dict[Player, tuple[Card, ...]]:
    hands = {player: tuple(form[f"hand-{player}"].data) for player in round_.seats}
    return {player: cards for player, cards in hands.items() if cards}
