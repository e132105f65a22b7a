"""The form for a round's result. Play, corrections, challenges and the calculator share it."""

from dataclasses import replace
from typing import Any

from flask import request
from wtforms.form import BaseForm

from companion.rules.context import RoundContext
from companion.rules.contracts import questions as q
from companion.rules.contracts.base import Contract
from companion.rules.contracts.catalog import CONTRACTS, contract_of
from companion.rules.entries import Foul, Lead, Round, Tally
from companion.rules.judge import examine
from companion.rules.refusal import Refusal
from companion.web.forms.fields import Pick, Whole, form_of, players, require
from companion.web.forms.questions import ANNOUNCED, QuestionFields, fields_for
from companion.wording import contracts
from companion.wording.languages import _


class Unanswered(Refusal):
    def __init__(self, label: str, key: str = "") -> None:
        super().__init__("unanswered", question=label)
        self.key = key


class RoundForm:
    """`context` holds what is settled already, and `known` the answers to start from."""

    def __init__(
        self, context: RoundContext, known: Tally, formdata: Any = None, finished: bool = False
    ) -> None:
        self.context = context
        base, game = context.round, context.rules.game
        # The Slovak bidding picks the contract; the Hungarian schedule has picked it already.
        self.offered: list[Contract] = (
            [contract_of(game, base.contract)]
            if context.rules.in_points
            else list(CONTRACTS[game].values())
        )
        # Contracts with a bidder ask alike, so they share one part of the form.
        self.parts: dict[bool, list[QuestionFields]] = {}
        for contract in self.offered:
            if contract.has_bidder not in self.parts:
                its_context = replace(context, round=replace(base, contract=contract.key))
                asks = fields_for(contract.questions(its_context), its_context, known, finished)
                self.parts[contract.has_bidder] = asks
        fields = self._own_fields()
        for asks in self.parts.values():
            for ask in asks:
                fields |= ask.fields
        self.form: BaseForm = form_of(fields, formdata)

    def _own_fields(self) -> dict[str, Any]:
        base = self.context.round
        if len(self.offered) == 1:
            return {}
        titles = [
            (each.key, contracts.title(each.key) if each.has_bidder else _("All passed"))
            for each in self.offered
        ]
        return {
            "contract": Pick(_("Contract"), titles, default=base.contract),
            "bidder": Pick(_("Bidder"), players(base.seats), "players", False, default=base.bidder),
        }

    def with_bid(self) -> Round:
        """The round with the contract and bidder that the form gives."""
        require(self.form)
        base = self.context.round
        if "contract" not in self.form:
            return base
        contract = contract_of(self.context.rules.game, self.form["contract"].data)
        bidder = self.form["bidder"].data if contract.has_bidder else None
        if bidder == "":
            raise Unanswered(_("Bidder"))
        if (contract.key, bidder) == (base.contract, base.bidder):
            return base
        return replace(base, contract=contract.key, bidder=bidder, bids=None)

    def round(self) -> Round:
        return self._with_result(self.with_bid())

    def _with_result(self, round_: Round) -> Round:
        context = RoundContext(round_.unplayed_yet(), self.context.rules)
        contract = contract_of(context.rules.game, round_.contract)
        tally: dict[str, Any] = {}
        announced = round_.announced
        for ask in self.parts[contract.has_bidder]:
            if not ask.question.needed(tally):
                continue
            answer = ask.answer(self.form, tally)
            if answer is None:
                raise Unanswered(ask.label, ask.key)
            tally[ask.key] = ask.question.read(answer, context)
            if isinstance(ask.question, q.WhichTrick):
                announced = self.form[ask.key].data == ANNOUNCED
        result = replace(context.round, tally=tally, announced=announced)
        contract.check_typed(examine(RoundContext(result, context.rules)).tally, context)
        return result

    def needs(self) -> list[str]:
        """The questions that the answers so far make necessary, of those that aren't always."""
        try:
            keys = list(self.round().tally or ())
        except Refusal as refusal:
            keys = [refusal.key] if isinstance(refusal, Unanswered) else []
        sometimes = [ask.key for asks in self.parts.values() for ask in asks if ask.sometimes]
        return [key for key in keys if key in sometimes]


