"""What the start form's script adds."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def test_the_dealers_on_offer_are_the_people_as_typed(phone):
    phone.fill_start_form(["Zsuzsanna", "<b>Žofia", "Ľubomír", ""])
    dealers = phone("[name=dealer] option")
    assert dealers.all_inner_texts()[1:] == ["Zsuzsanna", "<b>Žofia", "Ľubomír", "Player 4"]
    phone.fill(people=3)
    assert (dealers.count(), phone("[name=dealer]").input_value()) == (4, "")
    phone.fill(dealer=2, people=6)
    assert (dealers.count(), phone("[name=dealer]").input_value()) == (5, "2")


def test_a_table_is_seated_by_tapping_a_groups_names(anna):
    anna.go("/group").fill(name="Fridays")
    anna.press("Save")
    anna.follow("Start the next session")

    def tap(*labels):
        for label in labels:
            anna(".picking button").filter(has_text=label).click()

    tap("Clear the table", "Dóra", "Béla", "Anna", "Cyril")
    anna.fill(dealer=3)
    tap("Béla", "Guest")
    anna.page.keyboard.type("Žofia")
    anna.page.reload()
    expect(anna("[data-seat='2']")).to_have_text("Anna")
    anna.press("Start")
    anna.arrived().go("/history")
    expect(anna(".log")).to_contain_text("Dóra, Anna, Cyril, and Žofia")
    expect(anna.go()("#seat-p3 i")).to_have_text("leads")


@pytest.mark.parametrize(("zone", "hours"), [("Etc/GMT-14", 14), ("Etc/GMT+12", -12)])
def test_a_session_is_dated_by_the_phone_and_shown_alike_everywhere(new_phone, zone, hours):
    def there():
        return str((datetime.now(UTC) + timedelta(hours=hours)).date())

    before, phone = there(), new_phone(timezone_id=zone).start().go("/about")
    assert phone("[name=date]").input_value() in (before, there())
    phone.fill(date="2025-01-01")
    phone.press("Save")
    expect(phone("main time")).to_have_text("Jan 1, 2025")
