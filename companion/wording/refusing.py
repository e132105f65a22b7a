"""A refusal as a translated sentence, and the warning before a full session refuses."""

from companion.evening import capacity
from companion.evening.state import Evening
from companion.rules.contracts.counting import Counting
from companion.rules.names import isolated
from companion.rules.refusal import Refusal
from companion.wording.evening.titles import contract_title
from companion.wording.languages import _
from companion.wording.people import listed, name
from companion.wording.record.keys import without_keys
from companion.wording.refusals import SENTENCES
from companion.wording.rules.deck import card_name
from companion.wording.subject import subject


def room_left(evening: Evening) -> str:
    """A warning, or nothing while there is plenty."""
    fullness = capacity.fullness(evening)
    if fullness >= 1 and evening.points_only:
        return _("This session is full. Close it and start a new one.")
    if fullness >= 1:
        return _("This session is full. Close it, settle up and start a new one.")
    if fullness >= capacity.NEARLY_FULL:
        return _("This session is nearly full. Close it soon and start a new one.")
    return ""


_OF_FILES = ("in_round", "in_contract", "in_rulebook")


def _own_label(key: str) -> str | None:
    """For the key of a count in the table's own book: its name, or else its contract's."""
    book = subject().book
    for contract in book.contracts.values() if book else ():
        own = (
            contract.clauses if isinstance(contract, Counting) and not contract.is_built_in else ()
        )
        if clause := next((each for each in own if each.key == key), None):
            return isolated(clause.name or contract.name)
    return None


def say_refusal(refusal: Refusal, of_file: bool = False) -> str:
    """A refusal in words. Only a fault in a file's round is said with the file's keys."""
    refusal = refusal if of_file else without_keys(refusal, _own_label)

    def worded(key: str, value: object) -> object:
        if isinstance(value, Refusal):
            return say_refusal(value, of_file or refusal.code in _OF_FILES)
        if key == "cards" and isinstance(value, tuple):
            return listed(map(card_name, value))
        word = {"player": name, "other": name, "card": card_name, "contract": contract_title}
        if key in word:
            return word[key](str(value))
        return isolated(value) if key in ("name", "key") and isinstance(value, str) else value

    return _(
        SENTENCES[refusal.code],
        **{key: worded(key, value) for key, value in refusal.details.items()},
    )
