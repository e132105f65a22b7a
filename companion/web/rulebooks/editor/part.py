"""What the editor's forms share: writing only what was changed, and a fault beside its field."""

from collections.abc import Mapping
from copy import deepcopy
from typing import Any, NoReturn

from companion.rules.cards import deck_for
from companion.rules.house import HouseRules
from companion.rules.limits import LARGEST_NUMBER, LONGEST_NOTE, LONGEST_TITLE
from companion.rules.refusal import Refusal
from companion.rules.rulebook.fields import BadRulebook, Path
from companion.web.common.fields import Text, Ticks, Whole, form_of
from companion.wording import N_
from companion.wording.languages import _
from companion.wording.refusing import say_refusal

Node = dict[str, Any]

# The usual sentences for these name the keys of a file.
_IN_PLAYERS_WORDS = {
    "cards_taken_out": N_("Three play without these cards. Pick at least one other."),
    "from_above_limit": N_("This can't be above the limit."),
    "list_length": N_("A rulebook needs at least one contract. Add another first."),
    "nothing_to_break": N_("No card counts in this contract, so the ban would never end."),
    "only_names_nothing": N_(
        "The limit has a rule about something that counts only here. Change the limit first."
    ),
}


def switch(label: str, on: object) -> Ticks:
    return Ticks(label, [("on", label)], default=["on"] if on else [])


def whole(label: str, value: int | None, required: bool = True) -> Whole:
    return Whole(label, -LARGEST_NUMBER, required=required, default=value)


def naming(node: Node, label: str) -> dict[str, Any]:
    return {
        "name": Text(label, LONGEST_TITLE, default=node.get("name", "")),
        "note": Text(_("Note"), LONGEST_NOTE, default=node.get("note", "")),
    }


def put(node: Node, key: str, value: object, default: object = None) -> None:
    """Write a value. One that stays as it was also stays as it was written, or left out."""
    if value == node.get(key, default):
        return
    if value == default:
        del node[key]
    else:
        node[key] = value


class Part:
    """A form for a part of `book`, which is to be played under `base` by so many `seats`."""

    def __init__(self, book: Node, base: HouseRules, seats: int, data: Any) -> None:
        self.book, self.base, self.seats = book, base, seats
        self.form = form_of(self.fields(), data)
        self.field_at: dict[Path, str] = {}

    def fields(self) -> Mapping[str, Any]:
        raise NotImplementedError

    def write(self, book: Node) -> None:
        raise NotImplementedError

    def edited(self) -> Node:
        book = deepcopy(self.book)
        self.write(book)
        self.rules_with(book)
        return book

    def rules_with(self, book: Node) -> HouseRules:
        try:
            rules = self.base.with_rulebook(book)
            rules.book.check_deck(deck_for(self.seats, rules.removed))
        except Refusal as refusal:
            cause = refusal.details.get("cause", refusal)
            own = _IN_PLAYERS_WORDS.get(cause.code)
            at = self.field_at.get(refusal.path) if isinstance(refusal, BadRulebook) else None
            self.refuse(at or self.field_for(cause), _(own) if own else say_refusal(cause))
        return rules

    def field_for(self, cause: Refusal) -> str | None:
        """The field to blame for a fault that lies in the table's rules as much as in the book."""
        numbers = (each for each in self.form if isinstance(each, Whole))
        negative = next((each.name for each in numbers if (each.number or 0) < 0), None)
        return negative if cause.code == "kassza_negative" else None

    def refuse(self, name: str | None, text: str) -> NoReturn:
        if name:
            self.form[name].errors = [text]
        raise Refusal("invalid_form", text=text)

    def read(self, name: str) -> Any:
        """Check a field and give its value. One that is switched off is not read, nor at fault."""
        field = self.form[name]
        if not field.validate(self.form):
            self.refuse(name, str(field.errors[0]))
        return field.number if isinstance(field, Whole) else field.data

    def write_naming(self, node: Node) -> None:
        for key in ("name", "note"):
            put(node, key, self.read(key), "")
