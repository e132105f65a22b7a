"""What can be kept of a round when its rules, its contract or its players change."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.rules.context import RoundContext
from companion.rules.contracts.questions import WhichTrick
from companion.rules.contracts.slovak import winning_bid
from companion.rules.contracts.tricks import TrickContract
from companion.rules.entries import MIDDLE, Player, Round, Tally, Trick
from companion.rules.judge import examine, settle_round
from companion.rules.play.base import CardPlay
from companion.rules.play.tricks import TrickPlay
from companion.rules.refusal import Refusal


def fits(context: RoundContext) -> bool:
    try:
        settle_round(context, pot=0)
    except Refusal:
        return False
    return True


def refitted(context: RoundContext) -> Round | None:
    """The round without what its rules don't take, or None if the table must be asked."""
    round_ = context.round
    asked = context.contract.questions(context)
    tally = round_.tally and {q.key: round_.tally[q.key] for q in asked if q.key in round_.tally}
    doubled = tuple(key for key in round_.doubled if key in context.contract.doublable())
    trimmed = replace(round_, tally=tally, doubled=doubled)
    foul_alone = replace(trimmed.unplayed_yet(), foul=round_.foul)
    ways = (round_, trimmed, foul_alone)
    return next((way for way in ways if fits(replace(context, round=way))), None)


def known_answers(context: RoundContext, earlier: Tally | None = None) -> dict[str, Any]:
    """The answers that a round gives even if it doesn't fit, or else gave `earlier`."""
    with suppress(Refusal):
        if (progress := examine(context)).over:
            return dict(progress.tally)
    given = {**_as_far_as_it_goes(context), **(earlier or {})}
    known = {}
    for question in context.contract.questions(context):
        with suppress(Refusal):
            known[question.key] = question.read(given.get(question.key), context)
    return known


def _as_far_as_it_goes(context: RoundContext) -> Tally:
    round_, contract = context.round, context.contract
    with suppress(Refusal):
        if round_.plays:
            return _as_far_as_it_plays(context).tally()
        if round_.tricks and isinstance(contract, TrickContract):
            tricks = round_.tricks
            for trick in tricks:
                context.seated(trick.winner)
            ends = (n for n in range(len(tricks)) if contract.is_over(tricks[:n], context))
            return contract.known_from(tricks[: next(ends, None)], context)
    return round_.tally or {}


def _as_far_as_it_plays(context: RoundContext) -> CardPlay:
    play = context.contract.start_play(context)
    with suppress(Refusal):
        for player, card in context.round.plays or ():
            play.add(player, card)
    return play


def agree(told: Tally, other: Tally, context: RoundContext) -> bool:
    """Whether `other` gives every answer of `told`. All the middle tricks are alike."""
    asked = context.contract.questions(context)
    middles = {each.key: range(2, each.last) for each in asked if isinstance(each, WhichTrick)}

    def plain(key: str, answer: object) -> object:
        return MIDDLE if answer in middles.get(key, ()) else answer

    return all(plain(key, each) == plain(key, other.get(key)) for key, each in told.items())


def with_record(context: RoundContext, old: RoundContext) -> Round:
    """The round, with the cards of the old one, or else its tricks, if they lead to its result."""
    new, was = context.round, old.round
    bare = replace(new, tally=None)
    ways = (
        replace(
            bare,
            tally=was.tally,
            tricks=was.tricks,
            plays=was.plays,
            unplayed=was.unplayed,
            claim=was.claim,
        ),
        replace(bare, tricks=_tricks_of(old)),
    )
    for way in ways:
        with suppress(Refusal):
            progress, _ = settle_round(replace(context, round=way), pot=0)
            recorded = way.tally or way.tricks or way.plays is not None
            if recorded and (
                new.tally is None or (progress.over and agree(new.tally, progress.tally, context))
            ):
                return way
    return new


def _tricks_of(context: RoundContext) -> tuple[Trick, ...] | None:
    play = _as_far_as_it_plays(context)
    return tuple(play.tricks) if isinstance(play, TrickPlay) else None


def with_calls(round_: Round, bids: Sequence[tuple[Player, str]] | None) -> Round:
    """The round with these calls, from its own forehand on, if they lead to its bid."""
    calls = dict(bids or ())
    if set(calls) == set(round_.seats):
        in_order = tuple(
            (player, calls[player]) for player in round_.in_order_from(round_.forehand)
        )
        if winning_bid(in_order) == (round_.contract, round_.bidder):
            return replace(round_, bids=in_order)
    return replace(round_, bids=None)
