"""Where the cards of a round contradict another account of it, card by card."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from companion.rules.cards import Card
from companion.rules.context import RoundContext
from companion.rules.contracts.clauses import Cards
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import Player, Round, Tally, Trick
from companion.rules.judge import examine, follow_plays
from companion.rules.missing_answers import agree
from companion.rules.play.tricks import TrickPlay
from companion.rules.referee.contradictions import check_follows
from companion.rules.refusal import Refusal
from companion.wording import say
from companion.wording.languages import _
from companion.wording.people import short
from companion.wording.rules import contracts
from companion.wording.rules.deck import card_name


def conflicts(told: RoundContext, recorded: Round) -> list[str]:
    """Where the cards or tricks of `recorded` contradict the account `told`."""
    if not (recorded.plays or recorded.tricks):
        return []
    evidence = replace(told, round=recorded)
    try:
        claimed, found = examine(told), examine(evidence)
    except Refusal:
        return []  # It doesn't fit the rules, which its own page says.
    play = follow_plays(evidence)
    tricks = recorded.tricks or (play.tricks if isinstance(play, TrickPlay) else ())
    said = list(_records(told.round, recorded, tricks))
    if not claimed.over or told.round.plays:
        return said
    if told.seats != recorded.seats:
        return [*said, _both(_("Players"), say.names(told.seats), say.names(recorded.seats))]
    if not told.rules.book.has_bidding and told.round.contract != recorded.contract:
        titles = (contracts.title(each.contract) for each in (told.round, recorded))
        return [*said, _both(_("Contract"), *titles)]
    if found.over and (told.round.contract, told.round.bidder) == (
        recorded.contract,
        recorded.bidder,
    ):
        return [*said, *_answers(told, claimed.tally, found.tally, tricks)]
    try:
        tallied = replace(told.round.unplayed_yet(), tally=claimed.tally)
        check_follows(replace(told, round=tallied), recorded)
    except Refusal as refusal:
        said.append(say.say_refusal(refusal))
    return said


def _both(what: str, told: object, found: object) -> str:
    return _("%(what)s: tally %(told)s, cards %(found)s", what=what, told=told, found=found)


def _records(told: Round, recorded: Round, tricks: Sequence[Trick]) -> Iterator[str]:
    """Two accounts that both went trick by trick, or card by card."""
    for number, (old, new) in enumerate(zip(told.tricks or (), tricks, strict=False), 1):
        if old.winner != new.winner:
            yield _both(_("Trick %(number)s", number=number), short(old.winner), short(new.winner))
    for (_player, was), (player, card) in zip(told.plays or (), recorded.plays or (), strict=False):
        if was != card:
            names = {"name": short(player), "card": card_name(card), "was": card_name(was)}
            yield _("%(name)s plays %(card)s, not %(was)s", **names)


def _answers(
    context: RoundContext, told: Tally, found: Tally, tricks: Sequence[Trick]
) -> Iterator[str]:
    contract = context.contract
    clauses = contract.clauses_of(Cards) if isinstance(contract, TrickContract) else ()
    counted = {clause.key: clause.cards for clause in clauses}
    for key, answer in told.items():
        if key not in found or agree({key: answer}, found, context):
            continue
        cards = counted.get(key, frozenset())
        what = card_name(min(cards)) if len(cards) == 1 else contracts.question(contract, key)
        if not isinstance(answer, Mapping):
            yield _both(what, *(contracts.answer(context, key, x) for x in (answer, found[key])))
            continue
        for player, count in found[key].items():
            if count != answer[player]:
                taken = _taken(tricks, player, cards)
                yield _both(f"{what}, {short(player)}", answer[player], f"{count}{taken}")


def _taken(tricks: Sequence[Trick], player: Player, kind: frozenset[Card]) -> str:
    cards = [c for trick in tricks if trick.winner == player for c in trick.cards if c in kind]
    return f" ({say.listed(map(card_name, cards))})" if cards else ""
