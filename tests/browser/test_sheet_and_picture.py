"""What stays in view on the sheet, and the picture of a closed evening."""

import pytest
from playwright.sync_api import expect

from tests.support.pictures import assert_shows_podium_and_chart

pytestmark = pytest.mark.thorough
SEVEN = ["Zsuzsanna", "Gyöngyvér", "Ľubomír", "Žofia", "Magdaléna", "Mária", "Emil"]
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file], ...rest }) => {
  if (window.refusal) throw new DOMException("", window.refusal);
  const isInTap = window.event?.type === "click" && navigator.userActivation.isActive;
  window.shared = { isInTap, rest, bytes: new Uint8Array(await file.arrayBuffer()).join() };
};"""
NOTE_WRITING = """
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
  (window.written ??= []).push(text);
  fillText.call(this, text, ...rest);
};"""


def evening(names, rounds=1):
    big = {"contract": "big", "seats": names[:4], "bidder": names[0], "tally": {"made": True}}
    return {
        "format": 1,
        "game": "slovak",
        "players": names,
        "rounds": [big | {"forehand": names[0]}] * rounds,
    }


def test_heads_and_totals_stay_in_view_and_a_number_leads_to_its_round(phone):
    phone.upload(evening(SEVEN, 40))
    number = phone("tbody tr").nth(19).locator("td").nth(2)
    number.evaluate("(cell) => cell.scrollIntoView({ block: 'center' })")
    for part in ("thead a", "tfoot a"):
        expect(phone(part).first).to_be_in_viewport(ratio=1)
    assert phone.overflow() == (0, 0)
    assert phone.texts("thead a")[4:6] == ["Mag.", "Már."]
    assert number.evaluate("(cell) => parseFloat(getComputedStyle(cell).fontSize)") >= 14
    box = number.bounding_box()
    phone.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    phone.shows("h1", "Round 20")


def test_the_picture_is_saved_also_when_another_phone_has_closed(phone, new_phone):
    phone.context.add_init_script(NOTE_WRITING)
    phone.upload(evening(SEVEN[:4])).go("/summary")
    date = phone.texts("#result .unit")[0].split(" · ")[0]
    new_phone().join(phone, "/summary").press("End the evening")
    with phone.page.expect_download() as download:
        phone("[data-picture]").click()
    assert download.value.suggested_filename.endswith(".png")
    assert_shows_podium_and_chart(download.value.path().read_bytes())
    written = " ".join(phone.page.evaluate("() => window.written"))
    assert all(each in written for each in (*SEVEN[:4], date, "+60", "Zsuzsanna wins"))
    assert "/" not in written


def test_the_picture_goes_to_the_share_sheet_within_the_tap(phone):
    phone.context.add_init_script(SHARE_SHEET)
    saved = []
    phone.page.on("download", lambda download: saved.append(download))
    phone.upload(evening(SEVEN[:4])).go("/summary").press("End the evening")
    for refusal in ("AbortError", None):
        phone.page.evaluate("(name) => window.refusal = name", refusal)
        phone("[data-picture]").click()
    shared = phone.page.wait_for_function("() => window.shared").json_value()
    assert (shared["isInTap"], shared["rest"], saved) == (True, {}, [])
    assert_shows_podium_and_chart(bytes(map(int, shared["bytes"].split(","))))

    phone.page.evaluate("() => window.refusal = 'NotAllowedError'")
    with phone.page.expect_download():
        phone("[data-picture]").click()