class RoundEditor(RoundForm):
    """The whole of a round, for one that is not the round in progress."""

    def __init__(self, context: RoundContext, formdata: Any = None) -> None:
        try:
            progress = examine(context)
            self.known = progress.tally if progress.over else {}
        except Refusal:  # It is being moved to another contract or other seats.
            self.known = {}
        super().__init__(context, self.known, formdata, finished=True)

    def _own_fields(self) -> dict[str, Any]:
        base = self.context.round
        nobody = [("", _("Nobody")), *players(base.seats, full=True)]
        foul, lead = base.foul, base.lead
        fields: dict[str, Any] = {
            "dealer": Pick(_("Dealer"), players(base.seats), "players", default=base.dealer),
            "foul": Pick(_("Foul"), nobody, "select", default=foul and foul.by),
        }
        if self.context.rules.in_points:
            fields |= {
                "points": Whole(_("Other points for the foul"), 1, default=foul and foul.points),
                "buyer": Pick(_("Lead bought"), nobody, "select", default=lead and lead.buyer),
                "price": Whole(_("Price in points"), 1, default=lead and lead.price),
            }
        self.extras = list(fields)
        return super()._own_fields() | fields

    def round(self) -> Round:
        form: Any = self.form
        base, round_ = self.context.round, self.with_bid()
        forehand = base.after(form["dealer"].data)
        lead = foul = None
        if "buyer" in form and form["buyer"].data:
            if form["price"].number is None:
                raise Unanswered(form["price"].label.text)
            lead = Lead(form["buyer"].data, form["price"].number)
        if form["foul"].data:
            foul = Foul(form["foul"].data, form["points"].number if "points" in form else None)
        bids = round_.bids if forehand == base.forehand else None
        round_ = replace(round_, forehand=forehand, bids=bids, lead=lead, foul=foul)
        same_play = (round_.contract, round_.starter) == (base.contract, base.starter)
        try:
            result = replace(self._with_result(round_), foul=foul)
        except Unanswered:
            if not foul:
                raise
            return round_ if same_play else replace(round_.unplayed_yet(), foul=foul)
        # What was recorded, tricks and cards above all, stays while it leads to this result.
        agrees = all(self.known.get(key) == answer for key, answer in (result.tally or {}).items())
        if same_play and agrees:
            return replace(round_, announced=result.announced)
        return result


def reframed(
    base: Round, contracts_on_offer: list[str], everyone: list[str]
) -> tuple[BaseForm, Round]:
    """A form, sent by GET, that moves a round to another contract or other seats."""
    seats = dict(enumerate(base.seats))
    people = [*players(everyone, full=True), ("", _("Nobody"))]
    fields = {
        f"seat-{index}": Pick(
            _("Seat %(number)s", number=index + 1), people, "select", default=seats.get(index)
        )
        for index in range(4)
    }
    if contracts_on_offer:
        titles = [(key, contracts.title(key)) for key in contracts_on_offer]
        fields = {"as": Pick(_("Contract"), titles, "select", default=base.contract), **fields}
    form = form_of(fields, request.args)
    require(form)
    chosen = tuple(form[name].data for name in fields if name != "as" and form[name].data)
    contract = form["as"].data if contracts_on_offer else base.contract
    if (contract, chosen) == (base.contract, base.seats):
        return form, base
    if len(set(chosen)) < max(len(chosen), 4 if contracts_on_offer else 3):
        raise Refusal("seat_shared")
    keeps_bid = base.bidder is None or base.bidder in chosen
    moved = Round(
        contract=contract,
        forehand=base.forehand if base.forehand in chosen else chosen[0],
        seats=chosen,
        bidder=base.bidder if keeps_bid else chosen[0],
        lead=base.lead if chosen == base.seats else None,
    )
    return form, moved
