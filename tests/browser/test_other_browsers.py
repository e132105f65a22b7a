"""The main flows in WebKit and Firefox. A script error, or a move under a finger, fails each."""

from base64 import b64decode
from contextlib import ExitStack
from functools import cache

import pytest
from selenium.common import InvalidSessionIdException

from companion.settings import Settings
from tests.support import engines
from tests.support.client import ANNA_CLEAN, ANNAS_BIG, NAMES, NOBODY_CLEAN, Client
from tests.support.driven import DrivenPhone, WitnessedServer
from tests.support.pictures import assert_shows_podium_and_chart

pytestmark = [
    pytest.mark.thorough,
    # On a busy machine WebKit's own process has crashed. A check that fails is never run again.
    pytest.mark.flaky(reruns=1, only_rerun=["WebDriverException", "InvalidSessionIdException"]),
    pytest.mark.filterwarnings("ignore:setting remote_server_addr"),  # Selenium's own doing.
]
SPARE_HEIGHTS = """
const page = document.getElementById("page");
page.hidden = true;
page.offsetHeight;
page.hidden = false;  // So that this is its first layout, whatever has happened since it loaded.
const bottom = (element) => element.getBoundingClientRect().bottom;
return [...document.querySelectorAll("fieldset")].filter((each) => each.offsetHeight)
  .map((each) => bottom(each) - Math.max(...[...each.children].map(bottom)));"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = WitnessedServer(Settings(tmp_path_factory.mktemp("server") / "data"))
    server.start()
    yield server
    server.stop()
    server.app.extensions["evenings"].engine.dispose()


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def driver(request, server, tmp_path_factory):
    """Gives the running browser, or starts one."""
    with ExitStack() as running:

        @cache
        def started():
            folder = tmp_path_factory.mktemp("browser")
            return running.enter_context(request.param(folder, server.port))

        yield started


@pytest.fixture
def phone(driver, server):
    """Over plain http. The browser is shared, so each test has a table of its own."""
    server.start()
    phone = DrivenPhone(driver(), "http://table.test")
    phone.show_as("phone")
    yield phone
    try:
        assert phone.faults() == []
    except InvalidSessionIdException:
        driver.cache_clear()
        raise


@pytest.fixture
def secure_phone(phone, server):
    phone.url = f"http://127.0.0.1:{server.port}"
    return phone


@pytest.fixture
def other(server):
    """Another phone, which needs no browser."""
    return Client(server.app)


def test_an_error_and_a_move_under_a_finger_are_noticed(phone):
    phone.go("/")
    assert phone.run("return [innerWidth, innerHeight, isSecureContext]") == [360, 640, False]
    phone.run("""
      addEventListener("pointerdown", () => (document.body.style.paddingTop = "55px"));
      document.getElementById("page").id = "";
      addEventListener("pointerdown", arrive);""")
    phone.tap("h1")
    error, missed, moved = phone.faults()
    assert ("page.js" in error, "missed <h1>" in missed, "moved 55 px" in moved) == (True,) * 3


def test_a_slovak_evening_from_the_start_form(phone):
    phone.go("/").press("Start a table")
    for number, name in enumerate(NAMES[:4], 1):
        phone.type(f"name-{number}", name)
    phone.press("Start")
    phone.shows(".tile .who", list(NAMES[:4]))
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.stands_at("-3 -8 -5 -4")
    phone.pick(contract="small", bidder="p4", made=True)
    phone.save()
    phone.stands_at("-13 -18 -15 +26")
    phone.tap("#undo button")
    phone.stands_at("-3 -8 -5 -4")


@pytest.mark.parametrize("way_back", ["tab", "reload", "history"])
def test_on_a_second_visit_the_keys_stay_put_and_the_entry_goes_on(phone, other, way_back):
    phone.go(other.start().path).regular("p2", "p4", 3)
    if way_back == "reload":
        phone.reload()
    elif way_back == "tab":
        phone.press("Sheet")
        phone.press("Play")
    else:
        phone.press("Sheet")
        phone.back()
    phone.count(0, 5)
    phone.save()
    phone.stands_at("-3 -8 -5 -4")


def test_a_fieldset_is_drawn_no_taller_than_what_it_holds(phone, other):
    """WebKit added the legend's height, until a press or anything else laid it out again."""
    table = other.start()
    table.save(NOBODY_CLEAN)
    below = ["?by=tricks", "/check?who=p2", "/calls", f"{table.round(1)}/correct?whole=1"]
    for path in [*(table.path + each for each in below), "/new"]:
        spare = phone.go(path).run(SPARE_HEIGHTS)
        assert spare and max(spare) < 16, path  # The smallest legend is taller.


