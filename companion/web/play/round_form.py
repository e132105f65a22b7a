"""The form for a round's result. Play, corrections, challenges and the calculator share it."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from wtforms.form import BaseForm

from companion.rules.accounts.prices import ANNOUNCED
from companion.rules.context import RoundContext
from companion.rules.contracts import questions as q
from companion.rules.entries import Foul, Lead, Round, Tally
from companion.rules.judge import examine
from companion.rules.missing_answers import fits, known_answers, with_calls, with_record
from companion.rules.refusal import Refusal
from companion.web.common.fields import Pick, Ticks, Whole, form_of, players, require
from companion.web.play.question_fields import CountFields, QuestionFields, fields_for
from companion.wording.languages import _
from companion.wording.rules import contracts


class Unanswered(Refusal):
    def __init__(self, label: str) -> None:
        super().__init__("unanswered", question=label)


class RoundForm:
    """`context` holds what is settled already, and `known` the answers to start from."""

    def __init__(
        self,
        context: RoundContext,
        known: Tally,
        formdata: Any = None,
        finished: bool = False,
        prefix: str = "",
    ) -> None:
        self.context = context
        self.told = known if finished else {}
        base, book = context.round, context.rules.book
        # Bids pick the contract; a schedule has picked it already.
        self.offered = list(book.contracts.values()) if book.has_bidding else [context.contract]
        # Contracts with a bidder ask alike, so they share one part of the form.
        self.parts: dict[bool, list[QuestionFields]] = {}
        for contract in self.offered:
            if contract.has_bidder not in self.parts:
                its_context = replace(context, round=replace(base, contract=contract.key))
                questions = contract.questions(its_context)
                asks = fields_for(questions, its_context, known, finished, prefix)
                self.parts[contract.has_bidder] = asks
        fields = self._own_fields()
        for asks in self.parts.values():
            for ask in asks:
                fields |= ask.fields
        self.form: BaseForm = form_of(fields, formdata)

    def _own_fields(self) -> dict[str, Any]:
        base = self.context.round
        if keys := self.context.contract.doublable():
            counts = [(key, contracts.question(self.context.contract, key)) for key in keys]
            return {"doubled": Ticks(_("Doubled"), counts, default=base.doubled)}
        if len(self.offered) == 1:
            return {}
        titles = [(each.key, contracts.title(each.key)) for each in self.offered]
        return {
            "contract": Pick(_("Contract"), titles, default=base.contract),
            "bidder": Pick(_("Bidder"), players(base.seats), "players", False, default=base.bidder),
        }

    def answers(self) -> dict[str, str]:
        """What its fields hold, by name."""
        held = {x.name: " ".join(x.data) if isinstance(x, Ticks) else x.data for x in self.form}
        return {name: text for name, text in held.items() if text}

    def floors(self) -> dict[str, int]:
        """The least that each count can be, after the tricks that are recorded."""
        counts = (x for asks in self.parts.values() for x in asks if isinstance(x, CountFields))
        return {f"{x.name}-{player}": n for x in counts for player, n in x.floors.items()}

    def with_bid(self) -> Round:
        """The round with the contract and bidder that the form gives."""
        require(self.form)
        base = self.context.round
        if "doubled" in self.form:
            return replace(base, doubled=tuple(sorted(set(self.form["doubled"].data))))
        if "contract" not in self.form:
            return base
        contract = self.context.rules.book.contract(self.form["contract"].data)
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
        contract = context.contract
        # What the rules don't ask today is kept for the day they are corrected.
        unasked = [each.key for each in contract.questions(context) if each.needed is q.never]
        tally: dict[str, Any] = {key: self.told[key] for key in unasked if key in self.told}
        announced = round_.announced
        for ask in self.parts[contract.has_bidder]:
            answer = ask.answer(self.form, tally)
            is_optional = ask.question.needed is q.never
            if is_optional and answer is None:
                tally.pop(ask.key, None)
                continue
            if not (is_optional or ask.question.needed(tally) or self._insists(ask, answer)):
                continue
            if answer is None:
                raise Unanswered(ask.label)
            tally[ask.key] = ask.question.read(answer, context)
            if isinstance(ask.question, q.WhichTrick):
                announced = self.form[ask.name].data == ANNOUNCED
        result = replace(context.round, tally=tally, announced=announced)
        contract.check_typed(examine(RoundContext(result, context.rules)).tally, context)
        return result

    def _insists(self, ask: QuestionFields, answer: object) -> bool:
        """Whether an answer counts although the others make its question needless."""
        return False


class RoundEditor(RoundForm):
    """The whole of a round, for one that is not the round in progress."""

    def __init__(
        self, context: RoundContext, formdata: Any = None, problem: Refusal | None = None
    ) -> None:
        self.problem = problem  # With the choice of its contract and seats.
        known = known_answers(context)
        if context.round.foul and not fits(
            replace(context, round=replace(context.round, foul=None))
        ):
            known = {}  # The foul cut it short.
        # An answer that changed nothing may be wrong once the others are corrected.
        with suppress(KeyError):
            for each in context.contract.questions(context):
                if each.needed is not q.never and not each.needed(known):
                    known.pop(each.key, None)
        super().__init__(context, known, formdata, finished=True)

    def _insists(self, ask: QuestionFields, answer: object) -> bool:
        return bool(answer) and answer != ask.known

    def _own_fields(self) -> dict[str, Any]:
        base = self.context.round
        nobody = [("", _("Nobody")), *players(base.seats, full=True)]
        foul, lead = base.foul, base.lead
        fields: dict[str, Any] = {
            "dealer": Pick(_("Dealer"), players(base.seats), "players", default=base.dealer),
            "foul": Pick(_("Foul"), nobody, "select", default=foul and foul.by),
        }
        if self.context.rules.book.scores_points:
            fields |= {
                "points": Whole(_("Other points for the foul"), 1, default=foul and foul.points),
                "buyer": Pick(_("Lead bought"), nobody, "select", default=lead and lead.buyer),
                "price": Whole(_("Price in points"), 1, default=lead and lead.price),
            }
        self.extras = list(fields)
        return super()._own_fields() | fields

    def round(self) -> Round:
        if self.problem:
            raise self.problem
        form: Any = self.form
        base, round_ = self.context.round, self.with_bid()
        forehand = base.after(form["dealer"].data)
        for number, whose in (("price", "buyer"), ("points", "foul")):
            is_new = number in form and form[number].number not in (None, form[number].default)
            if is_new and not form[whose].data:
                raise Unanswered(form[whose].label.text)
        lead = foul = None
        if "buyer" in form and form["buyer"].data:
            if form["price"].number is None:
                raise Unanswered(form["price"].label.text)
            lead = Lead(form["buyer"].data, form["price"].number)
        if form["foul"].data:
            foul = Foul(form["foul"].data, form["points"].number if "points" in form else None)
        round_ = replace(round_, forehand=forehand, lead=lead, foul=foul)
        round_ = with_calls(round_, base.bids)
        try:
            result = self._with_result(round_)
            # Another result is what really happened, and would mean nothing beside the old foul.
            is_new = any(self.told.get(key) != x for key, x in (result.tally or {}).items())
            result = replace(result, foul=None if is_new and foul == base.foul else foul)
        except Unanswered:
            if not foul:
                raise
            result = replace(round_.unplayed_yet(), foul=foul)
        return with_record(replace(self.context, round=result), self.context)
