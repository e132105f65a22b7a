"""A table's own contracts in words: one whole sentence for each clause, with its numbers."""

from collections.abc import Collection, Iterator
from functools import lru_cache

from companion.rules.cards import DECK, RANKS, SUITS, Card, rank, suit
from companion.rules.contracts.base import Contract
from companion.rules.contracts.clauses import LAST, Cards, Clause, OneTrick
from companion.rules.contracts.counting import Counting
from companion.rules.contracts.shedding import Domino, Runs, Shedding
from companion.rules.contracts.written import Exam, Free
from companion.rules.names import isolated
from companion.rules.referee import duties
from companion.rules.rulebook.book import Rulebook
from companion.wording import N_, say
from companion.wording.amounts import number, points
from companion.wording.languages import _, language

_ALL_OF_RANK = {
    "7": N_("Sevens"),
    "8": N_("Eights"),
    "9": N_("Nines"),
    "X": N_("Tens"),
    "U": N_("Unters"),
    "O": N_("Obers"),
    "K": N_("Kings"),
    "A": N_("Aces"),
}


def all_of_rank(key: str) -> str:
    return _(_ALL_OF_RANK[key])


def cards(chosen: Collection[Card]) -> str:
    """Whole suits and ranks by their names, and the rest card by card."""
    return _cards_in(language.get(), frozenset(chosen))


@lru_cache(maxsize=2048)
def _cards_in(_language: str, chosen: frozenset[Card]) -> str:
    """A page names each count's cards several times, and Babel's lists are slow."""
    if len(chosen) == len(DECK):
        return _("All cards")
    suits = [key for key in SUITS if all(key + each in chosen for each in RANKS)]
    ranks = [key for key in RANKS if all(each + key in chosen for each in SUITS)]
    rest = [x for x in DECK if x in chosen and suit(x) not in suits and rank(x) not in ranks]
    said = [*map(say.suit_name, suits), *map(all_of_rank, ranks), *map(say.card_name, rest)]
    return say.listed(said)


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(clause: Clause) -> str:
    if isinstance(clause, Cards):
        return _capital(cards(clause.cards))
    if not isinstance(clause, OneTrick):
        return _("Tricks")
    if clause.trick in (1, LAST):
        return _("First trick") if clause.trick == 1 else _("Last trick")
    return _("Trick %(number)s", number=clause.trick)


def label(clause: Clause) -> str:
    return isolated(clause.name) or counted(clause)


def sentence(clause: Clause) -> str:
    what = counted(clause)
    if clause.name and clause.name.casefold() != what.casefold():
        what = f"{isolated(clause.name)} ({what})"
    values = {"what": what, "points": points(clause.points)}
    if isinstance(clause, OneTrick) or (isinstance(clause, Cards) and len(clause.cards) == 1):
        said = _("%(what)s: %(points)s for whoever takes it.", **values)
    else:
        said = _("%(what)s: %(points)s for each one taken.", **values)
    return said + " " + _("A round may double this.") if clause.may_double else said


def duty(step: duties.Duty) -> str:
    match step:
        case duties.MustBeat():
            return _("Beat the highest card of the suit led if you can.")
        case duties.NotInFirstTrick():
            return _(
                "Keep these out of the first trick if you can: %(cards)s.", cards=cards(step.cards)
            )
        case duties.NoLead(until=duties.ALWAYS):
            return _(
                "Don't lead these while you have any other card: %(cards)s.",
                cards=cards(step.cards),
            )
        case duties.NoLead(until=duties.BROKEN):
            return _(
                "Until a card that counts has fallen, don't lead these while you have any "
                "other: %(cards)s.",
                cards=cards(step.cards),
            )
        case duties.NoLead():
            return _(
                "Before trick %(number)s, don't lead these while you have any other card: "
                "%(cards)s.",
                number=step.until,
                cards=cards(step.cards),
            )
        case duties.MustDiscard():
            return _(
                "If you can't follow suit, throw one of these if you have any: %(cards)s.",
                cards=cards(step.cards),
            )
    return _("Follow suit if you can.")


def scoring(contract: Contract) -> Iterator[str]:
    match contract:
        case Counting():
            yield from map(sentence, contract.clauses)
            if shares := contract.take_all:
                yield _(
                    "Whoever takes everything that counts scores %(taker)s instead, and the others "
                    "%(others)s each.",
                    taker=number(shares.taker),
                    others=number(shares.others),
                )
        case Shedding():
            yield _(
                "When a hand is empty: %(points)s for each card left.", points=points(contract.card)
            )
            if contract.out:
                yield _("Going out: %(points)s.", points=points(contract.out))
            if isinstance(contract, Domino) and contract.passing:
                yield _("Each pass: %(points)s.", points=points(contract.passing))
        case Exam():
            yield _(
                "Whoever starts picks another contract, and must get no penalty in it. They alone "
                "score: %(failed)s if they fail, and %(passed)s if they pass.",
                failed=number(contract.failed),
                passed=number(contract.passed),
            )
        case Free(total=int(total)):
            yield _("Write down everyone's points, which add up to %(total)s.", total=number(total))
        case _:
            yield _("Write down everyone's points.")


def playing(contract: Contract) -> Iterator[str]:
    if isinstance(contract, Counting):
        yield from map(duty, contract.duties)
    if isinstance(contract, Runs):
        yield _(
            "The leader lays any card, and whoever holds the next higher one of its suit adds it. "
            "A run stops at four cards or where the next card is gone, and who laid its last card "
            "leads."
        )
        yield _("The VII follows the Ace.") if contract.wraps else _("A run stops at the Ace.")
    if isinstance(contract, Domino):
        layout = contract.layout
        if layout.start:
            yield _(
                "Dominoes, in which these open the four rows: %(cards)s.",
                cards=all_of_rank(layout.start),
            )
        else:
            yield _("Dominoes, in which the first card sets the rank that opens the four rows.")
        if layout.both_ways:
            yield _("A row grows up to the Ace and down to the VII.")
        else:
            yield _("A row grows upward, and the VII follows the Ace.")
        if layout.several:
            yield _("You may lay several cards in one turn.")
        yield _("Pass only if you can't play.")


def pot(contract: Contract) -> Iterator[str]:
    if isinstance(contract, Shedding) and contract.takes_pot:
        yield _("Whoever goes out first takes the kassza.")


def limit(book: Rulebook) -> Iterator[str]:
    if not (end := book.limit):
        return
    yield _("The game is over when a total is above %(limit)s.", limit=number(end.points))
    if end.exactly:
        yield _(
            "A round that brings a total to exactly %(limit)s also scores %(points)s†.",
            limit=number(end.points),
            points=number(end.exactly),
        )
    own = (x for x in book.contracts.values() if isinstance(x, Counting) and not x.is_built_in)
    if only := next((x for each in own for x in each.clauses if x.key == end.only), None):
        yield _(
            "From a total of %(total)s on, a player scores only this, in the contracts that count "
            "it: %(what)s. Taking everything, and a foul, still count in full†.",
            total=number(end.since),
            what=label(only),
        )
