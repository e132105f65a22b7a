"""A rulebook being edited, in words: its contracts, and how it differs from another."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from companion.rules.contracts.counting import Counting
from companion.rules.house import HouseRules
from companion.rules.names import isolated
from companion.wording import N_
from companion.wording.languages import _
from companion.wording.rules import clauses, contracts
from companion.wording.rules.built_in import WORDS

# Each kind of play: its name, and what it is.
PLAYS = {
    "tricks": (N_("Trick-taking"), N_("Points for certain cards or tricks, such as Kings")),
    "runs": (N_("Runs"), N_("Shed your cards in runs, as in Quartel")),
    "domino": (N_("Dominoes"), N_("Build a row in each suit, as in Lórum")),
    "exam": (N_("Exam"), N_("Pick another contract, and get no penalty in it")),
    "free": (N_("Free entry"), N_("Play anything, and write down the points")),
}


def title(described: Mapping[str, Any]) -> str:
    return isolated(described.get("name", "")) or _(WORDS[described["key"]].title)


def _title(key: str, rules: HouseRules) -> str:
    return title({"key": key, "name": rules.book.contracts[key].name})


def rule(key: str, rules: HouseRules) -> list[str]:
    """Its sentences, the score first."""
    contract = rules.book.contracts[key]
    if contract.is_built_in:
        return contracts.rules(key, rules)[: -1 if contract.note else None]
    playing = list(clauses.playing(contract))[isinstance(contract, Counting) :]  # Not the usual.
    return [*clauses.scoring(contract), *playing, *clauses.pot(contract)]


def _replaced(label: str, old: str, new: str) -> Iterator[str]:
    if old != new:
        yield f"{label}: {old or '–'} → {new or '–'}"


def differences(old: HouseRules, listed: Sequence[str], new: HouseRules) -> Iterator[str]:
    """How two books differ, in words. `listed` are the contracts played under `old`."""
    was, now = old.book, new.book
    yield from _replaced(_("Name of the rulebook"), isolated(was.name), isolated(now.name))
    yield from _replaced(_("Note"), isolated(was.note), isolated(now.note))
    for key in listed:
        if key not in now.contracts:
            yield _("Taken out: %(contract)s", contract=_title(key, old))
    for key, contract in now.contracts.items():
        name, said = _title(key, new), rule(key, new)
        if key not in listed:
            own = [] if contract.is_built_in else said
            yield " ".join([_("Added: %(contract)s.", contract=name), *own])
            continue
        before = rule(key, old)
        yield from _replaced(_("Name of the contract"), _title(key, old), name)
        gone, come = [x for x in before if x not in said], [x for x in said if x not in before]
        yield from _replaced(name, " ".join(gone), " ".join(come))
        notes = isolated(was.contracts[key].note), isolated(contract.note)
        yield from _replaced(f"{name}, {_('Note')}", *notes)
    if [x for x in listed if x in now.contracts] != [x for x in now.contracts if x in listed]:
        yield _("New order: %(list)s", list=", ".join(_title(key, new) for key in now.contracts))
    limits = (" ".join(clauses.limit(book)) for book in (was, now))
    yield from _replaced(_("Play to a limit"), *limits)
