"""Behind a proxy that serves the app below a path, and strips it from each request."""

import re
from dataclasses import replace
from html import unescape

import pytest
from flask import request, request_finished

from companion.store.links import token_in
from companion.web.app import build_app
from tests.support.client import Client
from tests.web.screens import TOURS

PREFIX = "/club/lorum"
# In an attribute, or in a link to share.
ADDRESS = re.compile(r"""(?:=["']|http://localhost)(/[^"'<\s]*)""")


@pytest.fixture
def proxied(settings):
    app = build_app(replace(settings, proxies=1))
    yield Client(app, X_Forwarded_Prefix=f"{PREFIX}/")
    app.extensions["evenings"].engine.dispose()


def addresses_in(response):
    is_page = response.mimetype == "text/html"
    found = ADDRESS.findall(unescape(response.get_data(as_text=True))) if is_page else []
    return found + response.headers.getlist("Location") + response.headers.getlist("HX-Redirect")


@pytest.mark.thorough
def test_every_address_on_every_screen_has_the_prefix(app, client, monkeypatch):
    """The tours know no prefix, so it is taken out of each answer once that has been checked."""
    inner, found = app.wsgi_app, set()

    def below_the_prefix(environ, start_response):
        return inner(environ | {"SCRIPT_NAME": PREFIX}, start_response)

    def finished(_app, response):
        found.update((request.endpoint, address) for address in addresses_in(response))
        if response.mimetype == "text/html":
            response.set_data(response.get_data(as_text=True).replace(PREFIX, ""))
        for name, value in list(response.headers):
            if PREFIX in value:
                response.headers[name] = re.sub(f"{PREFIX}/?", "/", value)

    monkeypatch.setattr(app, "wsgi_app", below_the_prefix)
    with request_finished.connected_to(finished, app):
        for tour in (each for each in TOURS if "hungarian" not in each.__name__):
            list(tour(client))
    assert len(found) > 1_000
    assert {each for each in found if not each[1].startswith(f"{PREFIX}/")} == set()


def test_pages_redirects_and_the_manifest_have_the_prefix(proxied, table):
    for below in ("", "/invite", "/summary", "/scoreboard", "/taps", "/nowhere"):
        found = addresses_in(proxied.get(table.path + below, follow_redirects=False).response)
        assert {address[: len(PREFIX) + 1] for address in found} == {f"{PREFIX}/"}
    manifest = proxied.get("/manifest.webmanifest").response.json
    assert manifest["start_url"] == f"{PREFIX}/"
    assert manifest["icons"][0]["src"].startswith(f"{PREFIX}/static/")


def test_cookies_stay_below_the_prefix(proxied):
    cookies = proxied.get("/?lang=de").response.headers.getlist("Set-Cookie")
    assert [re.search("Path=([^;]+)", cookie)[1] for cookie in cookies] == [PREFIX] * 2


def test_without_a_proxy_the_header_is_ignored(app):
    assert PREFIX not in Client(app, X_Forwarded_Prefix=PREFIX).get("/").response.text


def test_a_pasted_link_may_have_a_prefix_that_looks_like_a_link(table):
    assert token_in(f"https://club.example/g/lorum{table.path}/sheet") == table.token
