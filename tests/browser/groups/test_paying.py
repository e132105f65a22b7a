"""The morning after: copying, saving the code, double taps, and news from the tab."""

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

pytestmark = pytest.mark.thorough
IBAN = "DE89370400440532013000"


def owing_three(phone):
    """Anna owes each of the others €1.00, in a group. Returns the group's address."""
    phone.start(chip_value="0,05").pick(contract="big", bidder="p1", made=False)
    phone.save()
    phone.go("/summary").press("End the evening")
    phone.go("/group").fill(name="Fridays")
    phone.press("Save")
    return phone.page.url


@pytest.mark.parametrize("where", ["summary", "tab"])
def test_a_double_tap_marks_one_debt(phone, where):
    group = owing_three(phone)
    phone.page.goto(group if where == "tab" else f"{phone.session}/summary")
    button = phone(".payments .open .tick").first

    def bring_to_the_finger():
        # The worst case: wherever the page comes back, the next debt's button is on that spot.
        button.evaluate("""(button) => {
          Object.assign(button.style, { position: "fixed", top: "300px", left: "160px" });
          button.style.zIndex = 9;
        }""")

    spot = (180, 315)
    bring_to_the_finger()
    with phone.page.expect_navigation():
        phone.tap_after(60_000, spot)
    bring_to_the_finger()
    phone.page.evaluate("""() => addEventListener("submit", (event) => {
      window.sends = (window.sends ?? 0) + !event.defaultPrevented;
      event.preventDefault();
    })""")
    phone.tap_after(650, spot)
    phone.tap_after(750, spot)  # This one is meant.
    phone.page.wait_for_function("() => window.sends")
    assert phone.page.evaluate("() => window.sends") == 1
    assert len(phone.go("/summary").payments()) == 2


def test_a_summary_follows_the_tab_and_its_code_is_saved_and_copied_on_plain_http(phone, new_phone):
    group = owing_three(phone)
    watcher = new_phone()
    watcher.page.goto(phone.go("/invite")("main textarea").last.input_value() + "/summary")
    summary = watcher.page.url
    phone.go("/people/p2/pay-note").fill(iban=IBAN.lower(), holder="Béla Kiss", shown="watch")
    phone.press("Save")
    watcher.follow("Anna → Béla")
    watcher.shows(".bill", "DE89 3704")
    with watcher.page.expect_download() as download:
        watcher.page.get_by_role("link", name="Save the code").click()
    [code] = zxingcpp.read_barcodes(Image.open(download.value.path()))
    assert f"\n{IBAN}\nEUR1\n" in code.bytes.decode()

    assert not phone.page.evaluate("() => window.isSecureContext")
    for label, text in [("Copy the account", IBAN), ("Copy the amount", "1")]:
        phone.go("/bill?payer=p1&payee=p2").page.get_by_role("button", name=label).click()
        phone.go("/people/p3/pay-note")("[name=note]").press("ControlOrMeta+v")
        expect(phone("[name=note]")).to_have_value(text)

    watcher.page.goto(summary)
    phone.page.goto(group)
    phone.tick()
    watcher.owes(["Anna → Cyril €1.00", "Anna → Dóra €1.00"])
