"""The cards that each player still holds."""

from typing import Any

from wtforms.form import BaseForm

from companion.rules.cards import Card
from companion.rules.entries import Player, Round
from companion.rules.play import Play
from companion.rules.referee import Shown
from companion.web.forms.fields import Ticks, form_of
from companion.web.wording import basics


def hands_form(play: Play, shown: Shown, **more: Any) -> BaseForm:
    unplayed = [(card, card) for card in play.deal.deck if card not in play.gone]
    hands = {
        f"hand-{player}": Ticks(basics.name(player), unplayed, default=shown.get(player))
        for player in play.deal.seats
    }
    return form_of(hands | more)


def hands_of(form: BaseForm, round_: Round) -> dict[Player, tuple[Card, ...]]:
    hands = {player: tuple(form[f"hand-{player}"].data) for player in round_.seats}
    return {player: cards for player, cards in hands.items() if cards}
