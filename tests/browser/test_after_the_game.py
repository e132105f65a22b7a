"""Groups, records, times and paper."""

import re
from datetime import datetime, timedelta

import pytest

from tests.support.records import EXAMPLES, A, B, C, D, hungarian, tallied


@pytest.mark.thorough
def test_two_sessions_in_a_group_end_in_a_cleared_tab(phone):
    phone.start(chip_value="0,05", currency="EUR").pick(contract="small", bidder="p4", made=True)
    phone.save()
    phone.follow("Summary")
    phone.press("End the evening")
    phone.follow("Add to a group")
    phone.fill(name="Fridays")
    phone.press("Save")
    assert phone.payments() == ["Anna → Dóra €0.50", "Béla → Dóra €0.50", "Cyril → Dóra €0.50"]

    phone.follow("Start the next session")
    phone.press("Start")
    phone.arrived().pick(contract="big", bidder="p1", made=False)
    phone.save()
    phone.follow("Summary")
    phone.press("End the evening")
    phone.follow("Fridays")
    due = phone.payments()
    assert sorted(due) == [
        *("Anna → Béla €1.00", "Anna → Cyril €1.00", "Anna → Dóra €1.50"),
        *("Béla → Dóra €0.50", "Cyril → Dóra €0.50"),
    ]
    while due:
        phone.tick()
        due.pop(0)
        assert phone.payments() == due
    phone.shows(".tab", "All square: nobody owes anything.")


def test_a_downloaded_record_imports_with_its_correction_and_payment(new_phone, phone):
    phone.upload(EXAMPLES / "slovak-every-outcome.json").open_round(1)
    phone.fix(acorn_ober="p1")
    phone.press("Fix it")
    phone.go("/summary").press("End the evening")
    phone.tick()
    due = phone.payments()
    with phone.go("/more").page.expect_download() as download:
        phone.page.get_by_role("link", name="Download the record").click()
    assert download.value.suggested_filename.startswith("Slovak Lórum ")

    other = new_phone().upload(download.value.path())
    assert other.session != phone.session
    assert other.texts("tfoot td") == ["-66", "+25", "-11", "+52", "0"]
    other.shows("tbody tr:first-child th", "✎")
    assert other.go("/summary").payments() == due
    assert len(due) == 2


def test_times_are_in_the_time_zone_of_the_phone(new_phone):
    phone = new_phone(timezone_id="Asia/Kathmandu").start().go("/history")
    time = phone("time").last
    local = datetime.fromisoformat(time.get_attribute("datetime")) + timedelta(hours=5, minutes=45)
    assert time.inner_text().endswith(f"{local:%H:%M}")
    # The sample evening began when it was 7 March here, but its date is its own table's.
    phone.page.goto("/s/sample/summary")
    assert phone.texts("time") == ["Mar 6, 2026"]


def test_the_summary_of_32_rounds_prints_on_two_pages_at_most(phone):
    series = [
        tallied("no_hearts", hearts={A: 5, D: 3}),
        tallied("obers", obers={B: 3, C: 1}),
        tallied("no_tricks", tricks={A: 1, B: 2, C: 2, D: 3}),
        tallied("first_last", first=D, last=C),
        tallied("fifth_trick", taker=A),
        tallied("red_king", taker=C, trick=8),
        tallied("quartel", left={A: 2, C: 4, D: 1}),
        tallied("lorum", left={B: 1, C: 2, D: 3}, passes={A: 1, B: 1}),
    ]
    rounds = [{**each, "forehand": player} for player in (A, B, C, D) for each in series]
    phone.upload(hungarian(*rounds)).go("/summary").press("End the evening")
    phone.shows("#result .unit", "32 rounds")
    for paper in ("A4", "Letter"):
        margin = dict.fromkeys(["top", "right", "bottom", "left"], "15mm")
        pdf = phone.page.pdf(format=paper, margin=margin)
        assert len(re.findall(rb"/Type\s*/Page\b", pdf)) in (1, 2)
