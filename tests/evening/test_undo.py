"""Undo takes back the last thing done, and the history and previews say what that is."""

from dataclasses import replace
from datetime import date
from decimal import Decimal

import pytest

from companion.evening import events as e
from companion.evening.commands import corrections, people
from companion.evening.commands.base import Unconfirmed
from companion.evening.commands.chips import BuyChips
from companion.evening.commands.describing import Describe
from companion.evening.commands.schedule import ChangeDealer, PickTurn, SellLead
from companion.evening.commands.settling import Close, MarkPaid, SetRate
from companion.evening.commands.undo import Redo, Undo
from companion.evening.topics import Seen
from companion.rules.accounts.money import Rate
from companion.rules.entries import Foul, Lead
from companion.wording.evening import changes, history, recorded
from companion.wording.speaking import speak_of
from companion.wording.subject import Subject
from tests.evening.memory import InMemory, big

EUROS = Rate("EUR", Decimal("0.10"), 2)


@pytest.fixture
def table():
    table = InMemory(stack=100)
    for bidder in "abc":
        table.play(**big(bidder))
    speak_of(Subject(table.evening.names))
    return table


def noticed(evening):
    return evening.lines, evening.seating, evening.names, evening.bought, evening.closed


def first(evening):
    return evening.round(evening.order[0])


COMMANDS = {
    "Correction": lambda x: corrections.CorrectRound(x.order[0], replace(first(x), bidder="d")),
    "Voiding": lambda x: corrections.Void(x.order[0]),
    "Inserted round": lambda x: corrections.InsertRound(x.order[0], first(x)),
    "Adjustment": lambda x: corrections.Adjust({"a": 2, "b": -2}, "a slip"),
    "Chips": lambda x: BuyChips("a", 50),
    "Dealer": lambda x: ChangeDealer("a"),
    "Seats": lambda x: people.Join("Emil"),
    "Swap": lambda x: people.SwapResults("a", "b", x.order[0]),
    "Name": lambda x: people.Rename("a", "Anka"),
    "Closing": lambda x: Close(),
}


@pytest.mark.parametrize("label", COMMANDS)
def test_each_command_is_named_taken_back_with_its_chips_and_restored(table, label):
    before = table.evening
    done = table.run(COMMANDS[label](before))
    step = table.evening.steps[-1]
    assert history.step_label(table.evening, step) == label
    undone = table.run(Undo(step.seq))
    assert noticed(table.evening) == noticed(before) != noticed(done.after)
    assert all(undone.chips[player] == -done.chips[player] for player in "abcd")
    table.run(Redo(step.seq))
    assert noticed(table.evening) == noticed(done.after)


def test_undo_says_which_chips_to_hand_back(table):
    table.run(COMMANDS["Correction"](table.evening))
    said = changes.taken_back(table.run(Undo(table.evening.steps[-1].seq)))
    assert " ".join(said.split()) == "Undone: Round 1 · Corrected. Hand over now: Dóra 80 → Anna."


def test_the_history_gives_old_and_new_values_round_numbers_and_currencies(table):
    for command in (
        COMMANDS["Correction"](table.evening),
        corrections.Void(table.evening.order[1]),
        SetRate(EUROS),
        Close(),
        MarkPaid([("a", "c", Decimal("1.5"))]),
    ):
        table.run(command)
    evening = table.evening
    assert history.details(evening, evening.steps[3].events[0]) == [
        "Contract: Big: Anna → Big: Dóra"
    ]
    assert [history.step(evening, each.events) for each in evening.steps[4:]] == [
        "Round 2 · Voided",
        "Value of a chip: – → €0.10",
        "Closed",
        "Marked as paid: Anna → Cyril, €1.50",
    ]


def test_a_preview_names_any_renumbering(table):
    inserted, voided = (COMMANDS[key](table.evening) for key in ("Inserted round", "Voiding"))
    assert [*changes.renumbering(inserted.preview(table.evening))] == [
        "Rounds 1–3 become rounds 2–4."
    ]
    assert [*changes.renumbering(voided.preview(table.evening))] == [
        "Rounds 2–3 become rounds 1–2."
    ]


def test_a_preview_names_a_changed_contract():
    table = InMemory("hungarian")
    entry_id = table.play(foul=Foul("a"))
    old = table.evening.round(entry_id)
    change = corrections.CorrectRound(entry_id, replace(old, contract="obers")).preview(
        table.evening
    )
    sides = (recorded.facts(x, entry_id, x.round(entry_id)) for x in (change.before, change.after))
    assert recorded.compared(*sides) == ["Contract: No hearts → No Obers"]


def test_picking_another_contract_drops_a_sold_lead_only_after_a_warning():
    table = InMemory("hungarian")
    table.run(SellLead(Lead("b", 2)))
    pick, seen = PickTurn(("obers", 0)), Seen(table.evening.version)
    with pytest.raises(Unconfirmed):
        table.run(pick, seen)
    assert [loss.what for loss in pick.preview(table.evening).losses] == ["lead"]
    table.run(pick, replace(seen, previewed=table.evening.last_step))
    assert (table.due().contract, table.due().lead) == ("obers", None)


def test_a_change_of_date_title_or_note_is_undone_and_the_round_before_it_stays():
    table = InMemory()
    table.play(**big("a"))
    old, new = table.evening.description, e.Description(date(2024, 1, 2), "Cup", "Late")
    table.run(Describe(new))
    step = table.evening.version
    table.run(Undo(step))
    assert (table.evening.description, table.evening.round_count) == (old, 1)
    table.run(Redo(step))
    assert table.evening.description == new


def test_in_an_older_log_an_undo_still_passes_over_a_description():
    table = InMemory()
    table.play(**big("a"))
    table.do(e.Described(date=date(2024, 1, 2), title="Cup", note=""), e.Undone())
    assert (table.evening.title, table.evening.round_count) == ("Cup", 0)
