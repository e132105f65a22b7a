"""A saved round's editor, and the part that moves it to another contract or other players."""

from dataclasses import replace
from typing import Any

from flask import request
from werkzeug.datastructures import MultiDict

from companion.rules.cards import SEAT_COUNTS
from companion.rules.context import RoundContext
from companion.rules.entries import Player, Round, with_players
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal
from companion.web.common.current import current
from companion.web.common.fields import Pick, form_of, players, require
from companion.web.common.responses import sent
from companion.web.play.round_form import RoundEditor
from companion.wording.languages import _
from companion.wording.rules import contracts

DRAWN_FOR = "drawn-for"  # The seats that the rest of the form was asking about.


class Frame:
    """`round` and `typed` follow the choices, with a newcomer in the place of whoever left."""

    def __init__(self, base: Round, rules: HouseRules, everyone: list[Player], sent: Any) -> None:
        self.form = form_of(_fields(base, rules, everyone), sent)
        drawn = tuple(dict.fromkeys(p for p in sent.getlist(DRAWN_FOR) if p in everyone))
        drawn = drawn if len(drawn) in SEAT_COUNTS else base.seats
        self.problem: Refusal | None = None
        try:
            key, seats = self._chosen(base, rules)
        except Refusal as refusal:
            self.problem, key, seats = refusal, base.contract, drawn
        self.round = _moved(base, rules, key, seats)
        self.typed = _retyped(sent, drawn, seats)

    def _chosen(self, base: Round, rules: HouseRules) -> tuple[str, tuple[Player, ...]]:
        require(self.form)
        seats = tuple(field.data for field in self.form if field.name != "as" and field.data)
        if len(set(seats)) < max(len(seats), min(SEAT_COUNTS)):
            raise Refusal("seat_shared")
        return self.form["as"].data if "as" in self.form else base.contract, seats


def _fields(base: Round, rules: HouseRules, everyone: list[Player]) -> dict[str, Any]:
    seats = dict(enumerate(base.seats))
    people = [*players(everyone, full=True), ("", _("Nobody"))]
    fields = {
        f"seat-{index}": Pick(
            _("Seat %(number)s", number=index + 1), people, "select", default=seats.get(index)
        )
        for index in range(max(SEAT_COUNTS))
    }
    if rules.book.has_bidding:
        return fields
    titles = [(key, contracts.title(key)) for key in rules.book.contracts]
    return {"as": Pick(_("Contract"), titles, "select", default=base.contract), **fields}


def _stand_ins(old: tuple[Player, ...], new: tuple[Player, ...]) -> dict[Player, Player]:
    left, came = [p for p in old if p not in new], [p for p in new if p not in old]
    return dict(zip(left, came, strict=False))


def _moved(base: Round, rules: HouseRules, key: str, seats: tuple[Player, ...]) -> Round:
    stand_ins = _stand_ins(base.seats, seats)
    round_ = with_players(base, lambda player: stand_ins.get(player, player))
    return replace(
        round_,
        contract=key,
        seats=seats,
        forehand=round_.forehand if round_.forehand in seats else seats[0],
        bidder=round_.bidder if round_.bidder in seats else None,
        foul=round_.foul if round_.foul and round_.foul.by in seats else None,
        doubled=tuple(x for x in round_.doubled if x in rules.book.contract(key).doublable()),
        announced=round_.announced and rules.book.contract(key).can_be_announced,
    )


def _retyped(sent: Any, drawn: tuple[Player, ...], seats: tuple[Player, ...]) -> Any:
    stand_ins = _stand_ins(drawn, seats)
    typed: MultiDict[str, str] = MultiDict()
    for name, value in sent.items(multi=True):
        question, dash, player = name.rpartition("-")
        if value not in drawn or value in seats or value in stand_ins:
            typed.add(question + dash + stand_ins.get(player, player), stand_ins.get(value, value))
    return typed


def editor_for(base: Round, rules: HouseRules) -> tuple[RoundEditor, Frame]:
    """The form for a whole round, and the one that moves it to another contract or seats."""
    frame = Frame(base, rules, list(current().names), sent() or request.args)
    return RoundEditor(RoundContext(frame.round, rules), frame.typed, frame.problem), frame
