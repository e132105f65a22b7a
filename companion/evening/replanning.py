"""The rest of the schedule, when the table, its rulebook or its length changes."""

from collections.abc import Iterable
from itertools import zip_longest

from companion.evening.events import Rescheduled
from companion.evening.state import Evening
from companion.rules.entries import Round
from companion.rules.house import HouseRules
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule, Turn, in_free_laps, lap_of, place, seat_of
from companion.rules.table.seating import Seating


def rescheduled(plan: Iterable[Turn], skipped: Iterable[Turn]) -> Rescheduled:
    def text(turns: Iterable[Turn]) -> str:
        return " ".join(f"{contract}:{at}" for contract, at in turns)

    return Rescheduled(plan=text(plan), skipped=text(sorted(skipped)))


def for_table(evening: Evening, schedule: Schedule, seating: Seating) -> Rescheduled:
    """The plan for another number of seats.

    Three have become four, or four three. All who stay keep their turns.
    """
    rules, holders = evening.first_rules, seating.holders
    if not evening.played and not evening.skipped:
        first = holders.index(seating.chairs[seating.forehand])
        return rescheduled(schedule.turns(rules, len(holders), first), ())
    # The seats are numbered anew, so what is left goes into laps of its own.
    laps = 1 + max(map(lap_of, [*evening.plan, *evening.played]))
    staying = [
        turn
        for turn in evening.plan
        if turn not in evening.played and evening.holder_of(turn) in holders
    ]
    start = min(map(lap_of, staying), default=0)
    anew = (
        (x[0], place(holders.index(evening.holder_of(x)), laps + lap_of(x) - start))
        for x in staying
    )
    moved = dict(zip(staying, in_free_laps(anew, ()), strict=True))
    newcomers = [seat for seat, each in enumerate(holders) if each not in evening.seating.holders]
    owed = newcomers if schedule.series is None else []  # The evening is then a series a seat.
    added = [(key, place(seat, laps)) for seat in owed for key in schedule.contracts(rules)]
    plan = [*(turn for turn in evening.plan if turn in evening.played), *moved.values(), *added]
    return rescheduled(plan, (moved[turn] for turn in evening.skipped if turn in moved))


def for_rules(evening: Evening, schedule: Schedule, rules: HouseRules) -> Rescheduled:
    """The plan under other rules.

    A new contract is owed by every forehand, unless the plan has been changed by hand.
    """
    seats, first = len(evening.seating.holders), seat_of(evening.plan[0])
    old, new = schedule.contracts(evening.first_rules), schedule.contracts(rules)
    series = len(evening.plan) // len(old)
    if evening.plan == schedule.turns(evening.first_rules, seats, first, series):
        plan = list(schedule.turns(rules, seats, first, series))
    else:
        places = dict.fromkeys(turn[1] for turn in evening.turns_left)
        plan = [turn for turn in evening.plan if turn[0] in new]
        plan += [(key, at) for at in places for key in new if key not in old]
    return rescheduled(plan or schedule.turns(rules, seats, first), evening.skipped & {*plan})


def with_another_series(evening: Evening, schedule: Schedule) -> Rescheduled:
    rules, seats = evening.first_rules, len(evening.seating.holders)
    first, count = seat_of(evening.plan[0]) % seats, len(schedule.contracts(rules))
    done = len(evening.plan) // count
    so_far = set(schedule.turns(rules, seats, first, done) if done else ())
    more = [turn for turn in schedule.turns(rules, seats, first, done + 1) if turn not in so_far]
    added = in_free_laps(more, {*evening.plan, *evening.played})
    return rescheduled([*evening.plan, *added], evening.skipped)


def for_choice(evening: Evening, due: Round, contract: str) -> Rescheduled:
    """The plan in which what was due takes the later place of what forehand has chosen."""
    turn = evening.turn_of(due)
    swap = {turn: (contract, turn[1]), (contract, turn[1]): turn}
    return rescheduled((swap.get(each, each) for each in evening.plan), evening.skipped)


def for_chooser(evening: Evening, first: int) -> Rescheduled:
    """The plan from a new dealer on.

    Where forehand chooses, all keep what they have left, and take turns from this seat on.
    """
    seats, left = len(evening.seating.holders), evening.turns_left
    own = [[x for x in left if seat_of(x) % seats == (first + n) % seats] for n in range(seats)]
    if not own[0]:
        raise Refusal("not_on_schedule")
    in_turn = [turn for each in zip_longest(*own) for turn in each if turn]
    return rescheduled([*(x for x in evening.plan if x not in left), *in_turn], evening.skipped)
