"""Each kind of question in a tally, as form fields and back, and as a phone asks it."""

from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

from wtforms.form import BaseForm

from companion.rules.accounts.prices import ANNOUNCED
from companion.rules.accounts.scoring import went_out
from companion.rules.context import RoundContext
from companion.rules.contracts import questions as q
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import MIDDLE, Tally
from companion.rules.limits import LARGEST_NUMBER
from companion.web.common import pictures
from companion.web.common.fields import Pick, Whole, players
from companion.wording import say
from companion.wording.languages import _
from companion.wording.rules import asking, contracts

_BETWEEN = "2"  # The choice that stands for any middle trick.


class QuestionFields:
    """One of the players. `answer` is None while the form doesn't give it."""

    look = "seat"  # How a phone asks it.

    def __init__(
        self, question: q.Question, context: RoundContext, known: Any, finished: bool, prefix: str
    ) -> None:
        contract = context.contract
        # A table's own key could be the name of any other field.
        is_own = isinstance(contract, TrickContract) and not contract.is_built_in
        self.name = prefix + "own_" * is_own + question.key
        self.question, self.key, self.context = question, question.key, context
        self.known, self.finished = known, finished
        self.label = contracts.question(contract, question.key)
        self.suit = contracts.suit_of(contract, question.key)
        self.fields = self._fields()

    def for_phone(self) -> list[dict[str, Any]]:
        """As `Question` in `static/modules/types.js`."""
        contract, rule = self.context.contract, self.question.needed
        asked = {
            "kind": self.look,
            "name": self.name,
            "key": self.key,
            "label": self.label,
            "words": asking.question(contract, self.key),
            "picture": pictures.question(contract, self.key),
        }
        when = {"when": asdict(rule)} if isinstance(rule, q.OneTookAll) else {}
        return [asked | when | self._particulars()]

    def _particulars(self) -> dict[str, Any]:
        return {}

    def _player(self, label: str, default: str | None) -> Any:
        return Pick(label, players(self.context.seats), "players", required=False, default=default)

    def _fields(self) -> dict[str, Any]:
        return {self.name: self._player(self.label, self.known)}

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        return form[self.name].data or None


class ChoiceFields(QuestionFields):
    look = "choice"
    choices: list[tuple[str, str]]
    preset: str | None = None

    def _particulars(self) -> dict[str, Any]:
        return {"choices": self.choices, "preset": self.preset}


class YesNoFields(ChoiceFields):
    def _fields(self) -> dict[str, Any]:
        self.choices = [(str(each), contracts.yes_no(self.key, each)) for each in (True, False)]
        return {self.name: Pick(self.label, self.choices, required=False, default=self.known)}

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        return {"True": True, "False": False}.get(form[self.name].data)


class TrickFields(ChoiceFields):
    """The middle tricks all cost the same, so they are one choice, and the usual one."""

    question: q.WhichTrick
    preset = _BETWEEN

    def _fields(self) -> dict[str, Any]:
        last = self.question.last
        self.middle = self.known if self.known in range(2, last) else MIDDLE
        self.choices = [
            ("1", _("First")),
            (_BETWEEN, contracts.which_trick(MIDDLE, last)),
            (str(last), _("Last")),
            (ANNOUNCED, _("Last, announced")),
        ]
        fell = self.known if self.known in (1, last) else _BETWEEN
        if self.finished and self.known is None:
            fell = None  # Of a round that is over, nothing is assumed.
        default = ANNOUNCED if self.context.round.announced else fell
        return {self.name: Pick(self.label, self.choices, required=False, default=default)}

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        chosen, last = form[self.name].data, self.question.last
        return {"1": 1, _BETWEEN: self.middle, str(last): last, ANNOUNCED: last}.get(chosen)


