"""Places in a session and in a group. Sitting out wins neither."""

from datetime import date, timedelta

from tests.support.client import ANNAS_BIG, NAMES, counts
from tests.web.clubs import Club, rows
from tests.web.debts import due

HEARTS = counts("hearts", 1, 2, 2, 3)


def test_a_summary_shows_points_per_round_once_rounds_are_unequal(client):
    table = client.start(game="hungarian")
    table.save(counts("hearts", 1, 3, 2, 2))
    assert "a round" not in table.get("/summary").text
    table.do("/people/join", name="Emil", replaces="p4")
    table.save(counts("obers", 2, 0, 0) | {"obers-p5": 2})
    summary = table.get("/summary")
    ranked = summary.texts(".ranking li")
    assert [row.split()[1] for row in ranked] == ["Cyril", "Béla", "Dóra", "Anna", "Emil"]
    assert "2 rounds · 1.50 a round 3" in ranked[1]
    assert "1 round · 2.00 a round 2" in ranked[2]
    assert "Dóra: 2 points · 2.00 a round" in summary.root.all("#share")[0].attrs["data-copy"]


def test_past_evenings_count_by_their_year_and_make_no_debt(client):
    club = Club(client)
    club.past(
        "slovak", ("2023-12-31", {"Anna": 5, "Béla": -5}), ("2024-01-01", {"Anna": -8, "Béla": 8})
    )
    assert rows(club.get()) == ["1 Béla 2 1 +3 +1.50", "2 Anna 2 1 −3 −1.50"]
    assert rows(club.get("?year=2023")) == ["1 Anna 1 1 +5 +5.00", "2 Béla 1 0 −5 −5.00"]
    assert "Per evening" in club.get().text
    assert club.get().texts(".tab") == []


def test_staying_at_home_does_not_win_a_points_league(client):
    club = Club(client)
    often = [(f"2024-01-0{day}", {"Anna": 10, "Béla": 30}) for day in (1, 2, 3)]
    club.past("hungarian", *often, ("2024-01-04", {"Anna": 10, "Cyril": 20}))
    assert rows(club.get()) == [
        "1 Anna 4 4 40 10.00",
        "2 Cyril 1 0 20 20.00",
        "3 Béla 3 0 90 30.00",
    ]
    assert club.get().texts(".sheet tr")[-1] == "Jan 4, 2024 −35 5 30"

    club.table(HEARTS, counts("obers", 0, 0, 0, 4), game="hungarian")
    assert rows(club.get())[:2] == ["1 Anna 5 5 41 4.10", "2 Cyril 2 0 22 5.50"]
    assert "each is taken as 2 rounds" in club.get().text


def test_tables_on_one_date_are_one_step_of_the_chart_and_ranked_together(client):
    club = Club(client, NAMES)
    club.past("slovak", ("2024-01-01", {"Anna": 1, "Emil": -1}))
    club.table(ANNAS_BIG)
    club.table(ANNAS_BIG, names=NAMES[4:], big_stake=30)
    assert len(club.get().texts(".sheet tr")) == 3
    joint = rows(club.get().follow("2 tables"))
    assert joint[:3] == ["1 Emil 1 1 +90 +90.00", "2 Anna 1 1 +60 +60.00", "3 Béla 1 0 −20 −20.00"]
    assert club.get("/evening?day=31.2.").heading == "All evenings"


def test_long_lists_are_paged_and_leave_nothing_out(client):
    club, first = Club(client), date(2020, 1, 1)
    days = [(str(first + timedelta(n)), {"Anna": 1, "Béla": -1}) for n in range(70)]
    club.past("slovak", *days)
    page = club.get()
    assert (len(page.texts("#diary small")), len(page.texts(".sheet tr"))) == (8, 61)
    assert page.texts(".sheet tr")[-1].endswith("70 −70")
    pages = [page.follow("All evenings")]
    while "Next page" in pages[-1].text:
        pages.append(pages[-1].follow("Next page"))
    assert len({text for each in pages for text in each.texts(".menu a")}) == 70
    assert club.get("/evenings?page=99").text == pages[-1].text


def test_an_older_payment_can_still_be_undone(client):
    club = Club(client)
    club.table(ANNAS_BIG, chip_value="1.00")
    for amount in range(1, 6):
        club.get().follow("Béla → Anna").follow("Record").press("Mark as paid", amount=amount)
    assert len(club.get().texts(".tab .ledger li")) == 3
    every = club.get().follow("The whole tab")
    assert len(every.texts(".ledger li")) == 5
    assert "Béla → Anna €10.00" in due(every.press("Undo"))


def test_the_group_leads_to_its_past(client):
    club = Club(client)
    club.past("slovak", ("2024-01-01", {"Anna": 5, "Béla": -5}))
    for page in (club.get(), club.member("Anna")):
        assert page.follow("Past evening").texts(".ranking span") == ["Anna", "Béla"]
    for label in ("Add a past evening", "Import a sheet"):
        assert club.get().follow(label).heading == label
    assert "2024-01-01" in club.get().follow("Download all results").response.text
