"""Judging one play from a few facts, when the round's cards were not recorded.

The play is judged in every situation that the facts leave open. If the verdicts agree, that is the
verdict. If not, the next question is one whose answer changes it.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from companion.rules.cards import PASS, Card, height, suit, winning_card
from companion.rules.context import RoundContext
from companion.rules.contracts.tricks import TrickContract
from companion.rules.contracts.written import Exam
from companion.rules.entries import Player
from companion.rules.play.dominoes import DominoPlay
from companion.rules.referee.duties import MUST_PLAY, Duty, better_cards
from companion.rules.referee.infractions import proof_of
from companion.rules.refusal import Refusal

NONE, YES, NO = "none", "yes", "no"


@dataclass(frozen=True)
class Facts:
    """The answers so far. Each is "" until it is given."""

    chosen: str = ""  # In an exam: the contract that is played.
    who: Player = ""
    led: str = ""  # A card, or NONE if they led themselves.
    played: Card = ""
    held: str = ""  # A card, or NONE of those that would prove something.
    trick: str = ""
    broken: str = ""  # Whether a card that counts had fallen in an earlier trick.
    highest: str = ""  # The card that had beaten the lead, or NONE.
    first: Card = ""  # Dominoes: the card that opened the layout.
    lay: str = ""  # Dominoes: whether the card that the held one follows lay on the table.

    def answered(self, key: str, answer: str) -> "Facts":
        # `lay` is about the card held, and is asked anew for another.
        return replace(replace(self, lay="") if key == "held" else self, **{key: answer})


@dataclass(frozen=True)
class Need:
    """The fact to ask for next, and its possible answers."""

    key: str
    options: tuple[str, ...]
    about: Card | None = None


@dataclass(frozen=True)
class Finding:
    table: tuple[Card, ...]  # What lay there, as far as it bears on the verdict.
    played: Card
    rule: str | None = None  # None: nothing is proven.
    proof: Card | None = None  # None with a rule: counting proves it.
    is_always_allowed: bool = False  # Whatever they held.
    is_later_by_seat: bool = False  # Only their seat rules out the first trick, where it is banned.


class _Situation(NamedTuple):
    """Values for the facts that are asked only if they matter."""

    trick: str
    broken: str
    highest: str


def can_check(context: RoundContext) -> bool:
    return context.contract.mechanic.refereed or bool(_choices(context))


def _choices(context: RoundContext) -> tuple[str, ...]:
    book = context.rules.book.contracts if isinstance(context.contract, Exam) else {}
    return tuple(key for key, contract in book.items() if contract.mechanic.refereed)


def as_chosen(context: RoundContext, facts: Facts) -> RoundContext:
    key = facts.chosen or context.round.contract
    return replace(context, round=replace(context.round, contract=key))


def check(context: RoundContext, facts: Facts) -> Need | Finding:
    """Judge the play, or ask for one more fact.

    Each fact must be among the options of the `Need` that asked for it.
    """
    if not can_check(context):
        raise Refusal("no_duties")
    if not facts.chosen and (choices := _choices(context)):
        return Need("chosen", choices)
    context = as_chosen(context, facts)
    contract = context.contract
    if not facts.who:
        return Need("who", context.seats)
    if not isinstance(contract, TrickContract):
        return _check_pass(context, facts)
    if not facts.led:
        leads = {contract.may_lead(facts.who, trick, context) for trick in (1, 2)}
        follows = any(
            contract.may_lead(x, n, context)
            for x in context.round.others(facts.who)
            for n in (1, 2)
        )
        return Need("led", (*(context.deck if follows else ()), *([NONE] if True in leads else ())))
    if not facts.played:
        return Need("played", tuple(card for card in context.deck if card != facts.led))
    return _Play(context, contract, facts).check()


def checked(
    context: RoundContext, answers: Sequence[tuple[str, str]]
) -> tuple[Facts, Need | Finding, list[tuple[str, str]]]:
    """Take the answers as they are asked for, up to the first that is missing or impossible."""
    facts, unread, given = Facts(), list(answers), list[tuple[str, str]]()
    while isinstance(step := check(context, facts), Need):
        answer = next((each for each in unread if each[0] == step.key), None)
        if step.options == (NONE,):
            facts = facts.answered(step.key, NONE)
        elif answer and answer[1] in step.options:
            facts = facts.answered(*answer)
            given.append(unread.pop(unread.index(answer)))
        else:
            break
    return facts, step, given


@dataclass(frozen=True)
class _Play:
    context: RoundContext
    contract: TrickContract
    facts: Facts

    def check(self) -> Need | Finding:
        facts, possible = self.facts, list(self._situations())
        verdicts = {each: self._verdict(each) for each in possible}
        telling = self._telling_cards(each for each in possible if not verdicts[each])
        ask_held = Need("held", (*telling, NONE))
        if telling and not facts.held:
            return ask_held
        if len(set(verdicts.values())) > 1:
            return _deciding_question(verdicts)
        table = tuple(card for card in (facts.led, facts.highest) if card in self.context.deck)
        if verdict := next(iter(verdicts.values()), None):
            return Finding(table, facts.played, *verdict)
        if telling and facts.held != NONE:
            return ask_held
        in_first = _Situation("1", NO, NONE)
        by_seat = not (facts.trick or self._fits(1, NONE)) and self._verdict(in_first)
        return Finding(
            table, facts.played, is_always_allowed=not facts.held, is_later_by_seat=bool(by_seat)
        )

    @cached_property
    def _known(self) -> set[Card]:
        return {self.facts.led, self.facts.played, self.facts.held} & set(self.context.deck)

    def _situations(self) -> Iterator[_Situation]:
        facts, context = self.facts, self.context
        rest = [card for card in context.deck if card not in self._known]
        higher = [c for c in rest if facts.led != NONE and winning_card((facts.led, c)) == c]
        can_be_broken = not self.contract.counting_cards(context).isdisjoint(rest)
        last = self.contract.hand_size(context) - (facts.held in context.deck)
        for number in range(1, min(last, self.contract.most_tricks(context)) + 1):
            for broken in (YES, NO) if number > 1 and can_be_broken else (NO,):
                for highest in (*higher, NONE):
                    each = _Situation(str(number), broken, highest)
                    is_as_told = all(
                        getattr(facts, k) in ("", v) for k, v in each._asdict().items()
                    )
                    if is_as_told and self._fits(number, highest):
                        yield each

    def _fits(self, trick: int, highest: str) -> bool:
        """Whether the player can have had that place in the trick, by who may lead it."""
        round_, has_led = self.context.round, self.facts.led == NONE
        leaders = (x for x in round_.seats if self.contract.may_lead(x, trick, self.context))
        places = (round_.in_order_from(leader).index(self.facts.who) for leader in leaders)
        return any((place == 0) == has_led and (highest == NONE or place > 1) for place in places)

    def _better(self, situation: _Situation) -> Mapping[str, set[Card]]:
        duties = self.contract.duties_in(int(situation.trick), situation.broken == YES)
        table = tuple(card for card in (self.facts.led, situation.highest) if card != NONE)
        return _better_in_hand(self.facts.played, table, duties, self.context.deck)

    def _cards_left(self, situation: _Situation) -> int:
        return self.contract.hand_size(self.context) - int(situation.trick)

    def _verdict(self, situation: _Situation) -> tuple[str, Card | None] | None:
        held = [self.facts.held] if self.facts.held in self.context.deck else []
        seen = {*self._known, situation.highest}
        unseen = [card for card in self.context.deck if card not in seen]
        unknown = self._cards_left(situation) - len(held)
        return proof_of(self._better(situation), held, unseen, unknown)

    def _telling_cards(self, situations: Iterable[_Situation]) -> list[Card]:
        """The cards that would prove a foul in any of them."""
        cards: set[Card] = set()
        for each in situations:
            if self._cards_left(each):
                cards.update(*self._better(each).values())
        return [card for card in self.context.deck if card in cards]


@lru_cache(maxsize=64)  # Most situations differ in nothing that a duty looks at.
def _better_in_hand(
    played: Card, table: tuple[Card, ...], duties: tuple[Duty, ...], deck: tuple[Card, ...]
) -> Mapping[str, set[Card]]:
    return better_cards(played, table, duties, [card for card in deck if card not in table])


def _deciding_question(verdicts: Mapping[_Situation, object]) -> Need:
    """A fact that changes the verdict, and if possible one that settles it."""

    def varies(groups: Iterable[tuple[object, object]]) -> bool:
        found = defaultdict(set)
        for group, verdict in groups:
            found[group].add(verdict)
        return any(len(each) > 1 for each in found.values())

    def rank(key: str) -> tuple[bool, bool]:
        matters = varies((each._replace(**{key: ""}), v) for each, v in verdicts.items())
        return matters, not varies((getattr(each, key), v) for each, v in verdicts.items())

    key = max(_Situation._fields, key=rank)
    return Need(key, tuple(dict.fromkeys(getattr(each, key) for each in verdicts)))


def _check_pass(context: RoundContext, facts: Facts) -> Need | Finding:
    play = context.contract.start_play(context)
    assert isinstance(play, DominoPlay)
    if not play.start:
        if not facts.first:
            return Need("first", context.deck)
        play.add(play.candidates[0], facts.first)
    table = (facts.first,) if facts.first else ()
    if facts.held == NONE:
        return Finding(table, PASS)
    if not facts.held or facts.lay == NO:
        others = (card for card in context.deck if card not in (facts.first, facts.held))
        return Need("held", (*others, NONE))
    # Build the row up to the held card: the last card laid is the one that it had to follow.
    before = None
    while facts.held not in play.playable():
        ends = (card for card in play.playable() if suit(card) == suit(facts.held))
        before = min(ends, key=lambda card: abs(height(card) - height(facts.held)))
        play.add(play.candidates[0], before)
    if before and not facts.lay:
        return Need("lay", (YES, NO), before)
    return Finding((before,) if before else table, PASS, MUST_PLAY, facts.held)
