"""Weak wifi: a round lands exactly once, and the screen says how things stand."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.phone import PATIENCE_MS, forward
from tests.support.reception import catches_up
from tests.support.servers import LORUM, environment

pytestmark = pytest.mark.thorough
WAITING = "Rounds not stored yet: 1"
PAUSED = "That needs a signal"
SAVES = "**/rounds*"


def cut(route):
    route.abort()


def landed_once(phone):
    catches_up(phone)
    phone.stands_at("-3 -8 -5 -4", 20)
    expect(phone("#toast")).to_be_empty()
    assert len(phone.rounds()) == 1


def test_a_round_saved_offline_waits_and_lands_once(anna, bela):
    anna.context.set_offline(True)
    anna.signals("no signal")
    anna.regular("p2", "p4", 3, 0, 5)
    anna.tap("#save")
    anna.shows("#latest", WAITING)
    anna.context.set_offline(False)
    landed_once(anna)
    bela.stands_at("-3 -8 -5 -4", 20)


def test_a_bid_made_offline_lands_with_its_result(anna):
    anna.context.set_offline(True)
    anna.pick(contract="small", bidder="p4", made=True)
    anna.tap("#save")
    anna.shows("#latest", WAITING)
    anna.context.set_offline(False)
    catches_up(anna)
    anna.stands_at("-10 -10 -10 +30")
    anna.settle()
    assert anna.entered() == []


def test_a_waiting_round_stays_through_a_reload_and_is_sent_from_any_page(anna):
    anna.page.route(SAVES, cut)
    anna.regular("p2", "p4", 3, 0, 5)
    anna.tap("#save")
    anna.shows("#latest", WAITING)
    anna.page.reload()
    anna.shows("#latest", WAITING)
    anna.go("/sheet").shows("#toast", WAITING)
    anna.page.unroute(SAVES)
    anna.shows("tfoot td", ["-3", "-8", "-5", "-4", "20"])
    landed_once(anna.go())


def test_a_waiting_round_that_another_phone_entered_differently_is_not_forgotten(anna, bela):
    anna.page.route(SAVES, cut)
    anna.regular("p2", "p1", 3, 0, 5)
    anna.tap("#save")
    anna.go("/sheet")
    bela.regular("p2", "p4", 3, 0, 5)
    bela.save()
    anna.page.unroute(SAVES)
    anna.shows("#toast", "A round on this phone is not saved yet. Open Play.")
    anna.go().shows("#unsaved", "Round 1 was saved meanwhile, with another result.")
    anna.tap("[data-drop]")
    landed_once(anna)


def test_a_save_whose_reply_is_lost_lands_once(anna):
    def lose_the_reply(route):
        assert forward(route).ok
        route.abort()

    anna.page.route(SAVES, lose_the_reply, times=1)
    anna.regular("p2", "p4", 3, 0, 5)
    anna.save()
    anna.shows(".message", "That round had been saved already. It counts once.")
    landed_once(anna)


@pytest.mark.parametrize(
    "stranger",
    [
        {"status": 200, "content_type": "text/html", "body": '<div id="page">Pub wifi</div>'},
        {"status": 502, "content_type": "text/plain", "body": "Bad Gateway"},
    ],
    ids=["wifi portal", "proxy"],
)
def test_a_page_from_something_else_is_not_taken_for_an_answer(anna, stranger):
    anna.page.route("**/s/**", lambda route: route.fulfill(**stranger))
    anna.page.evaluate("dispatchEvent(new Event('online'))")  # It has joined that network.
    anna.signals("no signal")
    anna.regular("p2", "p4", 3, 0, 5)
    anna.tap("#save")
    anna.shows("#latest", WAITING)
    anna.page.unroute("**/s/**")
    landed_once(anna)


def test_the_pad_pauses_and_keeps_the_tap_that_was_on_its_way(anna):
    anna.go("?by=tricks").page.route("**/taps*", cut)
    anna.pick(winner="p2")
    anna.shows(".message", PAUSED)
    anna.page.unroute("**/taps*")
    anna.shows(".tricks li", ["1. Béla"])
    expect(anna(".message")).to_have_count(0)
    anna.pick(winner="p4")
    anna.shows(".tricks li", ["1. Béla", "2. Dóra"])


def test_a_hidden_page_lets_go_of_its_request_and_asks_again_when_it_wakes(new_phone, anna):
    sleeper = new_phone()
    with sleeper.page.expect_request(lambda request: "prefer" in request.headers) as held:
        sleeper.join(anna)
    hide = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    with sleeper.page.expect_event("requestfailed", lambda request: request == held.value):
        sleeper.page.evaluate(hide, True)
    expect(sleeper(".if-ok")).to_be_hidden()
    anna.regular("p2", "p4", 3, 0, 5)
    anna.save()
    sleeper.stands_at("0 0 0 0")
    sleeper.page.evaluate(hide, False)
    sleeper.stands_at("-3 -8 -5 -4")


def wait_until_kept(phone, text):
    """Until the kept page holds the text. With `None`, until none is kept."""
    phone.page.evaluate(
        """async ([path, text, patience]) => {
          for (let waited = 0; waited < patience; waited += 50) {
            const page = await caches.match(path, { ignoreVary: true });
            if (text ? (await page?.text())?.includes(text) : !page) return;
            await new Promise((resolve) => setTimeout(resolve, 50));
          }
          throw new Error("The kept page is not as expected.");
        }""",
        [phone.session, text, PATIENCE_MS],
    )


def test_over_https_the_app_is_installable_and_keeps_the_screen_awake(new_phone):
    phone = new_phone(secure=True)
    phone.page.add_init_script(
        "window.locks = []; navigator.wakeLock.request = async (kind) => locks.push(kind)"
    )
    phone.start()
    assert phone.page.evaluate("locks") == ["screen"]
    devtools = phone.context.new_cdp_session(phone.page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    # Every test context is a private window, where nothing is installed.
    assert {each["errorId"] for each in errors} <= {"in-incognito"}
    assert phone.go("/rules").page.evaluate("locks") == []


def test_over_https_the_last_known_sheet_shows_with_the_server_stopped(new_phone, own_server):
    phone = new_phone(own_server, secure=True).start()
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    phone.gets_ready_for_no_signal(is_kept=True)
    own_server.stop()

    for address in ("/", f"{phone.session}/sheet"):
        assert 'data-link="lost"' in phone.page.goto(address).text()  # Even before it has asked.
        phone.stands_at("-3 -8 -5 -4", 20)
        phone.signals("no signal")

    phone.shows("#kept-sheet tfoot td", ["-3", "-8", "-5", "-4", "20"])
    phone.tap("#kept-sheet form button")
    deck = phone('use[href*="deck.svg"]').first.get_attribute("href")
    assert 'id="HK"' in phone.page.evaluate("async (url) => (await fetch(url)).text()", deck)
    phone.regular("p1", "p2", 1, 7)
    phone.tap("#save")
    phone.shows("#latest", WAITING)
    own_server.start()
    catches_up(phone)
    phone.stands_at("-12 -19 +15 +16", 0)

    phone.go("/delete").press("Delete this session")
    wait_until_kept(phone, None)


def test_an_open_phone_follows_a_restored_backup(new_phone, own_server, tmp_path):
    def lorum(*args):
        subprocess.run([*LORUM, *args], env=environment(own_server.settings), check=True)

    phone = new_phone(own_server).start()
    phone.regular("p2", "p4", 3, 0, 5)
    phone.save()
    lorum("backup", tmp_path / "backup")
    phone.regular("p1", "p2", 1, 7)
    phone.save()
    own_server.stop()
    phone.signals("no signal")
    lorum("restore", tmp_path / "backup")
    own_server.start()
    phone.stands_at("-3 -8 -5 -4", 20)
    phone.regular("p1", "p2", 1, 7)
    phone.save()
    phone.stands_at("-12 -19 +15 +16", 0)
    assert len(phone.rounds()) == 2


def test_rounds_left_waiting_by_the_second_release_are_sent(anna):
    anna.page.evaluate(
        """() => {
          const { session: url, outbox: log, version: seen } = page().dataset;
          for (const number of [1, 2]) {
            const values = Object.entries({ csrf_token: "old", seen, key: `k${number}`,
              turn: `..p${number}.p1.p2.p3.p4`, contract: "small", bidder: "p4", made: "True" });
            const name = `outbox:${log}:k${number}`;
            localStorage[name] = JSON.stringify({ log, mark: "1.0.en.old", number, order: number,
              url, name, table: "Lórum", title: "Small", said: ["Dóra"], values, hasWaited: true });
          }
        }"""
    )
    catches_up(anna.go())
    anna.stands_at("-20 -20 -20 +60")


def test_a_round_left_waiting_by_the_first_release_is_sent(anna):
    anna.page.evaluate(
        """() => {
          const { session, turn, version } = document.getElementById("page").dataset;
          const values = Object.entries({ csrf_token: "old", key: "k", seen: version, turn,
            contract: "regular", leaf_ober: "p2", acorn_ober: "p4",
            "hearts-p1": "3", "hearts-p3": "5" });
          const url = `${session}/rounds?by=tally`;
          const job = { kind: "save", url, values, card: false, turn };
          localStorage.setItem(`outbox:${session}`, JSON.stringify(job));
        }"""
    )
    landed_once(anna.go())
