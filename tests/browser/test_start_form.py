"""What the start form's script adds."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough


def test_the_dealers_on_offer_are_the_people_as_typed(phone):
    phone.fill_start_form(["Zsuzsanna", "<b>Žofia", "Ľubomír", ""])
    dealers = phone("[name=dealer] option")
    assert dealers.all_inner_texts()[1:] == ["Zsuzsanna", "<b>Žofia", "Ľubomír", "Player 4"]


def test_the_form_follows_its_game_and_keeps_the_names_through_the_editor(phone):
    phone.page.goto("/new")
    phone.fill(**{"name-1": "Žofia"}, stake="EUR 0.05")
    phone.shows("#said-back", "A big wins €3.00.")
    phone.fill(game="hungarian")
    phone.shows("#length-short", "Short: 8")
    phone.fill(length="short")
    phone.page.reload()
    expect(phone("[name=length][value=short]")).to_be_checked()
    phone.shows("#said-back", "€0.15")
    phone(".games summary").click()
    phone.follow("Write your own rulebook")
    phone.follow("Czech Lóra")
    phone.press("Play by these rules")
    expect(phone("[name=name-1]")).to_have_value("Žofia")


def test_a_table_is_seated_by_tapping_a_groups_names(anna):
    anna.go("/group").fill(name="Fridays")
    anna.press("Save")
    anna.follow("Start the next session")

    def tap(*labels):
        for label in labels:
            anna(".picking button").filter(has_text=label).click()

    tap("Anna", "Béla", "Dóra", "Dóra", "Anna")
    anna.fill(**{"name-4": "Žofia"})
    anna.page.reload()
    expect(anna(".picking [aria-pressed=true]")).to_have_text(["Anna", "Cyril", "Dóra"])
    anna.press("Start")
    anna.arrived().go("/history")
    expect(anna(".log")).to_contain_text("Dóra, Anna, Cyril, and Žofia")


@pytest.mark.parametrize(("zone", "hours"), [("Etc/GMT-14", 14), ("Etc/GMT+12", -12)])
def test_a_session_is_dated_by_the_phone_and_shown_alike_everywhere(new_phone, zone, hours):
    def there():
        return str((datetime.now(UTC) + timedelta(hours=hours)).date())

    before, phone = there(), new_phone(timezone_id=zone).start().go("/about")
    assert phone("[name=date]").input_value() in (before, there())
    phone.fill(date="2025-01-01")
    phone.press("Save")
    expect(phone("main time")).to_have_text("Jan 1, 2025")
