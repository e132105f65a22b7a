"""Languages, headers, cookies, proxies, limits, the log, and the weight of a page."""

import gzip
import mimetypes
import re
from dataclasses import replace

import pytest

from companion.web.app import build_app
from companion.web.serving.assets import BUNDLES, STATIC
from companion.wording import languages
from tests.support.client import ANNAS_BIG, NOBODY_CLEAN, Client

FORWARDED = {"X_Forwarded_Proto": "https", "X_Forwarded_Host": "club.example"}


@pytest.fixture
def own_app(settings):
    built = []

    def build(**changes):
        built.append(build_app(replace(settings, **changes)))
        return built[-1]

    yield build
    for app in built:
        app.extensions["evenings"].engine.dispose()


def language(page):
    return page.root.all("html")[0].attrs["lang"]


def cookie_flags(page):
    return set(page.response.headers["Set-Cookie"].split("; "))


def test_the_language_follows_the_browser(app):
    for asked, code in [
        ("sk-SK", "sk"),
        ("de-AT, en;q=0.8", "de"),
        ("fr, en;q=0.5, HU;q=0.7", "hu"),
        ("de;q=0, fr", "en"),
        ("skr", "en"),
        ("", "en"),
    ]:
        assert language(Client(app, Accept_Language=asked).get("/nowhere")) == code


def test_the_switch_holds_for_one_phone_and_reaches_refusals(table, monkeypatch):
    monkeypatch.setattr(languages, "translate", lambda text: f"{languages.language.get()}:{text}")
    other = table.on_another_phone()
    assert language(table.get("/more").follow("Magyar")) == "hu"
    assert language(table.get("?lang=xx", headers={"Accept-Language": "de"})) == "hu"
    assert table.post("/taps", {"back": 1}).said == "hu:There is nothing to take back."
    assert language(other.get()) == "en"


def test_every_answer_carries_the_protective_headers(table):
    for path in ("/", "/nowhere", table.path, f"{table.path}/record.json", "/static/icon.svg"):
        headers = table.client.get(path).response.headers
        policy = headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy
        assert "frame-ancestors 'none'" in policy
        assert headers["Referrer-Policy"] == "same-origin"
        assert headers["X-Content-Type-Options"] == "nosniff"
        assert "noindex" in headers["X-Robots-Tag"]
        assert (headers["Cache-Control"] == "no-store") != path.startswith("/static")


def test_cookies_are_secure_only_over_https(app):
    for path in ("/", "/rules/slovak?lang=de"):
        plain = cookie_flags(Client(app).get(f"http://localhost{path}"))
        assert plain & {"HttpOnly", "SameSite=Lax", "Secure"} == {"HttpOnly", "SameSite=Lax"}
        assert "Secure" in cookie_flags(Client(app).get(f"https://localhost{path}"))


def test_forwarded_headers_count_only_when_asked(table, own_app):
    invite = f"{table.path}/invite"
    ignored = Client(table.client.app, **FORWARDED).get(invite)
    assert ignored.texts("textarea")[0] == f"http://localhost{table.path}"
    assert "Secure" not in cookie_flags(ignored)
    trusted = Client(own_app(proxies=1), **FORWARDED).get(invite)
    assert trusted.texts("textarea")[0] == f"https://club.example{table.path}"
    assert "Secure" in cookie_flags(trusted)


def test_new_sessions_and_claims_are_rationed_by_address(own_app):
    app = own_app(session_rate="2/hour", claim_rate="2/hour", proxies=1)
    client = Client(app, X_Forwarded_For="192.0.2.1")
    client.start()
    table = client.start()
    refused = client.start_form(game="hungarian").send()
    assert (refused.status, refused.said[:21]) == (429, "Too many new sessions")
    assert client.upload(table.get("/record.json").response.data).status == 429
    assert Client(app, X_Forwarded_For="192.0.2.2").start_form().send().status == 200

    table.do("", "Store the bid only", contract="big", bidder="p1")
    hands = {"hand-p1": "HA", "hand-p2": "H7", "hand-p3": "H8", "hand-p4": "H9"}
    claim = table.get("/claim").form("Judge").fill(hands)
    assert [claim.send().status for _ in range(3)] == [200, 200, 429]
    assert table.save(ANNAS_BIG).turn == "Round 2 · Béla leads"


def test_an_oversized_form_is_refused(table):
    page = table.get("/adjust").press(reason="x" * 70_000)
    assert (page.status, page.said) == (413, "That is too much text for one form.")


def test_a_full_session_is_refused_another_round(table, monkeypatch):
    monkeypatch.setattr("companion.evening.admission.kinds.MOST_ROUNDS", 1)
    assert table.save(ANNAS_BIG).press("Save", ANNAS_BIG).said.endswith("at most 1 rounds.")


def test_a_crash_is_logged_without_the_link(table, monkeypatch, caplog):
    def crash(evening):
        raise RuntimeError(f"broken at {table.path}")

    monkeypatch.setattr("companion.web.money.views.summary.story_of", crash)
    monkeypatch.setitem(table.client.app.config, "TESTING", False)
    page = table.get("/summary")
    assert (page.status, "broken" in page.text) == (500, False)
    assert "Exception on /s/[link]/summary" in caplog.text
    assert "broken at /s/[link]" in caplog.text
    assert table.token not in caplog.text


def test_htmx_gets_the_page_without_its_document(table):
    page = table.get().form().fill(ANNAS_BIG).send(headers={"HX-Request": "true"})
    assert (page.turn, page.root.all("html")) == ("Round 2 · Béla leads", [])
    assert not page.response.history


def test_the_first_load_of_play_is_light_and_the_second_needs_only_html(table, hungarian):
    table.save(NOBODY_CLEAN)
    hungarian.do("/schedule", "next=all_bad:0")
    for each in (table, hungarian):
        client = Client(table.client.app, Accept_Encoding="gzip")
        html = client.get(each.path).response.data
        files = re.findall(
            r'"(/static/[^"]+\.(?:css|js)(?:\?v=\w+)?)"', gzip.decompress(html).decode()
        )
        answers = [client.get(url).response for url in files]
        assert any("session.js" in url for url in files)
        assert len(html) + sum(len(answer.data) for answer in answers) <= 65_000
        assert {answer.cache_control.max_age for answer in answers} == {31_536_000}


def test_the_app_can_be_installed(client):
    icons = client.get("/manifest.webmanifest").response.json["icons"]
    assert [client.get(icon["src"]).response.mimetype for icon in icons] == ["image/png"] * 2
    assert client.get("/service-worker.js").response.mimetype == "text/javascript"


def test_a_files_type_is_not_the_systems_to_say(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_, **__: ("text/x-registry", None))
    files = [path.relative_to(STATIC).as_posix() for path in STATIC.rglob("*.*") if path.is_file()]
    served = {
        (name.rpartition(".")[2], client.get(f"/static/{name}").response.mimetype)
        for name in (*files, *BUNDLES)
    }
    assert served == {
        ("css", "text/css"),
        ("js", "text/javascript"),
        ("png", "image/png"),
        ("svg", "image/svg+xml"),
    }
