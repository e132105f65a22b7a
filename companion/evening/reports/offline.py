"""The rounds to come, for a phone that may have to take them with no signal."""

from collections.abc import Iterator
from itertools import count, islice
from typing import NamedTuple

from companion.evening.effects.sheet import plan_ahead
from companion.evening.events import Entered, Event, Started
from companion.evening.state import Evening
from companion.rules.entries import Round
from companion.rules.limits import MOST_AHEAD
from companion.rules.table.seating import Seating

_RENEWED_AFTER = 100  # Rounds, so that a long schedule never runs out of those sent ahead.


class Coming(NamedTuple):
    round: Round
    place: int = 0  # In the schedule. A forehand who chooses has each contract once in a place.
    choices: tuple[str, ...] = ()


def _is_next_round(event: Event) -> bool:
    return isinstance(event, Entered) and isinstance(event.entry, Round) and not event.before


def fingerprint_of(evening: Evening) -> str:
    """A text that stays the same while the coming rounds are only played, one after another."""
    if evening.choices:
        return str(evening.last_step)
    other = next(each for each in reversed(evening.log) if not _is_next_round(each.event))
    return f"{other.seq}.{evening.round_count // _RENEWED_AFTER}"


class Ahead(NamedTuple):
    rounds: list[Coming]  # From the one in progress on.
    repeats_from: int | None = None  # With no schedule, the last is followed by this one again.
    is_whole: bool = True  # Whether the schedule ends with them.


def rounds_ahead(evening: Evening) -> Ahead:
    if evening.closed or not evening.in_play:
        return Ahead([])
    first, later = evening.in_play.round, evening.copy()
    later.seating = evening.seating.with_forehand(first.forehand)
    if not evening.plan:
        return _rotating(later)
    rounds = list(islice(_scheduled(evening, later, first), MOST_AHEAD + 1))
    return Ahead(rounds[:MOST_AHEAD], is_whole=len(rounds) <= MOST_AHEAD)


def _rotating(later: Evening) -> Ahead:
    rounds: dict[Seating, Coming] = {}
    while later.seating not in rounds and (due := later.due_round()):
        rounds[later.seating] = Coming(due)
        later.seating = later.seating.moved_on()
    return Ahead(list(rounds.values()), list(rounds).index(later.seating))


def _scheduled(evening: Evening, later: Evening, round_: Round) -> Iterator[Coming]:
    turn = evening.turn_of(round_)
    done = {*evening.played, *evening.skipped, turn}
    yield Coming(round_, turn[1], tuple(evening.choices) if evening.awaits_choice else ())
    taken = done - {turn} if evening.awaits_choice else done
    for index in count():
        plan_ahead(later, turn)
        if index == len(later.plan):
            return
        if later.plan[index] not in done:
            turn = later.plan[index]
            later.seating = later.seating.with_forehand(round_.forehand).moved_on()
            round_ = later.round_for(turn)
            yield Coming(round_, turn[1], tuple(evening.choices_at(turn[1], taken)))


def same_table(evening: Evening) -> Started:
    """The start of another evening, in which rounds that were entered for this one fit."""
    now = {
        "players": evening.names,
        "rules": evening.rules.spelt_out(),
        "rulebook": evening.rules.description,
        "people": evening.seating.people,
        "dealer": evening.seating.dealer,
        "rate": None if evening.points_only else evening.rate,
        "stack": evening.first_stack,
        "rounds": None,
        "points_only": evening.points_only,
    }
    return evening.start.model_copy(update={**now, "title": "", "date": None, "meta": {}})