class EachFields(QuestionFields):
    question: q.WhoEach

    def _labels(self) -> Mapping[int, str]:
        thresholds = enumerate(self.question.thresholds)
        return {index: _("Above %(total)s", total=total) for index, total in thresholds}

    def _words(self, threshold: int) -> asking.Sentence:
        return asking.crossing(threshold)

    def for_phone(self) -> list[dict[str, Any]]:
        (whole,), tags = super().for_phone(), self.question.thresholds
        return [
            whole
            | {"name": f"{self.name}-{i}", "label": label, "place": i}
            | {"words": self._words(tags[i]), "tag": tags[i]}
            for i, label in self._labels().items()
        ]

    def _fields(self) -> dict[str, Any]:
        known = dict(enumerate(self.known or ()))
        labels = self._labels().items()
        return {f"{self.name}-{i}": self._player(label, known.get(i)) for i, label in labels}

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        picked = tuple(form[name].data for name in self.fields)
        return picked if all(picked) else None


class OrderFields(EachFields):
    """The first out is the one with no cards, and the last is whoever remains."""

    question: q.OrderOut

    def _words(self, threshold: int) -> asking.Sentence:
        return asking.going_out(threshold)

    def _particulars(self) -> dict[str, Any]:
        return {"after": self.question.left}

    def _labels(self) -> Mapping[int, str]:
        labels = {1: _("Second out"), 2: _("Third out")}
        return {place: labels[place] for place in range(1, len(self.context.seats) - 1)}

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        middle = super().answer(form, earlier)
        if middle is None:
            return None
        earlier_out = (went_out(earlier[self.question.left]), *middle)
        return (*earlier_out, next(seat for seat in self.context.seats if seat not in earlier_out))


class CountFields(QuestionFields):
    look = "counts"
    question: q.Numbers

    def _particulars(self) -> dict[str, Any]:
        return {"total": self.total, "most": self.most, "oneZero": self.one_zero}

    def _fields(self) -> dict[str, Any]:
        known = self.known or {}
        self.total = self.question.total if isinstance(self.question, q.Split) else None
        self.one_zero = isinstance(self.question, q.CardsLeft)
        self.most = (
            self.question.most if isinstance(self.question, q.CardsLeft) else self.total or 0
        )
        # A count that is still growing is only a floor for the final one.
        growing = self.total and not self.finished and sum(known.values()) < self.total
        self.floors = known if growing else {}
        self.players = {f"{self.name}-{p}": p for p in self.context.seats}
        return {
            name: Whole(
                f"{self.label}, {say.name(player)}",
                default=known.get(player)
                if not growing and (self.finished or any(known.values()))
                else None,
            )
            for name, player in self.players.items()
        }

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        fields: Any = form
        return self.question.completed({p: fields[name].number for name, p in self.players.items()})


class PointsFields(QuestionFields):
    look = "typed"
    question: q.Points

    def _particulars(self) -> dict[str, Any]:
        return {"total": self.question.total}

    def _fields(self) -> dict[str, Any]:
        known = self.known or {}
        self.players = {f"{self.name}-{p}": p for p in self.context.seats}
        return {
            name: Whole(say.name(player), -LARGEST_NUMBER, default=known.get(player))
            for name, player in self.players.items()
        }

    def answer(self, form: BaseForm, earlier: Tally) -> Any:
        fields: Any = form
        return self.question.completed({p: fields[name].number for name, p in self.players.items()})


class ContractFields(ChoiceFields):
    """It changes no score, but is worth remembering."""

    look = "select"
    question: q.WhichContract

    def _fields(self) -> dict[str, Any]:
        self.choices = [("", "–"), *((key, contracts.title(key)) for key in self.question.keys)]
        return {self.name: Pick(self.label, self.choices, "select", default=self.known)}


_FIELDS: Mapping[type[q.Question], type[QuestionFields]] = {
    q.Who: QuestionFields,
    q.YesNo: YesNoFields,
    q.WhichTrick: TrickFields,
    q.WhoEach: EachFields,
    q.OrderOut: OrderFields,
    q.Numbers: CountFields,
    q.Split: CountFields,
    q.CardsLeft: CountFields,
    q.Points: PointsFields,
    q.WhichContract: ContractFields,
}


def fields_for(
    questions: tuple[q.Question, ...],
    context: RoundContext,
    known: Tally,
    finished: bool,
    prefix: str,
) -> list[QuestionFields]:
    return [
        _FIELDS[type(question)](question, context, known.get(question.key), finished, prefix)
        for question in questions
        if question.needed is not q.never or isinstance(question, q.WhichContract)
    ]
