"""A session's date of play, title and note."""

import json
from datetime import UTC, date, datetime

import pytest

from companion.web.common import today
from tests.support.client import ANNAS_BIG
from tests.support.records import slovak


@pytest.fixture
def new_years_eve(monkeypatch):
    """It is half past midnight in Bratislava."""

    class Clock(datetime):
        @classmethod
        def now(cls, zone):
            return datetime(2024, 12, 31, 23, 30, tzinfo=UTC)

    monkeypatch.setattr(today, "datetime", Clock)
    return Clock.now(UTC)


@pytest.mark.parametrize(("offset", "day"), [(60, date(2025, 1, 1)), (-300, date(2024, 12, 31))])
def test_a_session_is_dated_by_the_phones_time_zone(client, new_years_eve, offset, day):
    client.http.set_cookie("utc-offset", str(offset))
    table = client.start(date="2020-02-02")
    table.save(ANNAS_BIG)
    again = table.close().press("Deal again")
    imported = client.table_from(json.dumps(slovak()).encode())
    others = [client.start(), type(table)(client, again.path), imported]
    assert [each.evening.date for each in (table, *others)] == [date(2020, 2, 2), day, day, day]


@pytest.mark.parametrize("offset", [None, "NaN", "9" * 30])
def test_without_the_phones_zone_the_servers_is_used(client, new_years_eve, offset):
    if offset:
        client.http.set_cookie("utc-offset", offset)
    assert client.start().evening.date == new_years_eve.astimezone().date()


def test_a_closed_session_is_listed_and_filed_under_its_new_date(table):
    table.save(ANNAS_BIG)
    table.close()
    group = table.do("/group", name="Fridays").path
    table.do("/about", date="2019-03-01", title="Spring", note="At <Béla's>")
    for path in ("/", f"{group}?year=2019", f"{table.path}/summary", f"{table.path}/table"):
        assert "Mar 1, 2019" in table.client.get(path).text
    assert "At <Béla's>" in table.watched().get("/summary").text
    assert (
        "Spring 2019-03-01.json"
        in table.get("/record.json").response.headers["Content-Disposition"]
    )
    assert "1. 3. 2019" in table.get("/summary?lang=sk").text
    assert table.watched().get("/about").status == 403


def test_two_phones_change_different_fields(table):
    other = table.on_another_phone().get("/about")
    table.do("/about", title="Friday")
    other.press(date="2024-05-03")
    assert table.evening.description == (date(2024, 5, 3), "Friday", "")
    table.do("/about", title="Saturday", date="2024-05-04")
    told = table.get("/table").follow("History").texts("small")
    assert {"Title: Friday → Saturday", "Date of play: May 3, 2024 → May 4, 2024"} <= set(told)
    assert "Title: – → Friday" in told


def test_the_second_phone_to_change_one_field_is_asked_and_undoes_no_other(table):
    other = table.on_another_phone().get("/about")
    table.do("/about", title="Friday", note="Rain", date="2024-05-03")
    asked = other.press(title="Cup")
    assert (asked.status, "Friday" in asked.texts("dd")) == (422, True)
    assert table.evening.title == "Friday"
    asked.press()
    assert table.evening.description == (date(2024, 5, 3), "Cup", "Rain")


@pytest.mark.parametrize(
    ("typed", "said"),
    [("", "blank"), ("2024-02-30", "such as"), ("0024-02-03", "year 24"), ("2224-02-03", "2224")],
)
def test_a_wrong_date_is_refused_and_the_rest_kept(table, typed, said):
    page = table.get("/about").press(date=typed, note="Rain")
    assert (page.status, said in page.said, page.form().values["note"]) == (422, True, "Rain")
