"""Any contract in words: its name, its one-line reminder, its rules and its questions."""

from collections.abc import Mapping
from typing import Any

from companion.rules.cards import suit
from companion.rules.context import RoundContext
from companion.rules.contracts import questions as q
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import Cards, Clause
from companion.rules.contracts.tricks import TrickContract
from companion.rules.house import HouseRules
from companion.rules.names import isolated
from companion.wording import N_, say
from companion.wording.languages import _, language
from companion.wording.people import short
from companion.wording.rules import clauses
from companion.wording.rules.built_in import ASKS, BANS, CHANGED, WORDS

title = say.contract_title
REMINDER_LENGTH = 110  # Three lines on a small phone.
_YES_NO = {
    "made": (N_("Made"), N_("Failed")),
    "all_tricks": (N_("Every trick"), N_("Not every trick")),
    "passed": (N_("Passed"), N_("Failed")),
}


def hungarian_name(key: str) -> str:
    """The contract's Hungarian name, or nothing where it would only repeat the title."""
    name = WORDS[key].hungarian if key in WORDS else ""
    return "" if language.get() == "hu" or name == title(key).lower() else name


def rules(key: str, house: HouseRules) -> list[str]:
    """Its paragraphs."""
    contract = house.book.contract(key)
    if contract.is_built_in:
        values, words = house.spelt_out(), WORDS[key]
        changed = house.differing(HouseRules(house.game))
        in_force = [*values.items(), *((rule, CHANGED) for rule in changed)]
        notes = (text for condition, text in words.notes.items() if condition in in_force)
        values["all_bad"] = say.listed(map(title, house.all_bad))
        said = [_(text, **values) for text in (words.rules, *notes, words.ending) if text]
    else:
        pot = clauses.pot(contract) if house.has_pot else ()
        said = [" ".join(clauses.playing(contract)), " ".join([*clauses.scoring(contract), *pot])]
    return [text for text in (*said, isolated(contract.note)) if text]


def _opening(sentences: list[str], contract: Contract) -> str:
    """As many whole sentences as fit beside the title. The rule has the rest."""
    room = REMINDER_LENGTH - len(title(contract.key))
    if len(whole := " ".join(sentences)) <= room:
        return whole
    more = _("More in the rule.")
    while sentences and len(" ".join([*sentences, more])) > room:
        sentences = sentences[:-1]
    return " ".join([*sentences, more]) if sentences else _("The rule says how it scores.")


def reminder(context: RoundContext) -> str:
    contract = context.contract
    duties = contract.duties[1:] if isinstance(contract, TrickContract) else ()
    if not contract.is_built_in:
        return _opening([*clauses.scoring(contract), *map(clauses.duty, duties)], contract)
    words, values = WORDS[contract.key], context.rules.spelt_out()
    apply = (text for (key, value), text in words.instead.items() if values[key] == value)
    parts = ", ".join(question(contract, each.key) for each in contract.questions(context))
    aim = _(next(apply, words.reminder), parts=parts, **values)
    bans = BANS.get(tuple(each.rule for each in duties))
    return f"{aim} {_(bans)}" if bans else aim


def clause_of(contract: Contract, key: str) -> Clause | None:
    found = contract.clauses if isinstance(contract, TrickContract) else ()
    return next((clause for clause in found if clause.key == key), None)


def question(contract: Contract, key: str) -> str:
    if contract.is_built_in:
        return _(WORDS[contract.key].asks.get(key) or ASKS[key])
    clause = clause_of(contract, key)
    return clauses.label(clause) if clause else _(ASKS[key])


def suit_of(contract: Contract, key: str) -> str | None:
    """The suit to draw beside a question, if all its cards are of one."""
    clause = clause_of(contract, key)
    suits = set(map(suit, clause.cards)) if isinstance(clause, Cards) else set()
    return suits.pop() if len(suits) == 1 else None


def which_trick(answer: object, last: int) -> str:
    """A trick in words.

    A numbered middle trick may be a stand-in, as an exported or older tally has it.
    """
    return str(answer) if answer in (1, last) else _("2 to %(number)s", number=last - 1)


def yes_no(key: str, answer: bool) -> str:
    return _(_YES_NO.get(key, (N_("Yes"), N_("No")))[not answer])


def answer(context: RoundContext, key: str, given: Any) -> str:
    asked = next((each for each in context.contract.questions(context) if each.key == key), None)
    if isinstance(given, bool):
        return yes_no(key, given)
    if isinstance(asked, q.WhichTrick):
        return which_trick(given, asked.last)
    if isinstance(asked, q.WhichContract):
        return title(given)
    if isinstance(given, Mapping):
        return ", ".join(f"{short(p)} {say.number(n)}" for p, n in given.items() if n) or "0"
    return short(given) if isinstance(given, str) else ", ".join(map(short, given))
