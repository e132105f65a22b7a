"""Making a group from Home, and keeping its roster."""

import pytest

from tests.support.client import ANNAS_BIG
from tests.web.clubs import Club, rows


def roster(page):
    return [[a.text for a in each.all("a")] for each in page.root.all(".roster")]


def test_a_group_is_made_once_however_often_it_is_sent(client):
    form = client.get("/new-group").form("Create").fill(name="Fridays", members="Anna")
    assert form.send().path == form.send().path
    assert client.get("/").text.count("Fridays") == 1


@pytest.mark.parametrize(
    "pasted",
    [
        "Zita\nÉva\nFero",
        "\ufeffZita \r\n\r\n E\u0301va\u200b\r\nFero\r\n",
        "Zita\tÉva\t\tFero\n",
        "Zita, Éva;Fero,",
        "Zita,\nÉva,\nFero",
    ],
)
def test_members_are_read_as_people_paste_them(client, pasted):
    group = client.get("/new-group").press("Create", name="Fridays", members=pasted)
    assert roster(group.follow("Members")) == [["Éva", "Fero", "Zita"]]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Emil\nanna", "Anna is a member already"),
        ("Emil\nEMIL", "EMIL"),
        ("Emil\n" + "x" * 41, "40"),
        ("\n".join(map(str, range(200))), "at most 200 members"),
    ],
)
def test_a_refused_list_adds_nobody_and_comes_back_as_typed(client, typed, cause):
    club = Club(client)
    refused = club.get("/members/add").press(members=typed)
    assert cause in refused.said
    assert (refused.form().values["members"], len(club.ids)) == (typed, 4)


def test_a_member_is_added_renamed_retired_and_brought_back(client):
    club = Club(client)
    club.table(ANNAS_BIG, chip_value="1.00")
    adding = club.get("/members/add").form().fill(members="Kiss, Emil\nFero")
    assert adding.send().text == adding.send().text
    assert "member already" in club.member("Anna").follow("Rename").press(name="fero").said
    retired = club.member("Anna").follow("Rename").press(name="Anička").press("Retire")
    playing = ["Béla", "Cyril", "Dóra", "Fero", "Kiss, Emil"]
    assert roster(club.get("/members")) == [playing, ["Anička"]]
    assert rows(club.get())[0] == "1 Anička 1 1 +60 +60.00"
    assert "Béla → Anička" in club.get().text
    retired.press("Bring back")
    assert roster(club.get("/members")) == [["Anička", *playing]]


def test_a_merge_joins_past_evenings_too_and_is_undone(client):
    club = Club(client, ["Anna", "Béla", "Bela"])
    club.past(
        "slovak", ("2024-01-01", {"Anna": -1, "Béla": 1}), ("2024-01-02", {"Anna": -3, "Bela": 3})
    )
    before, slip = rows(club.get()), club.member("Bela")
    assert slip.follow("Merge").press().said == "Pick two different people."
    merged = slip.follow("Merge").press(into=club.ids["Béla"])
    assert rows(club.get())[0] == "1 Béla 2 2 +4 +2.00"
    assert client.get(slip.url).heading == "Béla"
    merged.press("Undo")
    assert rows(club.get()) == before


def test_playing_again_seats_the_same_members_though_a_name_has_passed_on(client):
    club = Club(client)
    table = club.table(ANNAS_BIG)
    club.member("Anna").follow("Rename").press("Save", name="Anička")
    club.member("Béla").follow("Rename").press("Save", name="Anna")
    table.do("/summary", "Deal again")
    group = club.open()[1]
    first, second = group.evenings
    assert list(group.evenings[second].names.values())[:2] == ["Anička", "Anna"]
    assert group.members_of(first) == group.members_of(second)


def test_a_members_page_tells_what_each_evening_put_on_the_tab(client):
    club = Club(client)
    club.table(ANNAS_BIG, chip_value="0,05")
    assert "+60 chips · €3.00" in club.member("Anna").text
