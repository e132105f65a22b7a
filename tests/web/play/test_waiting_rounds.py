"""What the server does with a round that has waited on a phone."""

from decimal import Decimal

import pytest

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NAMES, NOBODY_CLEAN, Table
from tests.web.debts import due, grouped, played


@pytest.fixture
def waiting(table):
    return table.get().form().fill(NOBODY_CLEAN)


def send(form, **envelope):
    """Returns the version that lets it leave the outbox, if the answer has one."""
    values = form.values.copy()
    values.update({"waited": "true", **envelope})
    page = form.client.open("POST", form.url, data=values, headers={"HX-Request": "true"})
    return page.response.headers.get("Lorum-Stored")


def test_it_reopens_a_closed_session_once(table, waiting):
    table.close()
    assert send(waiting) is None
    stored = send(waiting, way="reopen")
    assert (stored, table.chips) == (str(table.evening.version), [-3, -8, -5, -4, 20])
    table.close()
    assert send(waiting, way="reopen") == stored
    assert (table.evening.closed, table.evening.round_count) == (True, 1)


def test_it_counts_once_by_whichever_way_it_is_sent(table, waiting):
    table.save(ANNAS_BIG)
    assert send(waiting) is None
    stored = send(waiting, late="1")
    assert stored == send(waiting) == send(waiting, way="challenge", challenger="p1") is not None
    assert (table.chips, table.evening.open_challenges()) == ([57, -28, -25, -24, 20], [])


def test_one_that_only_follows_an_added_round_is_compared_with_those_missed(table, waiting):
    table.save(NOBODY_CLEAN)
    missed = table.evening.last_round_id
    assert send(waiting, late="1", missed=f"gone {missed}") is None
    assert table.evening.round_count == 1
    assert send(waiting, late="1") == send(waiting, late="1", missed=missed) is not None
    assert table.evening.round_count == 2


@pytest.mark.parametrize("has_arrived", [False, True])
def test_once_taken_back_it_does_not_count(table, waiting, has_arrived):
    if has_arrived:
        send(waiting)
    assert send(waiting, way="withdraw") and send(waiting, way="withdraw")
    assert table.chips == [0, 0, 0, 0, 0]


def test_taking_it_back_too_late_leaves_the_next_round_alone(table, waiting):
    send(waiting)
    table.save(ANNA_CLEAN)
    page = table.post("/rounds", {**waiting.values, "way": "withdraw"})
    assert page.said.startswith("The round that you took back had been saved.")
    assert table.chips == [37, -14, -11, -12, 0]


def test_the_coming_rounds_and_the_sheet_are_sent_ahead(table):
    table.save(ANNAS_BIG)
    ahead = table.get("/ahead").response.json
    assert [each["forehand"] for each in ahead["coming"]["rounds"]] == ["p2", "p3", "p4", "p1"]
    assert [(each["title"], each["change"]["p1"]) for each in ahead["rows"]] == [("Big", 60)]


def test_a_close_that_has_waited_counts_once_and_not_after_another_round(table):
    def close(key, seen):
        return table.post("/rounds", {"way": "close", "key": key, "seen": seen})

    table.save(ANNAS_BIG)
    assert "still open" in close("first", 1).said
    close("second", 2)
    assert table.evening.closed
    table.do("/summary", "Reopen")
    close("second", 2)
    assert not table.evening.closed


@pytest.mark.parametrize("is_deleted", [False, True])
def test_it_can_become_a_new_evening_in_the_same_group_or_with_no_link(client, is_deleted):
    table, group = grouped(client)
    asked = {"key": "k", "from": table.path, "setup": table.get("/ahead").response.json["setup"]}
    if is_deleted:
        table.do("/delete", "Delete")
    started = client.post("/anew", asked).response.json
    assert client.post("/anew", asked).response.json == started
    new = Table(client, started["url"])
    assert (new.evening.names, new.evening.rate.chip) == (
        {f"p{n}": name for n, name in enumerate(NAMES[:4], 1)},
        Decimal("0.10"),
    )
    played(new, ANNAS_BIG)
    assert due(client.get(group.path))[:1] == ([] if is_deleted else ["Béla → Anna €4.00"])


def test_no_new_evening_comes_of_a_watching_link_or_a_damaged_setup(table):
    setup = table.get("/ahead").response.json["setup"]
    for fields in (
        {"from": table.watched().path},
        {"setup": setup[:-9]},
        {"setup": setup.replace('"dealer":"p4"', '"dealer":"p9"')},
    ):
        assert table.client.post("/anew", fields).status == 422


def test_undo_brings_a_tallys_answers_back_to_that_phone_alone(table):
    values = table.save(NOBODY_CLEAN).press("Undo").form().values
    assert (values["leaf_ober"], values["hearts-p3"]) == ("p2", "5")
    assert table.on_another_phone().get().form().values["hearts-p3"] == ""


def test_it_is_stored_at_new_stakes_unasked(table):
    big = table.get().form().fill(ANNAS_BIG)
    table.do("/house-rules", big_stake=25)
    assert send(big) and table.chips == [75, -25, -25, -25, 0]
