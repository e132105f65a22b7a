"""A verdict as it is shown: the cards that lay there, the card that proves it, and the rule."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.evening.reports.claims import SavedClaim
from companion.rules.cards import PASS, Card, suit, winning_card
from companion.rules.context import RoundContext
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player
from companion.rules.judge import follow_plays
from companion.rules.play.dominoes import DominoPlay
from companion.rules.referee import duties
from companion.rules.referee.infractions import Infraction
from companion.rules.referee.quick_check import NONE, Facts, Finding
from companion.wording import N_
from companion.wording.languages import _
from companion.wording.people import short
from companion.wording.rules import clauses, reasons
from companion.wording.rules.deck import card_name

_EVIDENCE = {
    "played": N_("The proof, played later from the same hand: %(card)s."),
    "shown": N_("The proof, shown from the same hand: %(card)s."),
    "counted": N_("The proof, in that hand because all the others are known: %(card)s."),
    "held": N_("The proof, still in the same hand: %(card)s."),
}
# For a quick check that had no need to ask which trick it was.
_IN_SOME_TRICK = {
    duties.FOLLOW_SUIT: N_("%(name)s did not follow suit"),
    duties.MUST_BEAT: N_("%(name)s could have beaten the trick, and did not"),
    duties.NO_LEAD: N_("%(name)s led a banned card"),
    duties.MUST_DISCARD: N_("%(name)s kept a card that had to be thrown"),
    duties.MUST_PLAY: N_("%(name)s passed, but could play"),
}


class Laid(NamedTuple):
    card: Card
    player: Player | None = None
    note: str = ""
    is_at_fault: bool = False


@dataclass(frozen=True)
class Exhibit:
    title: str
    cards: list[Laid]
    proof: Card | None
    why: str
    rule: str
    contract: str


def laid(
    trick: Sequence[tuple[Player, Card]], at_fault: Container[Card] = (), is_trick: bool = True
) -> list[Laid]:
    return [
        Laid(card, player, _("Led") if is_trick and not at else "", card in at_fault)
        for at, (player, card) in enumerate(trick)
    ]


def line_of_play(claim: SavedClaim) -> list[list[Laid]]:
    """The verdict's line, trick by trick. The card that breaks the bid is at fault."""
    if not (claim.verdict and claim.verdict.line):
        return []
    seats = claim.context.seats
    line = ((seats[at], card) for at, card in claim.verdict.line)
    plays = [*claim.position.on_table(claim.context), *line]
    breaking = winning_card([card for _player, card in plays[-len(seats) :]])
    return [
        laid(plays[at : at + len(seats)], [breaking]) for at in range(0, len(plays), len(seats))
    ]


def of_infraction(found: Infraction, context: RoundContext) -> Exhibit:
    plays, index = context.round.plays or (), found.play - 1
    if found.rule == duties.MUST_PLAY:
        cards = [*_layout_before(found, context), Laid(PASS, found.player, is_at_fault=True)]
    else:
        start = index - index % len(context.seats)
        cards = laid(plays[start : start + len(context.seats)], [plays[index][1]])
    why, rule = _why(found.evidence, found.proof), _rule(found.rule, context)
    title = reasons.infraction_title(found)
    return Exhibit(title, cards, found.proof, why, rule, context.round.contract)


def of_finding(found: Finding, facts: Facts, context: RoundContext) -> Exhibit:
    notes = {facts.led: _("Led"), facts.highest: _("Highest"), facts.first: _("First card")}
    own = _("Led") if facts.led == NONE else ""
    cards = [
        *(Laid(card, note=notes.get(card, _("On the table"))) for card in found.table),
        Laid(found.played, facts.who, own, bool(found.rule)),
    ]
    key = context.round.contract
    if not found.rule:
        why = _("It was allowed, whatever else was in that hand.")
        if not found.is_always_allowed:
            why = _("It is a foul only if that hand held a card that had to be played instead.")
        if found.is_later_by_seat:
            why += " " + _(
                "%(name)s leads the first trick, so this was a later one.",
                name=short(context.round.starter),
            )
        title = _("No foul") if found.is_always_allowed else _("No foul is proven")
        return Exhibit(title, cards, None, why, _rule(None, context), key)
    if found.rule in _IN_SOME_TRICK and not facts.trick:
        title = _(_IN_SOME_TRICK[found.rule], name=short(facts.who))
    else:
        named = Infraction(0, facts.who, found.rule, "shown", found.proof, int(facts.trick or 1))
        title = reasons.infraction_title(named)
    why = _why("held", found.proof)
    return Exhibit(title, cards, found.proof, why, _rule(found.rule, context), key)


def _layout_before(found: Infraction, context: RoundContext) -> list[Laid]:
    """The ends of the row that the proof fits, or else the card that set the opening rank."""
    plays = (context.round.plays or ())[: found.play - 1]
    play = follow_plays(replace(context, round=replace(context.round, plays=plays)))
    assert isinstance(play, DominoPlay)
    if row := found.proof and play.rows[suit(found.proof)]:
        return [Laid(card, note=_("On the table")) for card in dict.fromkeys((row[0], row[-1]))]
    return [] if play.layout.start else [Laid(plays[0][1], note=_("First card"))]


def _why(evidence: str, proof: Card | None) -> str:
    if proof:
        return _(_EVIDENCE[evidence], card=card_name(proof))
    return _("Counting proves it: no possible hand would have allowed this play.")


def _rule(rule: str | None, context: RoundContext) -> str:
    """The duty of that name, or all the contract's duties."""
    contract = context.contract
    if not isinstance(contract, TrickContract):
        return _("Pass only if you can't play.")
    return " ".join(clauses.duty(each) for each in contract.duties if rule in (None, each.rule))
