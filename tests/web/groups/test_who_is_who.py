"""A name is not a person: where one could be someone known, the table is asked."""

import pytest

from tests.support.client import ANNAS_BIG, Table
from tests.web.clubs import Club, rows
from tests.web.debts import SK, big, due, give_account, grouped, next_session, on_tab, played


def again(table):
    return Table(table.client, table.do("/summary", "Deal again").path)


def renamed(table, player, name, answer):
    asked = table.get(f"/people/{player}/rename").press(name=name)
    assert asked.heading == f"Who is {name}?"
    return asked.press(answer)


@pytest.mark.parametrize("is_grouped", [True, False])
def test_a_substitute_gets_nothing_of_the_member_whose_seat_was_renamed(client, is_grouped):
    first, group = grouped(client)
    if not is_grouped:
        first.do("/group/leave", "Take out")
    give_account(first, "p4")
    second = again(first)
    renamed(second, "p4", "Zuzka", "Someone new")
    assert "Zuzka plays in place of Dóra" in second.get().text
    bill = played(second, big("p4")).get("/summary").follow("Anna → Zuzka")
    assert "Zuzka has given no account." in bill.text and SK not in bill.response.text
    if is_grouped:
        assert {"Dóra → Anna €2.00", "Anna → Zuzka €2.00"} <= set(on_tab(client, group.path))


def test_undo_gives_a_seat_back_to_its_member(client):
    table, group = grouped(client)
    renamed(table, "p4", "Zuzka", "Someone new")
    assert on_tab(client, group.path)[-1] == "Zuzka → Anna €2.00"
    table.do("", "Undo")
    assert on_tab(client, group.path)[-1] == "Dóra → Anna €2.00"


def test_a_slip_of_a_name_stays_the_same_member(client):
    first, group = grouped(client)
    second = played(again(first), ANNAS_BIG)
    renamed(second, "p4", "Dorka", "Still Dóra")
    assert on_tab(client, group.path)[-1] == "Dóra → Anna €4.00"


def test_a_guests_misspelt_name_is_mended_in_the_group_too(client):
    table, group = grouped(client)
    renamed(table, "p4", "Dorka", "Still Dóra")
    assert on_tab(client, group.path)[-1] == "Dorka → Anna €2.00"


def test_a_guest_under_a_members_former_name_is_never_that_member(client):
    club = Club(client)
    club.member("Anna").follow("Rename").press(name="Anna K.")
    names = {"name-1": "Anna K.", "name-2": "Anna", "name-3": "Béla", "name-4": "Cyril"}
    played(next_session(club.get(), names), ANNAS_BIG)
    assert rows(club.get())[:2] == ["1 Anna K. 1 1 +60 +60.00", "2 Anna 1 0 −20 −20.00"]
    assert ",Anna K.,60" in club.get("/results.csv").response.text


@pytest.mark.parametrize(("answer", "seated"), [("Béla", "Béla"), ("Someone new", "Bela")])
def test_a_name_like_a_members_is_asked_about_at_the_start(client, answer, seated):
    _, group = grouped(client)
    assert next_session(group, {"name-2": "Bela"}, answer).evening.names["p2"] == seated


def test_and_at_a_club_night_and_when_a_session_joins(client):
    club = Club(client)
    form = club.get("/night").form("Draw")
    asked = form.fill(came=form.choices["came"][:3], guests="Dora").send()
    assert "Dóra" in asked.press("Dóra").texts(".lineup li")
    table = played(client.start(["Anna", "Bela", "Cyril", "Zita"], chip_value="1.00"), ANNAS_BIG)
    group = table.get("/group").press(link=club.path).press("Béla")
    assert due(group) == [f"{name} → Anna €20.00" for name in ("Béla", "Cyril", "Zita")]


@pytest.mark.parametrize(("answer", "chips"), [("Béla, who left", -20), ("Someone new", 0)])
def test_a_newcomer_under_a_leavers_name_is_asked_about(table, answer, chips):
    table.save(ANNAS_BIG)
    table.do("/people/p2/leave", "Béla leaves")
    table.get("/people/join").press(name="Béla").press(answer)
    assert table.evening.final.balances[table.evening.seating.chairs[-1]] == chips


def test_a_seat_is_given_to_another_member_after_a_preview(client):
    table, group = grouped(client)
    table.do("/summary", "Mark as paid: Dóra")
    client.get(f"{group.path}/members/add").press(members="Emil")
    for player, left in ("p4", ["Béla", "Cyril"]), ("p2", ["Cyril", "Dóra"]):
        preview = table.do(f"/people/{player}/member", "Show")
        assert "→ Anna Before:" in preview.text
        preview.press("Confirm")
        assert on_tab(client, group.path) == [f"{name} → Anna €2.00" for name in left]
        client.get(f"{group.path}/members/add").press(members="Dóra")


def test_no_guest_takes_a_group_past_its_limit_and_its_nights_go_on(client, monkeypatch):
    club = Club(client)
    monkeypatch.setattr("companion.groups.state.MOST_MEMBERS", 3)
    names = {"name-1": "Anna", "name-2": "Béla", "name-3": "Cyril", "name-4": "Zita"}
    assert "at most" in club.get("/new").press("Start", names).said
    form = club.get("/night").form("Draw")
    assert form.fill(came=form.choices["came"]).send().press("Start").path.endswith("/tables")


def test_the_sheets_csv_leaves_someone_who_never_played_blank(client):
    table = client.start(["Anna", "Béla", "Cyril", "Dóra", "Emil"])
    table.save(ANNAS_BIG)
    assert (
        table.get("/sheet.csv").response.text.strip().endswith(",60,-20,-20,-20,,0,60,-20,-20,-20,")
    )
