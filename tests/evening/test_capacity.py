"""A session at its limits."""

from decimal import Decimal

import pytest

from companion.evening import capacity
from companion.evening import events as e
from companion.evening.admission import admit
from companion.evening.commands.rounds import SaveRound
from companion.evening.commands.settling import Close, MarkPaid, Reopen
from companion.rules.limits import MOST_EVENTS, SPARE_EVENTS
from companion.rules.refusal import Refusal
from companion.wording import say
from tests.evening.memory import InMemory, big, logged


def at_version(version):
    table = InMemory()
    table.play(**big("a"))
    table.evening = admit(table.evening, [logged(e.Drafted(draft=None), version)])
    return table


def test_a_full_session_takes_no_round_but_closes_and_settles_up():
    table = at_version(MOST_EVENTS)
    assert table.refuses(SaveRound(table.due(**big("b")))) == "full"
    assert "is full" in say.room_left(table.evening)
    table.run(Close())
    table.run(MarkPaid([("b", "a", Decimal(20))]))
    assert table.evening.closed and len(table.evening.payments) == 1


def test_so_does_one_whose_history_is_full(monkeypatch):
    monkeypatch.setattr(capacity, "MOST_HISTORY", 2)
    table = at_version(3)
    assert table.refuses(SaveRound(table.due(**big("b")))) == "full"
    assert table.run(Close()).after.closed


def test_reopening_cannot_use_up_the_room_for_closing():
    table = at_version(MOST_EVENTS + SPARE_EVENTS // 4)
    table.run(Close())
    assert table.refuses(Reopen()) == "full"


def test_a_warning_comes_before_the_limit():
    assert say.room_left(at_version(10).evening) == ""
    assert "nearly full" in say.room_left(at_version(MOST_EVENTS - 100).evening)


def test_no_imported_history_goes_past_the_spare_room():
    with pytest.raises(Refusal, match="full"):
        at_version(MOST_EVENTS + SPARE_EVENTS + 1)
