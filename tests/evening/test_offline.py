"""The rounds that a phone is told of are those that really come, and a late one still fits."""

from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.evening.commands.late import AddLateRound
from companion.evening.commands.people import Join, Leave, SwapSeats
from companion.evening.commands.rounds import SaveRound
from companion.evening.commands.rulings import CallFoul
from companion.evening.commands.schedule import ChangeDealer, ChooseContract, PickTurn, SkipTurn
from companion.evening.commands.undo import Undo
from companion.evening.reports.offline import fingerprint_of, rounds_ahead
from companion.evening.topics import Seen
from companion.rules.entries import Foul
from companion.rules.limits import MOST_AHEAD
from companion.rules.refusal import Refusal
from companion.rules.table.schedule import Schedule
from tests.evening.memory import NOBODY_CLEAN, InMemory
from tests.support.records import quick

SCHEDULES = st.builds(
    Schedule,
    between=st.just(()),
    order=st.sampled_from(["series", "moving", "fourfold", "chosen"]),
    series=st.sampled_from([None, 1, 2, 5]),
    limit=st.sampled_from([None, 1_000_000]),
)


def finish(table):
    table.run(CallFoul(Foul(table.due().forehand)))


def meddle(table, data):
    """What a table does between rounds while it has a signal."""
    evening = table.evening
    if not evening.in_play:
        return
    person = st.sampled_from(evening.seating.people)
    commands = [
        st.just(CallFoul(Foul(table.due().forehand))),
        st.just(Undo(evening.last_step)),
        st.builds(ChangeDealer, st.sampled_from(table.due().seats)),
        st.builds(SwapSeats, person, person),
        st.builds(Leave, person),
        st.builds(Join, st.sampled_from(["Zita", "Žofia"]), st.none() | person),
    ]
    if evening.plan:
        commands += [st.just(SkipTurn()), st.builds(PickTurn, st.sampled_from(evening.plan))]
    if evening.choices:
        commands.append(st.builds(ChooseContract, st.sampled_from(evening.choices)))
    with suppress(Refusal):
        table.run(data.draw(st.one_of(commands)))


@quick(60)
@given(st.none() | SCHEDULES, st.integers(3, 8), st.integers(0, 6), st.data())
def test_the_rounds_sent_ahead_are_those_that_come(schedule, size, steps, data):
    table = InMemory("hungarian", size, schedule=schedule) if schedule else InMemory(size=size)
    for _ in range(steps):
        meddle(table, data)
    ahead, picked = rounds_ahead(table.evening), set()
    coming = ahead.rounds if schedule else ahead.rounds + ahead.rounds[ahead.repeats_from :]
    for told in coming[:24]:
        due, meant = table.due(), told.round
        assert (meant.seats, meant.forehand) == (due.seats, due.forehand)
        if told.choices:
            left = [key for key in told.choices if (key, told.place) not in picked]
            assert sorted(left) == sorted(table.evening.choices or [due.contract])
            meant = replace(meant, contract=data.draw(st.sampled_from(left)))
            picked.add((meant.contract, told.place))
            if table.evening.choices:
                table.run(ChooseContract(meant.contract))
        assert meant.contract == table.due().contract
        finish(table)
    if schedule and len(coming) <= 24:
        assert (ahead.is_whole, table.evening.in_play) == (True, None)


def test_a_schedule_with_no_end_is_sent_in_part_and_says_so():
    ahead = rounds_ahead(InMemory("hungarian", schedule=Schedule(limit=100)).evening)
    assert (len(ahead.rounds), ahead.is_whole) == (MOST_AHEAD, False)


def test_a_phone_asks_again_only_when_more_than_a_round_has_happened():
    table = InMemory()
    mark = fingerprint_of(table.evening)
    table.run(SaveRound(table.due(**NOBODY_CLEAN)))
    assert fingerprint_of(table.evening) == mark
    table.run(ChangeDealer("c"))
    assert fingerprint_of(table.evening) != mark


def seen_now(table):
    return Seen(table.evening.version, table.evening.turn_token)


@pytest.mark.parametrize("change", [Leave("b"), Join("Zita", "b"), Join("Zita")])
def test_a_late_round_counts_as_played_and_leaves_the_people_as_they_are_now(change):
    table = InMemory()
    played, seen = table.due(**NOBODY_CLEAN), seen_now(table)
    table.run(change)
    people = set(table.evening.seating.people)
    table.run(AddLateRound(played), seen)
    assert table.balances[:4] == [-3, -8, -5, -4]
    assert set(table.evening.seating.people) == people >= set(table.due().seats)


def test_a_late_round_of_four_takes_its_turn_though_three_are_left():
    table = InMemory("hungarian")
    played, seen = table.due(tally={"hearts": {"a": 3, "d": 5}}), seen_now(table)
    table.run(Leave("d"))
    table.run(AddLateRound(played), seen)
    assert list(table.evening.final.points.values()) == [3, 0, 0, 5]
    assert (table.due().contract, table.due().seats) == ("obers", ("a", "b", "c"))


def test_a_late_round_never_takes_a_turn_that_has_been_played():
    table = InMemory("hungarian")
    played, seen = table.due(tally={"hearts": {"a": 8}}), seen_now(table)
    finish(table)
    assert table.refuses(AddLateRound(played), seen) == "turn_played"