def test_another_phones_save_arrives_and_the_pads_record_play(phone, other):
    table = other.start()
    phone.go(table.path)
    table.save(NOBODY_CLEAN)
    phone.stands_at("-3 -8 -5 -4")
    phone.tap("#more summary")
    phone.press("Tricks")
    phone.each("cards", "H7 LO")
    phone.each("winner", "p2 p2 p4")
    phone.shows(".took", ["2", "1"])

    phone.go(other.start().path + "?by=cards").each("card", "L7 LK L8 L9")
    phone.shows("#asked", "What does Béla play? Trick 2 of 8")


def test_the_screen_is_kept_awake_from_the_first_tap_and_after_a_release(secure_phone, other):
    phone = secure_phone.go(other.start().path)
    for question in ("leaf_ober", "acorn_ober"):
        phone.pick(**{question: "p2"})
        phone.wait_for("window.locks.some((lock) => !lock.released)")
        phone.run("return Promise.all(window.locks.map((lock) => lock.release()))")


@pytest.mark.parametrize("is_secure", [False, True])
def test_rounds_wait_while_the_server_is_away(request, phone, server, other, is_secure):
    table = other.start()
    if is_secure:
        request.getfixturevalue("secure_phone")
    outbox = phone.go(table.path).run("return document.getElementById('page').dataset.outbox")
    phone.wait_for(f"localStorage['table:{outbox}']?.includes('coming')")
    if is_secure:
        phone.wait_for("caches.match(location.pathname, { ignoreVary: true }).then(Boolean)")
    server.stop()
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.shows("h1", "Round 2")
    if is_secure:
        phone.reload()
    phone.regular("p1", "p2", 1, 7)
    phone.save()
    phone.shows("#latest", "Rounds not stored yet: 2")
    phone.stands_at("-12 -19 +15 +16")
    server.start()
    phone.until(lambda: table.evening.round_count == 2, lambda: "The rounds never arrived.")


def test_a_hungarian_round_with_passes(phone, other):
    table = other.start(game="hungarian")
    table.do("/schedule", "next=lorum:0")
    phone.go(table.path).each("passer", "p3 p3 p2")
    phone.count(0, 1, 2, 3)
    phone.save()
    phone.stands_at("0 2 4 3")


def test_a_correction_closing_and_the_picture(phone, other):
    table = other.start()
    table.save(NOBODY_CLEAN, ANNA_CLEAN)
    phone.go(f"{table.path}/sheet").press("", "tbody th a")
    phone.press("Fix this round")
    phone.tap("#badge-p4-acorn_ober")
    phone.pick(acorn_ober="p1")
    phone.shows("#disagree", "agree")
    phone.press("Fix it")
    phone.press("Summary", "#tabs a")
    phone.press("End the evening")
    phone.shows(".grand", "wins")
    assert table.chips == [13, -14, -11, 12, 0]
    phone.run("""HTMLAnchorElement.prototype.click = () => {};
      URL.createObjectURL = (file) => (window.reader = new FileReader()).readAsDataURL(file);""")
    phone.tap("[data-picture]", scroll=True)
    picture = phone.wait_for("window.reader?.result").removeprefix("data:image/png;base64,")
    assert_shows_podium_and_chart(b64decode(picture))


def test_back_finds_a_stored_form_as_it_was_sent_and_it_counts_once(phone, other):
    table = other.start()
    phone.go(f"{table.path}/adjust")
    for name, text in {"p1": "5", "p2": "-5", "reason": "A beer"}.items():
        phone.type(name, text)
    phone.press("Save")
    phone.back()
    phone.shows("#toast", "This has been entered already.")
    phone.press("Save")
    assert table.chips == [5, -5, 0, 0, 0]


def test_a_pasted_link_opens_a_group_whose_page_follows_payments(phone, other):
    table = other.start(chip_value="1.00")
    table.save(ANNAS_BIG)
    table.close()
    group = table.do("/group", name="Thursdays")
    phone.go("/more").press("Open a link")
    phone.type("link", f"Join: https://club.example{group.path}!")
    phone.press("Open the link")
    phone.tap(".payments .open .tick", scroll=True)
    phone.shows(".payments .open b", ["€20.00"] * 2)
    other.get(group.path).press("Mark as paid")
    phone.shows(".payments .open b", ["€20.00"])


def test_the_rulebook_editor(phone):
    phone.go("/rulebook/edit").press("Hungarian Lórum")
    phone.type("name", "Thursdays")
    for action in ("open:add", "open:new-tricks"):
        phone.press("", f'[name=do][value="{action}"]')
    phone.pick(scroll=True, **{"cards-0": "*K"})
    phone.tap('.slot [data-step="1"]', scroll=True)
    phone.shows("#rule", ["Kings: 2 points for each one taken."])
    for action in ("save", "finish"):
        phone.press("", f'[name=do][value="{action}"]')
    phone.shows("[name=game]:checked + span", "Quartel · Kings · Lórum")
