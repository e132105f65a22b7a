"""What the server does with a round that has waited on a phone."""

import pytest

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NAMES, NOBODY_CLEAN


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


def test_a_name_is_sent_ahead_as_text(client):
    ahead = client.start(["<b>Ann", *NAMES[1:4]]).get("/ahead").response.json
    assert "&lt;b&gt;Ann" in ahead["people"]["p1"]["name"]
    assert [each["forehand"] for each in ahead["rounds"]] == ["p1", "p2", "p3", "p4"]
