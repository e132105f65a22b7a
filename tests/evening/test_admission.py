"""Commands check, and the fold accepts: no stricter check can lock a stored session."""

import ast
from pathlib import Path

import pytest

from companion.evening import events as e
from companion.evening import fold
from companion.evening.admission import admit_log
from companion.evening.commands.corrections import Adjust
from companion.rules.entries import Adjustment
from companion.rules.refusal import Refusal
from tests.evening.memory import NOBODY_CLEAN, InMemory, big


def refuse(*_arguments):
    raise Refusal("full")


@pytest.mark.parametrize(
    ("name", "stricter"),
    [
        ("evening.admission.kinds.MOST_ROUNDS", 0),
        ("evening.admission.kinds.MOST_PLAYERS", 3),
        ("evening.admission.MOST_CHANGES", 0),
        ("evening.checks.LONGEST_NOTE", 1),
        ("rules.accounts.ledger.LARGEST_NUMBER", 1),
        ("rules.judge._check_setup", refuse),
        ("rules.contracts.slovak.Regular.check", refuse),
    ],
)
def test_a_stored_log_opens_as_it_was_under_a_stricter_check(monkeypatch, name, stricter):
    table = InMemory()
    first = table.play(**big("a"))
    table.play(**NOBODY_CLEAN)
    table.enter(Adjustment({"a": 5, "b": -5}, "Miscounted"))
    table.do(e.Voided(id=first))
    monkeypatch.setattr(f"companion.{name}", stricter)
    with pytest.raises(Refusal):
        admit_log(table.log)
    assert fold.replay(table.log).standing == table.evening.standing


def test_the_fold_and_its_effects_raise_no_refusal():
    home = Path(fold.__file__).parent
    for path in (home / "fold.py", home / "undoing.py", *home.glob("effects/*.py")):
        raised = (x for x in ast.walk(ast.parse(path.read_bytes())) if isinstance(x, ast.Raise))
        assert not [each for each in raised if "Refusal" in ast.unparse(each)], path


def test_an_adjustment_searches_for_no_payments(monkeypatch):
    monkeypatch.setattr("companion.rules.accounts.payments.circles", refuse)
    table = InMemory(size=5)
    table.run(Adjust({"a": 6, "b": 4, "c": -4, "d": -3, "e": -3}, "From paper"))
    assert table.balances == [6, 4, -4, -3, -3]
