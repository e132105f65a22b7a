"""The tours that axe is taken on leave no screen out."""

from flask import request, request_finished, request_started

from tests.support.client import sqlite_only
from tests.web.screens import TOURS, get_rules


@sqlite_only
def test_the_tours_show_every_route_and_every_template(app, client, monkeypatch):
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
            for _name, _page in tour(client):
                seen |= latest
    wanted = {*app.jinja_env.list_templates(), *map(str, get_rules(app))}
    assert wanted - seen == set(), "Add a step that shows it to tests/web/screens.py."
