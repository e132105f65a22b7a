"""The tours that axe is taken on leave no screen out, and no screen traps an installed app."""

import re

import pytest
from flask import request, request_finished, request_started

from tests.web.screens import TOURS, get_rules

_FILE = re.compile(r"\.(json|csv)\b|[?&]save=")


def check_ways_out(name, page):
    """An installed app has no Back button, and on an iPhone no way back from a download."""
    is_home = page.heading == "Lórum Companion"
    has_bar = page.root.all(".back") or page.root.all("#tabs")
    assert is_home or has_bar or "Back" in page.texts("a") + page.texts("button"), name
    for node in page.root.all("a") + page.root.all("form"):
        is_file = _FILE.search(node.attrs.get("href") or node.attrs.get("action", ""))
        assert bool(is_file) == ("data-file" in node.attrs), (name, node.attrs)
        assert not is_file or "/files.js" in page.response.text, name


@pytest.mark.thorough
def test_the_tours_show_every_route_and_every_template_and_each_has_a_way_out(
    app, client, monkeypatch
):
    load, latest = app.jinja_env.get_template, set()
    seen = set()

    def noting(name, *args, **options):
        latest.add(name)
        return load(name, *args, **options)

    def started(_app):
        latest.clear()

    def finished(_app, response):
        if response.mimetype != "text/html" or (request.method == "GET" and response.location):
            seen.add(str(request.url_rule))  # A file or a redirect: there is nothing to look at.
        elif response.status_code == 200:
            latest.add(str(request.url_rule))

    monkeypatch.setattr(app.jinja_env, "get_template", noting)
    with request_started.connected_to(started, app), request_finished.connected_to(finished, app):
        for tour in TOURS:
            for name, page in tour(client):
                check_ways_out(name, page)
                seen |= latest
    seen.add("sheet/fix_ending.html")  # A script places it: see tests/browser/test_two_weeks.py.
    wanted = {*app.jinja_env.list_templates(), *map(str, get_rules(app))}
    assert wanted - seen == set(), "Add a step that shows it to tests/web/screens.py."
