"""Files in an app on an iPhone's home screen, where a download would leave no way back."""

import json
from random import Random

import pytest

from companion.web.rulebooks.packing import pack
from tests.support.records import EXAMPLES

pytestmark = pytest.mark.thorough
INSTALLED = """navigator.standalone = true;
document.addEventListener("copy", ({ target }) => (window.copied = target.value));"""
SHARE_SHEET = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
  if (window.isLate) throw new DOMException("", "NotAllowedError");
  window.shared = [file.name, file.type, await file.text()];
};"""
RECORD = "[href$='record.json']"


@pytest.fixture
def installed(phone):
    downloads = []
    phone.context.add_init_script(INSTALLED)
    phone.page.on("download", lambda download: downloads.append(download))
    yield phone
    assert downloads == []


def shared(phone):
    return phone.page.wait_for_function("() => window.shared").json_value()


def test_a_file_goes_to_the_share_sheet_after_no_signal_and_a_slow_answer(installed):
    installed.context.add_init_script(SHARE_SHEET)
    installed.upload(EXAMPLES / "slovak-every-outcome.json").go("/more")
    installed.page.route("**/record.json", lambda route: route.abort(), times=1)
    installed(RECORD).click()
    installed.shows("#toast", "The file did not arrive")
    installed.page.evaluate("window.isLate = true")
    installed(RECORD).click()
    installed.shows("#toast", "Tap again")
    installed.page.evaluate("window.isLate = false")
    installed.page.route("**/record.json", lambda route: route.abort())
    installed(RECORD).click()
    name, kind, text = shared(installed)
    assert (name[:13], name[-5:], kind) == ("Slovak Lórum ", ".json", "application/json")
    assert len(json.loads(text)["rounds"]) == 9


def test_a_rulebook_too_long_for_a_link_is_shared_from_its_form(installed):
    installed.context.add_init_script(SHARE_SHEET)
    book = {
        "name": "Long",
        "contracts": [{"key": "lorum"}],
        "meta": Random(1).randbytes(6000).hex(),
    }
    installed.page.goto(f"/rulebook?book={pack(book)}")
    installed("form[data-file] button").click()
    name, _kind, text = shared(installed)
    assert (name, json.loads(text)["meta"]) == ("Long.json", book["meta"])


def test_with_no_share_sheet_the_page_is_passed_on_to_safari(installed):
    installed.upload(EXAMPLES / "slovak-every-outcome.json").go("/summary")
    installed.press("End the evening")
    for path, control in [("/summary", "[data-picture]"), ("/more", RECORD)]:
        installed.go(path)(control).click()
        installed.shows("#toast", "open it in Safari")
        assert installed.page.evaluate("window.copied") == installed.page.url
