"""The cards that each player still holds."""

from collections.abc import Collection
from typing import Any

from wtforms.form import BaseForm

from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Round
from companion.web.common.fields import Ticks, form_of
from companion.wording import say


def hands_form(context: RoundContext, gone: Collection[Card], **more: Any) -> BaseForm:
    """The form for the hands, with the cards that have been shown ticked already."""
    unplayed = [(card, card) for card in context.deck if card not in gone]
    shown = context.round.unplayed or {}
    hands = {
        f"hand-{player}": Ticks(say.name(player), unplayed, default=shown.get(player))
        for player in context.seats
    }
    return form_of(hands | more)


def hands_of(form: BaseForm, round_: Round) -> dict[Player, tuple[Card, ...]]:
    hands = {player: tuple(form[f"hand-{player}"].data) for player in round_.seats}
    return {player: cards for player, cards in hands.items() if cards}
