"""Seasons, and a member's own figures."""

import pytest

from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NOBODY_CLEAN, counts
from tests.web.clubs import Club, rows

WINTER = {"name": "Winter", "first": "2023-10-01", "last": "2024-03-31"}


@pytest.fixture
def club(client):
    club = Club(client)
    club.past(
        "slovak",
        ("2023-05-01", {"Anna": 99, "Béla": -99}),
        ("2023-11-01", {"Anna": 10, "Béla": -10}),
        ("2023-12-01", {"Anna": -30, "Béla": 30}),
        ("2024-01-05", {"Anna": 15, "Béla": -65, "Cyril": 50}),
    )
    return club


def totals(page):
    return [(row.split()[0], row.split()[1], row.split()[4]) for row in rows(page)]


def test_a_season_is_a_name_and_two_dates_and_years_fill_the_gaps(club):
    assert club.get().texts("#years a") == ["All time", "2024", "2023"]
    winter = club.get("/season").press("Save", WINTER)
    assert winter.texts("#years a") == ["All time", "Winter", "2023"]
    assert totals(winter) == [("1", "Cyril", "+50"), ("2", "Anna", "−5"), ("3", "Béla", "−45")]
    assert winter.follow("Change").press("Remove").texts("#years a")[1] == "2024"
    assert "before it begins" in club.get("/season").press("Save", WINTER, last="2020-01-01").said


def test_the_best_evenings_count_and_too_few_give_no_place(club):
    winter = club.get("/season").press("Save", WINTER, best=2, least=2)
    assert totals(winter) == [("1", "Anna", "+25"), ("2", "Béla", "+20"), ("–", "Cyril", "+50")]


def test_each_figure_says_what_it_rests_on_and_leads_there(club):
    club.table(NOBODY_CLEAN, ANNA_CLEAN, ANNAS_BIG, ANNAS_BIG | {"made": "False"})
    page = club.member("Anna")
    assert page.texts(".record a")[1:] == [
        "Best evening · May 1, 2023 Evenings: 1 +99 chips",
        "Stays clean The group: 12 % · 2 rounds · Evenings: 1 50 %",
        "Big Made: 1 · Failed: 1 · Evenings: 1 1 / 2",
        "Béla Evenings: 5 4 · 0 · 1",
        "Cyril Evenings: 2 1 · 0 · 1",
        "Dóra Evenings: 1 1 · 0 · 0",
    ]
    assert len(page.root.all(".record .chart")) == 1
    for label, evenings in (("Best evening", 1), ("Cyril", 2), ("Place", 5)):
        assert len(page.follow(label).texts("#evenings a")) == evenings


def test_points_in_a_contract_stand_against_the_groups(club):
    club.table(counts("hearts", 5, 3, 0, 0), game="hungarian")
    assert "No hearts The group: 2.00 · 1 round · Evenings: 1 5.00" in club.member("Anna").texts(
        ".record a"
    )
